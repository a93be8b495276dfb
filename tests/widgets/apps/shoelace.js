import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/shoelace.js";
import { expose, inDialog, languages, plans, root, sizes } from "./data.js";
import { each, render } from "./plain.js";

render(
  `<sl-input name="name" label="Name" clearable></sl-input>
  <sl-textarea name="bio" label="Bio"></sl-textarea>
  <sl-select name="plan" label="Plan" placeholder="None yet">${each(plans, "sl-option")}</sl-select>
  <sl-select name="languages" label="Languages" multiple clearable>${each(languages, "sl-option")}</sl-select>
  <sl-switch name="alerts">Alerts</sl-switch>
  <sl-checkbox name="gift">Gift wrap</sl-checkbox>
  <sl-radio-group name="size" label="Size">${each(sizes, "sl-radio")}</sl-radio-group>
  <sl-range name="volume" label="Volume"></sl-range>
  <sl-input name="seats" label="Seats" type="number"></sl-input>
  <sl-input name="start" label="Start date" type="date"></sl-input>`,
  (form) => (inDialog ? `<sl-dialog open label="Order">${form}</sl-dialog>` : form),
);

const values = { volume: 0 };
root.addEventListener("sl-change", ({ target }) => {
  values[target.name] = target.type === "number" ? target.valueAsNumber : (target.checked ?? target.value);
});
expose(() => ({ ...values, isOpen: root.firstChild.open }));
