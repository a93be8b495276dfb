import Inputmask from "inputmask";
import { expose } from "./data.js";
import { byId, render, row } from "./plain.js";

render(row("Phone", "phone") + row("Amount", "amount") + row("Start date", "start"));
const phone = Inputmask("(999) 999-9999").mask(byId("phone"));
const amount = Inputmask("currency", { unmaskAsNumber: true }).mask(byId("amount"));
const start = Inputmask("datetime", { inputFormat: "dd/MM/yyyy", outputFormat: "yyyy-MM-dd" }).mask(byId("start"));
expose(() => ({ phone: phone.unmaskedvalue(), amount: amount.unmaskedvalue(), start: start.unmaskedvalue() }));
