// The core cases of filling in Firefox, over WebDriver BiDi.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import puppeteer from "puppeteer-core";
import { fillCases } from "../support/fill-cases/index.js";
import { page as pageOf, startSite } from "../support/site.js";

const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.LINDA_FIREFOX });
after(() => browser.close());

async function open(t, body, { routes, ...options } = {}) {
  const site = await startSite({ "/": pageOf(body, options), ...routes });
  const page = await browser.newPage();
  const thrown = [];
  page.on("pageerror", (error) => thrown.push(error.message));
  t.after(async () => {
    await page.close();
    await site.close();
    assert.deepEqual(thrown, [], "uncaught errors in the page");
  });
  await page.goto(site.url);
  await page.evaluate(async () => {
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

for (const [topic, cases] of Object.entries(fillCases)) {
  describe(`${topic} in ${await browser.version()}`, () => {
    for (const [name, run] of Object.entries(cases)) test(name, (t) => run((...page) => open(t, ...page)));
  });
}
