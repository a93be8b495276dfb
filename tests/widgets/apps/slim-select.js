import "slim-select/styles";
import SlimSelect from "slim-select";
import { countries, expose, languages } from "./data.js";
import { render, selectRow } from "./plain.js";

render(selectRow("Country", "country", countries) + selectRow("Languages", "languages", languages, "multiple"));
const [country, several] = ["#country", "#languages"].map((select) => new SlimSelect({ select }));
expose(() => ({ country: country.getSelected()[0], languages: several.getSelected() }));
