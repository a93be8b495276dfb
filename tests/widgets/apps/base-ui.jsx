import "./unstyled.css";
import { Checkbox, Combobox, Field, NumberField, Select, Slider, Switch } from "@base-ui/react";
import { countries, languages, onSubmit, plans } from "./data.js";
import { mount, useValues } from "./react.jsx";

function App() {
  const [, set] = useValues({}, ({ country }) => ({ country: country?.value }));
  const field = (label, name, control) => (
    <Field.Root name={name}>
      <Field.Label>{label}</Field.Label>
      {control}
    </Field.Root>
  );
  const select = (name, items, multiple) => (
    <Select.Root items={items} multiple={multiple} onValueChange={set(name)}>
      <Select.Trigger>
        <Select.Value placeholder="None yet" />
      </Select.Trigger>
      <Select.Portal>
        <Select.Positioner>
          <Select.Popup>
            {items.map(({ value, label }) => (
              <Select.Item key={value} value={value}>
                <Select.ItemText>{label}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Popup>
        </Select.Positioner>
      </Select.Portal>
    </Select.Root>
  );
  const combobox = (
    <Combobox.Root items={countries} onValueChange={set("country")}>
      <Combobox.Input />
      <Combobox.Portal>
        <Combobox.Positioner>
          <Combobox.Popup>
            <Combobox.List>
              {(item) => (
                <Combobox.Item key={item.value} value={item}>
                  {item.label}
                </Combobox.Item>
              )}
            </Combobox.List>
          </Combobox.Popup>
        </Combobox.Positioner>
      </Combobox.Portal>
    </Combobox.Root>
  );
  const slider = (
    <Slider.Root defaultValue={0} onValueChange={set("volume")}>
      <Slider.Control>
        <Slider.Track style={{ height: 8 }}>
          <Slider.Thumb style={{ width: 16, height: 16 }} />
        </Slider.Track>
      </Slider.Control>
    </Slider.Root>
  );
  return (
    <form onSubmit={onSubmit}>
      {field("Plan", "plan", select("plan", plans))}
      {field("Country", "country", combobox)}
      {field("Languages", "languages", select("languages", languages, true))}
      {field("Alerts", "alerts", <Switch.Root onCheckedChange={set("alerts")} />)}
      {field("Gift wrap", "gift", <Checkbox.Root onCheckedChange={set("gift")} />)}
      {field("Volume", "volume", slider)}
      {field(
        "Seats",
        "seats",
        <NumberField.Root onValueChange={set("seats")}>
          <NumberField.Input />
        </NumberField.Root>,
      )}
    </form>
  );
}
mount(<App />);
