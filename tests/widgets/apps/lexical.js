import { registerRichText } from "@lexical/rich-text";
import { $getRoot, createEditor } from "lexical";
import { expose } from "./data.js";
import { byId, render } from "./plain.js";

render(`<div id="notes" contenteditable role="textbox" aria-label="Notes" style="min-height: 60px"></div>`);
const editor = createEditor();
editor.setRootElement(byId("notes"));
registerRichText(editor);
expose(() => ({ notes: editor.read(() => $getRoot().getTextContent().replaceAll("\n\n", "\n")) }));
