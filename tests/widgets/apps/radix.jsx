import "@radix-ui/themes/styles.css";
import {
  Button,
  Checkbox,
  CheckboxGroup,
  Dialog,
  Flex,
  RadioGroup,
  Select,
  Slider,
  Switch,
  Text,
  TextField,
  Theme,
} from "@radix-ui/themes";
import { countries, inDialog, onSubmit, plans, sizes, toppings } from "./data.js";
import { mount, useValues } from "./react.jsx";

function App() {
  const [values, set] = useValues({
    name: "",
    plan: "",
    country: "",
    alerts: false,
    gift: false,
    size: "",
    toppings: [],
    volume: 0,
  });
  const bind = (name) => ({ name, value: values[name], onValueChange: set(name) });
  const check = (name) => ({ name, checked: values[name], onCheckedChange: set(name) });
  const items = (Item, list) =>
    list.map(({ value, label }) => (
      <Item key={value} value={value}>
        {label}
      </Item>
    ));
  const select = (label, name, list) => (
    <div>
      <Text as="label" htmlFor={name}>
        {label}
      </Text>
      <Select.Root {...bind(name)}>
        <Select.Trigger id={name} placeholder="None yet" />
        <Select.Content>{items(Select.Item, list)}</Select.Content>
      </Select.Root>
    </div>
  );
  const form = (
    <Flex asChild direction="column" gap="3" width="400px">
      <form onSubmit={onSubmit}>
        <Text as="label">
          Name <TextField.Root value={values.name} onChange={(event) => set("name")(event.target.value)} />
        </Text>
        {select("Plan", "plan", plans)}
        {select("Country", "country", countries)}
        <Text as="label">
          <Switch {...check("alerts")} /> Alerts
        </Text>
        <Text as="label">
          <Checkbox {...check("gift")} /> Gift wrap
        </Text>
        <RadioGroup.Root aria-label="Size" {...bind("size")}>
          {items(RadioGroup.Item, sizes)}
        </RadioGroup.Root>
        <CheckboxGroup.Root aria-label="Toppings" {...bind("toppings")}>
          {items(CheckboxGroup.Item, toppings)}
        </CheckboxGroup.Root>
        <div>
          <Text>Volume</Text>
          <Slider name="volume" value={[values.volume]} onValueChange={([volume]) => set("volume")(volume)} />
        </div>
        <Button>Send</Button>
      </form>
    </Flex>
  );
  const dialog = (
    <Dialog.Root open={values.isOpen} onOpenChange={set("isOpen")}>
      <Dialog.Content>
        <Dialog.Title>Order</Dialog.Title>
        {form}
      </Dialog.Content>
    </Dialog.Root>
  );
  return <Theme>{inDialog ? dialog : form}</Theme>;
}
mount(<App />);
