import naive from "naive-ui";
import { root } from "./data.js";
import { vueApp } from "./vue-app.js";

const item = (label, control) => `<n-form-item label="${label}">${control}</n-form-item>`;
vueApp(
  { languages: [], alerts: false, gift: false, volume: 0 },
  `<n-form @submit="onSubmit">
    ${item("Name", `<n-input v-model:value="form.name" />`)}
    ${item("Plan", `<n-select v-model:value="form.plan" :options="plans" />`)}
    ${item("Country", `<n-select v-model:value="form.country" :options="countries" filterable />`)}
    ${item("Languages", `<n-select v-model:value="form.languages" :options="languages" multiple />`)}
    ${item("Alerts", `<n-switch v-model:value="form.alerts" />`)}
    <n-checkbox v-model:checked="form.gift">Gift wrap</n-checkbox>
    ${item("Size", `<n-radio-group v-model:value="form.size" name="size"><n-radio v-for="o in sizes" v-bind="o" /></n-radio-group>`)}
    ${item("Volume", `<n-slider v-model:value="form.volume" />`)}
    ${item("Seats", `<n-input-number v-model:value="form.seats" />`)}
    ${item("Start date", `<n-date-picker v-model:formatted-value="form.start" value-format="yyyy-MM-dd" />`)}
  </n-form>`,
)
  .use(naive)
  .mount(root);
