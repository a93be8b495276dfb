import "intl-tel-input/styles";
import intlTelInput from "intl-tel-input/intlTelInputWithUtils";
import { expose } from "./data.js";
import { byId, render, row } from "./plain.js";

const tel = (id) => `<input id="${id}" name="${id}" type="tel">`;
render(row("Mobile", "mobile", tel("mobile")) + row("Work phone", "work", tel("work")));
const mobile = intlTelInput(byId("mobile"), { initialCountry: "us", separateDialCode: false });
const work = intlTelInput(byId("work"), { initialCountry: "us", separateDialCode: true });
expose(() => ({ mobile: mobile.getNumber(), work: work.getNumber() }));
