// A searchable list and a calendar, each composed by the owner inside a Radix popover.
import "@radix-ui/themes/styles.css";
import "react-day-picker/style.css";
import { Button, Popover, Theme } from "@radix-ui/themes";
import { Command } from "cmdk";
import { DayPicker } from "react-day-picker";
import { countries, isoDay, onSubmit } from "./data.js";
import { mount, useValues } from "./react.jsx";

function App() {
  const [values, set] = useValues({}, ({ country, start }) => ({ country: country?.value, start: isoDay(start) }));
  const choose = (name) => (value) => {
    set(name)(value);
    set("opened")(undefined);
  };
  const field = (label, name, shown, role, content) => (
    <div>
      <label htmlFor={name}>{label}</label>
      <Popover.Root open={values.opened === name} onOpenChange={(isOpen) => set("opened")(isOpen && name)}>
        <Popover.Trigger>
          <Button id={name} role={role} variant="outline">
            {shown}
          </Button>
        </Popover.Trigger>
        <Popover.Content>{content}</Popover.Content>
      </Popover.Root>
    </div>
  );
  const list = (
    <Command>
      <Command.Input />
      <Command.List>
        {countries.map((one) => (
          <Command.Item key={one.value} onSelect={() => choose("country")(one)}>
            {one.label}
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
  const calendar = <DayPicker mode="single" selected={values.start} onSelect={set("start")} />;
  return (
    <Theme>
      <form onSubmit={onSubmit}>
        {field("Country", "country", values.country?.label ?? "Select a country", "combobox", list)}
        {field("Start date", "start", values.start?.toLocaleDateString("en-US") ?? "Pick a date", undefined, calendar)}
      </form>
    </Theme>
  );
}
mount(<App />);
