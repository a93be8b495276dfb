import "vue-multiselect/dist/vue-multiselect.css";
import Multiselect from "vue-multiselect";
import { root } from "./data.js";
import { vueApp } from "./vue-app.js";

const row = (label, name, list, more = "") => `<div><label for="${name}">${label}</label>
  <Multiselect id="${name}" v-model="form.${name}" :options="${list}" label="label" track-by="value" ${more} /></div>`;
vueApp(
  { languages: [] },
  `<form @submit="onSubmit">${row("Country", "country", "countries")}${row("Languages", "languages", "languages", "multiple")}</form>`,
  { plain: ({ country, languages }) => ({ country: country?.value, languages: languages.map(({ value }) => value) }) },
)
  .component("Multiselect", Multiselect)
  .mount(root);
