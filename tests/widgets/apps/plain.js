// For libraries that need no framework.
import { onSubmit, root } from "./data.js";

export function render(fields, around = (form) => form) {
  root.innerHTML = around(`<form>${fields}<button>Send</button></form>`);
  root.querySelector("form").addEventListener("submit", onSubmit);
}

export const byId = (id) => document.getElementById(id);
export const row = (label, id, control = `<input id="${id}" name="${id}">`) =>
  `<div><label for="${id}">${label}</label> ${control}</div>`;
export const each = (list, tag) =>
  list.map(({ value, label }) => `<${tag} value="${value}">${label}</${tag}>`).join("");
export const selectRow = (label, id, list, more = "") =>
  row(
    label,
    id,
    `<select id="${id}" name="${id}" style="width: 300px" ${more}>${more ? "" : `<option value="">Choose…</option>`}${each(list, "option")}</select>`,
  );
