import IMask from "imask";
import { expose, isoDay } from "./data.js";
import { byId, render, row } from "./plain.js";

render(
  row("Phone", "phone") +
    row("Amount", "amount") +
    row("Start date", "start", `<input id="start" placeholder="DD.MM.YYYY">`),
);
const phone = IMask(byId("phone"), { mask: "(000) 000-0000", lazy: false });
const amount = IMask(byId("amount"), { mask: Number, scale: 2, thousandsSeparator: ",", radix: "." });
const start = IMask(byId("start"), { mask: Date });
expose(() => ({
  phone: phone.unmaskedValue,
  amount: amount.value && amount.typedValue,
  start: isoDay(start.typedValue),
}));
