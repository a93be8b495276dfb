import "trix/dist/trix.css";
import "trix";
import { expose } from "./data.js";
import { byId, render, row } from "./plain.js";

render(row("Notes", "notes", `<trix-editor id="notes"></trix-editor>`));
expose(() => ({ notes: byId("notes").editor.getDocument().toString().trim() }));
