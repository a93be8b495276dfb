import "./unstyled.css";
import { useCombobox, useSelect } from "downshift";
import { useState } from "react";
import { containing, countries, expose, onSubmit, plans } from "./data.js";
import { mount } from "./react.jsx";

const itemToString = (item) => item?.label ?? "";
const menu = ({ getMenuProps, getItemProps, isOpen }, items) => (
  <ul {...getMenuProps()}>
    {isOpen &&
      items.map((item, index) => (
        <li key={item.value} {...getItemProps({ item, index })}>
          {item.label}
        </li>
      ))}
  </ul>
);

function App() {
  const [items, setItems] = useState(countries);
  const plan = useSelect({ items: plans, itemToString });
  const country = useCombobox({
    items,
    itemToString,
    onInputValueChange: ({ inputValue }) => setItems(containing(countries, inputValue)),
  });
  expose(() => ({ plan: plan.selectedItem?.value, country: country.selectedItem?.value }));
  return (
    <form onSubmit={onSubmit}>
      <div>
        <label htmlFor="plan" {...plan.getLabelProps()}>
          Plan
        </label>
        <div {...plan.getToggleButtonProps()}>{plan.selectedItem?.label ?? "Choose…"}</div>
        {menu(plan, plans)}
      </div>
      <div>
        <label htmlFor="country" {...country.getLabelProps()}>
          Country
        </label>
        <input {...country.getInputProps()} />
        {menu(country, items)}
      </div>
    </form>
  );
}
mount(<App />);
