// One Chromium for each test file, and a fresh site, model and tab for each test.
import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.js";
import { dist, page as pageOf, startSite } from "./site.js";

export const testing = await import(pathToFileURL(`${dist}/testing.js`));

let launched;
after(async () => (await launched)?.close());

export function browser() {
  launched ??= launchChromium();
  return launched;
}

/** Opens `html` as a whole page. The test fails if the page throws. */
export async function visit(t, html, { routes = {}, path = "/", context: options } = {}) {
  const site = await startSite({ [path.split(/[?#]/)[0]]: html, ...routes });
  const context = await (await browser()).newContext(options);
  const page = await context.newPage();
  const thrown = [];
  page.on("pageerror", (error) => thrown.push(error.stack ?? error.message));
  t.after(async () => {
    await context.close();
    await site.close();
    assert.deepEqual(thrown, [], "uncaught errors in the page");
  });
  await page.goto(site.url + path);
  return { page, site };
}

export async function startModel(t, script) {
  const model = await testing.scriptedModel(script);
  t.after(() => model.close());
  return model;
}

/**
 * Opens a page with `body`, and makes a headless `window.linda` from the ES module, which is `window.sdk`.
 * With `script` it talks to a scripted model, and else it is guided. `window.errors` collects `onError`.
 */
export async function withLinda(t, body, { script, config, transport, lang, head, ...options } = {}) {
  const model = script && (await startModel(t, script));
  const { page, site } = await visit(t, pageOf(body, { lang, head }), options);
  await page.evaluate(
    async (given) => {
      window.sdk = await import("/linda/index.js");
      window.linda = new sdk.Linda(given);
      window.errors = [];
      linda.on("onError", ({ error }) => errors.push(error.toJSON()));
    },
    { config, transport: transport ?? model?.transport },
  );
  /** Calls `linda.<path>(...args)`. A failure comes back as `{error: {code, message, retryable}}`. */
  const call = (path, ...args) =>
    page.evaluate(
      async ([names, values]) => {
        const owner = names.length > 1 ? linda[names[0]] : linda;
        try {
          return await owner[names.at(-1)](...values);
        } catch (error) {
          if (!(error instanceof sdk.LindaError)) throw error;
          return { error: error.toJSON() };
        }
      },
      [path.split("."), args],
    );
  return {
    page,
    site,
    model,
    call,
    send: (text) => call("send", text),
    read: (path) => call("vfs.read", path),
    fill: (values) => call("vfs.write", "/page/form/values.json", values),
    press: (id) => call("vfs.write", `/page/actions/${id}.json`, { do: "click" }),
    field: async (name) => JSON.parse(await call("vfs.read", `/page/form/fields/${name}.json`)),
    names: async () => (await call("vfs.ls", "/page/form/fields")).map(({ name }) => name.replace(/\.json$/, "")),
    state: () => page.evaluate(() => JSON.parse(JSON.stringify(linda.state))),
    errors: () => page.evaluate(() => errors),
    /** What the first form would send. */
    formData: () => page.evaluate(() => Object.fromEntries(new FormData(document.querySelector("form")))),
  };
}

/** The results that a request gives the model for its last calls. */
export function toolResults({ messages }) {
  return messages.slice(messages.findLastIndex(({ role }) => role !== "tool") + 1).map(({ content }) => content);
}
