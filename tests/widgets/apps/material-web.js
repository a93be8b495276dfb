import "@material/web/all.js";
import { expose, plans, root, sizes } from "./data.js";
import { render } from "./plain.js";

const options = plans.map(
  ({ value, label }) => `<md-select-option value="${value}"><div slot="headline">${label}</div></md-select-option>`,
);
const radios = sizes.map(
  ({ value, label }) => `<label><md-radio name="size" value="${value}"></md-radio> ${label}</label>`,
);
render(`<md-outlined-text-field name="name" label="Name"></md-outlined-text-field>
  <md-outlined-select name="plan" label="Plan">${options.join("")}</md-outlined-select>
  <label>Alerts <md-switch name="alerts"></md-switch></label>
  <label><md-checkbox name="gift"></md-checkbox> Gift wrap</label>
  <div role="radiogroup" aria-label="Size">${radios.join("")}</div>
  <md-slider name="volume" aria-label="Volume" value="0"></md-slider>`);

const values = {};
root.addEventListener("change", ({ target }) => {
  values[target.name] = { alerts: target.selected, gift: target.checked }[target.name] ?? target.value;
});
expose(() => values);
