import "nouislider/dist/nouislider.css";
import { create } from "nouislider";
import { expose } from "./data.js";
import { byId, render, row } from "./plain.js";

render(row("Volume", "volume", `<div id="volume"></div>`));
const slider = create(byId("volume"), { start: 0, step: 1, range: { min: 0, max: 100 } });
expose(() => ({ volume: Number(slider.get()) }));
