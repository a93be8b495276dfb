import "tom-select/dist/css/tom-select.css";
import TomSelect from "tom-select";
import { countries, expose, languages } from "./data.js";
import { byId, render, row, selectRow } from "./plain.js";

render(
  selectRow("Country", "country", countries) +
    selectRow("Languages", "languages", languages, "multiple") +
    row("Tags", "tags"),
);
const country = new TomSelect(byId("country"));
const several = new TomSelect(byId("languages"));
const tags = new TomSelect(byId("tags"), { create: true, plugins: ["remove_button"] });
expose(() => ({ country: country.getValue(), languages: several.items, tags: tags.items }));
