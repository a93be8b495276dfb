import "@mantine/core/styles.css";
import "@mantine/dates/styles.css";
import {
  Checkbox,
  MantineProvider,
  Modal,
  MultiSelect,
  NumberInput,
  Radio,
  Select,
  Slider,
  Switch,
  TagsInput,
  TextInput,
} from "@mantine/core";
import { DateInput, DatePickerInput } from "@mantine/dates";
import { countries, inDialog, languages, onSubmit, plans, sizes } from "./data.js";
import { mount, useValues } from "./react.jsx";

function App() {
  const [values, set] = useValues({
    name: "",
    plan: null,
    country: null,
    languages: [],
    tags: [],
    size: null,
    volume: 0,
    seats: "",
    start: null,
    end: null,
  });
  const bind = (name) => ({ value: values[name], onChange: set(name) });
  const check = (name) => ({ checked: !!values[name], onChange: (event) => set(name)(event.target.checked) });
  const form = (
    <form onSubmit={onSubmit}>
      <TextInput label="Name" value={values.name} onChange={(event) => set("name")(event.target.value)} />
      <Select label="Plan" data={plans} placeholder="None yet" {...bind("plan")} />
      <Select label="Country" data={countries} searchable {...bind("country")} />
      <MultiSelect label="Languages" data={languages} {...bind("languages")} />
      <TagsInput label="Tags" {...bind("tags")} />
      <Switch label="Alerts" {...check("alerts")} />
      <Checkbox label="Gift wrap" {...check("gift")} />
      <Radio.Group label="Size" {...bind("size")}>
        {sizes.map((size) => (
          <Radio key={size.value} {...size} />
        ))}
      </Radio.Group>
      <Slider thumbLabel="Volume" {...bind("volume")} />
      <NumberInput label="Seats" {...bind("seats")} />
      <DateInput label="Start date" {...bind("start")} />
      <DatePickerInput label="End date" {...bind("end")} />
      <button type="submit">Send</button>
    </form>
  );
  const dialog = (
    <Modal opened={values.isOpen} onClose={() => set("isOpen")(false)}>
      {form}
    </Modal>
  );
  return <MantineProvider>{inDialog ? dialog : form}</MantineProvider>;
}
mount(<App />);
