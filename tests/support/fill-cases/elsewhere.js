// Runs the cases in a browser that Playwright does not drive.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { page as pageOf, startSite } from "../site.js";
import { fillCases } from "./index.js";

/** `newPage` gives a tab with `goto`, `evaluate`, `waitForFunction` and `close`. */
export function runFillCases(browserName, newPage) {
  for (const [topic, cases] of Object.entries(fillCases)) {
    describe(`${topic} in ${browserName}`, () => {
      for (const [name, run] of Object.entries(cases)) test(name, (t) => run((...page) => open(t, newPage, ...page)));
    });
  }
}

async function open(t, newPage, body, { routes, ...options } = {}) {
  const site = await startSite({ "/": pageOf(body, options), ...routes });
  const page = await newPage();
  t.after(async () => {
    const thrown = await page.evaluate("thrown");
    await page.close();
    await site.close();
    assert.deepEqual(thrown, [], "uncaught errors in the page");
  });
  await page.goto(site.url);
  await page.evaluate(async () => {
    window.thrown = [];
    addEventListener("error", ({ message }) => thrown.push(message));
    addEventListener("unhandledrejection", ({ reason }) => thrown.push(String(reason)));
    window.linda = new (await import("/linda/index.js")).Linda();
  });
  const json = async (expression) =>
    JSON.parse(await page.evaluate(`(async () => JSON.stringify(await ${expression}))()`));
  const call = (path, ...args) => json(`linda.${path}(...${JSON.stringify(args)})`);
  return {
    page,
    call,
    read: (path) => call("vfs.read", path),
    fill: (values) => call("vfs.write", "/page/form/values.json", values),
    press: (id) => call("vfs.write", `/page/actions/${id}.json`, { do: "click" }),
    field: async (name) => JSON.parse(await call("vfs.read", `/page/form/fields/${name}.json`)),
    names: async () => (await call("vfs.ls", "/page/form/fields")).map(({ name }) => name.replace(/\.json$/, "")),
    state: () => json("linda.state"),
    formData: () => json("Object.fromEntries(new FormData(document.forms[0]))"),
  };
}
