import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { expose } from "./data.js";
import { byId, render, row } from "./plain.js";

render(row("Notes", "notes", `<div id="notes"></div>`));
const editor = new Editor({ element: byId("notes"), extensions: [StarterKit] });
expose(() => ({ notes: editor.getText({ blockSeparator: "\n" }) }));
