import "@yaireo/tagify/dist/tagify.css";
import Tagify from "@yaireo/tagify";
import { expose } from "./data.js";
import { byId, render, row } from "./plain.js";

render(row("Tags", "tags"));
const tagify = new Tagify(byId("tags"));
expose(() => ({ tags: tagify.value.map(({ value }) => value) }));
