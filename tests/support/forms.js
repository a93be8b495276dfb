// Small helpers for the tests of forms, in any browser.
import { buildSync } from "esbuild";
import { root } from "./site.js";

const LIBRARIES = {
  react: `import * as React from "react"; import { createRoot, hydrateRoot } from "react-dom/client";
    Object.assign(window, { React, createRoot, hydrateRoot, h: React.createElement });`,
  vue: `import * as Vue from "vue/dist/vue.esm-bundler.js"; window.Vue = Vue;`,
};
const bundles = new Map();

/** Page options that load React or Vue from the project's own packages. */
export function withLibrary(name) {
  if (!bundles.has(name)) {
    const stdin = { contents: LIBRARIES[name], resolveDir: root };
    bundles.set(name, buildSync({ stdin, bundle: true, minify: true, write: false }).outputFiles[0].text);
  }
  return { head: `<script src="/${name}.js"></script>`, routes: { [`/${name}.js`]: bundles.get(name) } };
}

export const input = (label, attributes = "") =>
  `<p><label>${label} <input name="${label.toLowerCase().replaceAll(" ", "_")}" ${attributes}></label></p>`;

export const select = (label, options, attributes = "") =>
  `<p><label>${label} <select name="${label.toLowerCase()}" ${attributes}><option value="">Choose…</option>${options
    .map((option) => (option.startsWith("<") ? option : `<option>${option}</option>`))
    .join("")}</select></label></p>`;

/** `type` is `radio` or `checkbox`. */
export const group = (type, legend, labels) =>
  `<fieldset><legend>${legend}</legend>${labels
    .map(
      (label) =>
        `<label><input type="${type}" name="${legend.toLowerCase()}" value="${label.toLowerCase()}"> ${label}</label>`,
    )
    .join("")}</fieldset>`;

/** A form, and a script in which `form` is that form and `$` finds a control by its name. */
export const form = (body, script = "") =>
  `<form action="/submitted">${body}</form><script>{
    const form = document.querySelector("form");
    const $ = (name) => document.querySelector('[name="' + name + '"]');
    ${script}
  }</script>`;

export const statuses = ({ fields }) =>
  Object.fromEntries(Object.entries(fields).map(([name, { status }]) => [name, status]));

export const allAre = (status, values) => Object.fromEntries(Object.keys(values).map((name) => [name, status]));
