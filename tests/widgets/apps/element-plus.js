import "element-plus/dist/index.css";
import ElementPlus from "element-plus";
import { ref } from "vue/dist/vue.esm-bundler.js";
import { inDialog, root, searchCities } from "./data.js";
import { vueApp } from "./vue-app.js";

const found = ref([]);
const search = async (query) => {
  found.value = await searchCities(query);
};
const item = (label, control) => `<el-form-item label="${label}">${control}</el-form-item>`;
const select = (name, list, more = "") =>
  `<el-select v-model="form.${name}" ${more}><el-option v-for="o in ${list}" :key="o.value" v-bind="o" /></el-select>`;
const form = `<el-form label-width="120px" @submit="onSubmit">
  ${item("Name", `<el-input v-model="form.name" clearable />`)}
  ${item("Plan", select("plan", "plans", `placeholder="None yet"`))}
  ${item("Country", select("country", "countries", "filterable clearable"))}
  ${item("Languages", select("languages", "languages", "multiple"))}
  ${item("City", select("city", "found", `filterable remote :remote-method="search"`))}
  ${item("Office", `<el-select-v2 v-model="form.office" :options="offices" />`)}
  ${item("Tags", `<el-input-tag v-model="form.tags" />`)}
  ${item("Alerts", `<el-switch v-model="form.alerts" />`)}
  <el-form-item><el-checkbox v-model="form.gift">Gift wrap</el-checkbox></el-form-item>
  ${item("Size", `<el-radio-group v-model="form.size"><el-radio v-for="o in sizes" v-bind="o" /></el-radio-group>`)}
  ${item("Toppings", `<el-checkbox-group v-model="form.toppings"><el-checkbox v-for="o in toppings" v-bind="o" /></el-checkbox-group>`)}
  ${item("Volume", `<el-slider v-model="form.volume" />`)}
  ${item("Seats", `<el-input-number v-model="form.seats" />`)}
  ${item("Start date", `<el-date-picker v-model="form.start" value-format="YYYY-MM-DD" />`)}
  ${item("Resume", `<el-upload v-model:file-list="form.files" :auto-upload="false"><el-button>Upload</el-button></el-upload>`)}
  <el-button native-type="submit">Send</el-button>
</el-form>`;

vueApp(
  { name: "", languages: [], toppings: [], alerts: false, gift: false, volume: 0, files: [] },
  inDialog ? `<el-dialog v-model="form.isOpen">${form}</el-dialog>` : form,
  { plain: ({ files }) => ({ resume: files[0]?.name }), extra: { found, search } },
)
  .use(ElementPlus)
  .mount(root);
