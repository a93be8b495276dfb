import "flatpickr/dist/flatpickr.css";
import flatpickr from "flatpickr";
import { expose, isoDay } from "./data.js";
import { byId, render, row } from "./plain.js";

render(
  row("Start date", "start") +
    row("End date", "end", `<input id="end" name="end" placeholder="DD/MM/YYYY">`) +
    row("Date of birth", "birth"),
);
const pickers = {
  start: flatpickr(byId("start")),
  end: flatpickr(byId("end"), { allowInput: true, dateFormat: "d/m/Y" }),
  birth: flatpickr(byId("birth"), { altInput: true, altFormat: "F j, Y" }),
};
expose(() =>
  Object.fromEntries(Object.entries(pickers).map(([name, picker]) => [name, isoDay(picker.selectedDates[0])])),
);
