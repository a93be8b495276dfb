import "./unstyled.css";
import {
  Checkbox,
  Combobox,
  ComboboxInput,
  ComboboxOption,
  ComboboxOptions,
  Dialog,
  DialogPanel,
  Field,
  Label,
  Listbox,
  ListboxButton,
  ListboxOption,
  ListboxOptions,
  Radio,
  RadioGroup,
  Switch,
} from "@headlessui/react";
import { containing, countries, inDialog, languages, onSubmit, plans, sizes } from "./data.js";
import { mount, useValues } from "./react.jsx";

const labelsOf = (list, chosen) =>
  list
    .filter(({ value }) => [chosen].flat().includes(value))
    .map(({ label }) => label)
    .join(", ");

function App() {
  const [values, set] = useValues({ plan: null, country: null, languages: [], size: null, query: "" });
  const bind = (name) => ({ name, value: values[name], onChange: set(name) });
  const check = (name) => ({ name, checked: !!values[name], onChange: set(name) });
  const items = (Item, list) =>
    list.map(({ value, label }) => (
      <Item key={value} value={value}>
        {label}
      </Item>
    ));
  const listbox = (label, name, list, multiple) => (
    <Field>
      <Label>{label}</Label>
      <Listbox multiple={multiple} {...bind(name)}>
        <ListboxButton>{labelsOf(list, values[name]) || "Choose…"}</ListboxButton>
        <ListboxOptions anchor="bottom">{items(ListboxOption, list)}</ListboxOptions>
      </Listbox>
    </Field>
  );
  const form = (
    <form onSubmit={onSubmit}>
      {listbox("Plan", "plan", plans)}
      <Field>
        <Label>Country</Label>
        <Combobox {...bind("country")} onClose={() => set("query")("")}>
          <ComboboxInput
            displayValue={(value) => labelsOf(countries, value)}
            onChange={(event) => set("query")(event.target.value)}
          />
          <ComboboxOptions anchor="bottom">
            {items(ComboboxOption, containing(countries, values.query))}
          </ComboboxOptions>
        </Combobox>
      </Field>
      {listbox("Languages", "languages", languages, true)}
      <Field>
        <Label>Alerts</Label>
        <Switch {...check("alerts")} />
      </Field>
      <Field>
        <Checkbox {...check("gift")} />
        <Label>Gift wrap</Label>
      </Field>
      <RadioGroup aria-label="Size" {...bind("size")}>
        {sizes.map(({ value, label }) => (
          <Field key={value}>
            <Radio value={value} />
            <Label>{label}</Label>
          </Field>
        ))}
      </RadioGroup>
      <button type="submit">Send</button>
    </form>
  );
  return inDialog ? (
    <Dialog open={values.isOpen} onClose={set("isOpen")}>
      <DialogPanel>{form}</DialogPanel>
    </Dialog>
  ) : (
    form
  );
}
mount(<App />);
