import "quill/dist/quill.snow.css";
import Quill from "quill";
import { expose } from "./data.js";
import { byId, render, row } from "./plain.js";

render(row("Notes", "notes", `<div id="notes"></div>`));
const quill = new Quill(byId("notes"), { theme: "snow", placeholder: "Anything else?" });
expose(() => ({ notes: quill.getText().trim() }));
