import "./unstyled.css";
import {
  Button,
  Checkbox,
  ComboBox,
  DateField,
  DateInput,
  DateSegment,
  Dialog,
  Group,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  Modal,
  NumberField,
  Popover,
  Radio,
  RadioGroup,
  Select,
  SelectValue,
  Slider,
  SliderThumb,
  SliderTrack,
  Switch,
  TextField,
  TimeField,
} from "react-aria-components";
import { countries, inDialog, onSubmit, plans, sizes } from "./data.js";
import { mount, useValues } from "./react.jsx";

function App() {
  const [values, set] = useValues({ volume: 0 }, ({ start, time }) => ({
    start: start?.toString(),
    time: time?.toString().slice(0, 5),
  }));
  const bind = (name) => ({ name, onChange: set(name) });
  const list = (options) => (
    <Popover>
      <ListBox>
        {options.map(({ value, label }) => (
          <ListBoxItem key={value} id={value}>
            {label}
          </ListBoxItem>
        ))}
      </ListBox>
    </Popover>
  );
  const segments = <DateInput>{(segment) => <DateSegment segment={segment} />}</DateInput>;
  const form = (
    <form onSubmit={onSubmit}>
      <TextField {...bind("name")}>
        <Label>Name</Label>
        <Input />
      </TextField>
      <Select {...bind("plan")}>
        <Label>Plan</Label>
        <Button>
          <SelectValue />
        </Button>
        {list(plans)}
      </Select>
      <ComboBox name="country" onSelectionChange={set("country")}>
        <Label>Country</Label>
        <div>
          <Input />
          <Button>▼</Button>
        </div>
        {list(countries)}
      </ComboBox>
      <Switch {...bind("alerts")}>Alerts</Switch>
      <Checkbox {...bind("gift")}>Gift wrap</Checkbox>
      <RadioGroup {...bind("size")}>
        <Label>Size</Label>
        {sizes.map(({ value, label }) => (
          <Radio key={value} value={value}>
            {label}
          </Radio>
        ))}
      </RadioGroup>
      <Slider defaultValue={0} onChange={set("volume")}>
        <Label>Volume</Label>
        <SliderTrack>
          <SliderThumb />
        </SliderTrack>
      </Slider>
      <NumberField {...bind("seats")}>
        <Label>Seats</Label>
        <Group>
          <Button slot="decrement">-</Button>
          <Input />
          <Button slot="increment">+</Button>
        </Group>
      </NumberField>
      <DateField {...bind("start")}>
        <Label>Start date</Label>
        {segments}
      </DateField>
      <TimeField {...bind("time")}>
        <Label>Time</Label>
        {segments}
      </TimeField>
      <button type="submit">Send</button>
    </form>
  );
  return inDialog ? (
    <Modal isDismissable isOpen={values.isOpen} onOpenChange={set("isOpen")}>
      <Dialog aria-label="Order">{form}</Dialog>
    </Modal>
  ) : (
    form
  );
}
mount(<App />);
