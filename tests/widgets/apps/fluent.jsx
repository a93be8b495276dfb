import {
  Checkbox,
  Combobox,
  Dropdown,
  Field,
  FluentProvider,
  Option,
  Radio,
  RadioGroup,
  Slider,
  SpinButton,
  Switch,
  webLightTheme,
} from "@fluentui/react-components";
import { countries, languages, onSubmit, plans, sizes } from "./data.js";
import { mount, useValues } from "./react.jsx";

function App() {
  const [, set] = useValues({});
  const take = (name, key) => (_, data) => set(name)(data[key]);
  const items = (list) =>
    list.map(({ value, label }) => (
      <Option key={value} value={value}>
        {label}
      </Option>
    ));
  return (
    <FluentProvider theme={webLightTheme}>
      <form onSubmit={onSubmit}>
        <Field label="Plan">
          <Dropdown placeholder="Select a plan" onOptionSelect={take("plan", "optionValue")}>
            {items(plans)}
          </Dropdown>
        </Field>
        <Field label="Country">
          <Combobox onOptionSelect={take("country", "optionValue")}>{items(countries)}</Combobox>
        </Field>
        <Field label="Languages">
          <Dropdown multiselect onOptionSelect={take("languages", "selectedOptions")}>
            {items(languages)}
          </Dropdown>
        </Field>
        <Switch label="Alerts" onChange={take("alerts", "checked")} />
        <Checkbox label="Gift wrap" onChange={take("gift", "checked")} />
        <Field label="Size">
          <RadioGroup onChange={take("size", "value")}>
            {sizes.map((size) => (
              <Radio key={size.value} {...size} />
            ))}
          </RadioGroup>
        </Field>
        <Field label="Volume">
          <Slider defaultValue={0} onChange={take("volume", "value")} />
        </Field>
        <Field label="Seats">
          <SpinButton
            defaultValue={null}
            onChange={(_, { value, displayValue }) => set("seats")(value ?? Number(displayValue))}
          />
        </Field>
      </form>
    </FluentProvider>
  );
}
mount(<App />);
