import "./jquery-global.js";
import "jquery-ui-dist/jquery-ui.css";
import "jquery-ui-dist/jquery-ui.js";
import { expose, isoDay, plans } from "./data.js";
import { render, row, selectRow } from "./plain.js";

render(
  selectRow("Plan", "plan", plans) +
    row("Seats", "seats") +
    row("Start date", "start") +
    row("End date", "end", `<input id="end" readonly>`),
);
const $ = window.jQuery;
const values = {};
$("#plan").selectmenu({ change: (_, { item }) => Object.assign(values, { plan: item.value }) });
$("#seats").spinner();
$("#start, #end").datepicker();
const day = (id) => isoDay($(id).datepicker("getDate"));
expose(() => ({ ...values, seats: $("#seats").spinner("value"), start: day("#start"), end: day("#end") }));
