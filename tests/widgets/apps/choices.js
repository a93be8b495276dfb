import "choices.js/public/assets/styles/choices.css";
import Choices from "choices.js";
import { countries, expose, languages } from "./data.js";
import { byId, render, row, selectRow } from "./plain.js";

render(
  selectRow("Country", "country", countries) +
    selectRow("Languages", "languages", languages, "multiple") +
    row("Tags", "tags"),
);
const widgets = ["country", "languages", "tags"].map((id) => [id, new Choices(byId(id), { removeItemButton: true })]);
expose(() => Object.fromEntries(widgets.map(([id, widget]) => [id, widget.getValue(true)])));
