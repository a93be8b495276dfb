import Aura from "@primeuix/themes/aura";
import {
  AutoComplete,
  Checkbox,
  Config,
  DatePicker,
  Dialog,
  InputMask,
  InputNumber,
  MultiSelect,
  RadioButton,
  Select,
  Slider,
  ToggleSwitch,
} from "primevue";
import { ref } from "vue/dist/vue.esm-bundler.js";
import { inDialog, isoDay, root, searchCities } from "./data.js";
import { vueApp } from "./vue-app.js";

const found = ref([]);
const search = async ({ query }) => {
  found.value = await searchCities(query);
};
const row = (label, name, tag, more = "") =>
  `<div style="margin: 12px"><label id="${name}-label" for="${name}">${label}</label>
  <${tag} input-id="${name}" aria-labelledby="${name}-label" v-model="form.${name}" ${more} /></div>`;
const from = (list) => `:options="${list}" option-label="label" option-value="value" style="width: 300px"`;
const form = `<form @submit="onSubmit">
  ${row("Plan", "plan", "PSelect", `${from("plans")} placeholder="None yet"`)}
  ${row("Country", "country", "PSelect", `${from("countries")} filter`)}
  ${row("Languages", "languages", "MultiSelect", from("languages"))}
  ${row("City", "city", "AutoComplete", `:suggestions="found" option-label="label" force-selection @complete="search"`)}
  ${row("Alerts", "alerts", "ToggleSwitch")}
  ${row("Gift wrap", "gift", "Checkbox", "binary")}
  <fieldset><legend>Size</legend>
    <label v-for="o in sizes"><RadioButton name="size" v-model="form.size" :value="o.value" /> {{ o.label }}</label></fieldset>
  ${row("Volume", "volume", "Slider")}
  ${row("Amount", "amount", "InputNumber", `mode="currency" currency="USD" locale="en-US"`)}
  ${row("Phone", "phone", "InputMask", `mask="(999) 999-9999" unmask`)}
  ${row("Start date", "start", "DatePicker")}
  <button>Send</button>
</form>`;

const app = vueApp(
  { volume: 0 },
  inDialog ? `<PDialog modal dismissable-mask v-model:visible="form.isOpen">${form}</PDialog>` : form,
  {
    plain: ({ city, start }) => ({ city: city?.value, start: isoDay(start) }),
    extra: { found, search },
  },
);
const used = {
  AutoComplete,
  Checkbox,
  DatePicker,
  PDialog: Dialog,
  InputMask,
  InputNumber,
  MultiSelect,
  RadioButton,
  PSelect: Select,
  Slider,
  ToggleSwitch,
};
for (const [name, component] of Object.entries(used)) app.component(name, component);
app.use(Config, { theme: { preset: Aura } }).mount(root);
