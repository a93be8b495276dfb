import "select2/dist/css/select2.css";
import $ from "jquery";
import addSelect2 from "select2";
import { countries, expose, languages, plans } from "./data.js";
import { render, selectRow } from "./plain.js";

render(
  selectRow("Plan", "plan", plans) +
    selectRow("Country", "country", countries) +
    selectRow("Languages", "languages", languages, "multiple"),
);
addSelect2(window, $);
$("#plan").select2({ minimumResultsForSearch: -1 });
$("#country, #languages").select2();
const values = {};
$("select").on("change", ({ target }) => {
  values[target.name] = $(target).val();
});
expose(() => values);
