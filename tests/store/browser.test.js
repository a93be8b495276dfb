// Linda in Chromium, with the store mounted. Each browser context stands for a device: they share no storage.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { browser, testing, toolResults, withLinda } from "../support/browser.js";
import { dist } from "../support/site.js";
import { root, SECRET, sqliteEnv, startHttp, tokenFor } from "./support/store.js";
import { newFolder } from "./support/system.js";

const { call, fill } = testing;
const FORM = '<form><label>Diet <input name="diet"></label></form>';

test("an agent's memory follows a signed-in visitor to another device, and to nobody else", async (t) => {
  const read = call("read", { path: "/host/memory/notes/diet.md" });
  const scripts = {
    laptop: [call("write", { path: "/host/memory/notes/diet.md", content: "vegan" }), "Noted."],
    phone: [read, (request) => fill({ diet: toolResults(request)[0] }), "Welcome back."],
    stranger: [read, "Hello."],
  };
  const devices = {};
  for (const [name, script] of Object.entries(scripts)) devices[name] = await withLinda(t, FORM, { script });
  const origins = Object.values(devices).flatMap(({ site }) => ["--allow-origin", site.url]);
  const { url } = await startHttp(t, { ...sqliteEnv(), VFS_JWT_SECRET: SECRET }, origins);
  for (const [name, { page }] of Object.entries(devices)) {
    const headers = { authorization: `Bearer ${await tokenFor({ sub: name === "stranger" ? "sam" : "priya" })}` };
    await page.evaluate((options) => void linda.mount("/host/memory", new sdk.McpClientMount(options)), {
      url,
      headers,
    });
  }

  const { laptop, phone, stranger } = devices;
  await laptop.send("I am vegan");
  await phone.send("The usual, please");
  await stranger.send("The usual, please");
  assert.deepEqual(await phone.formData(), { diet: "vegan" });
  assert.deepEqual(await phone.call("vfs.ls", "/host/memory"), [{ name: "notes", type: "dir" }]);
  assert.deepEqual(await phone.call("vfs.grep", "^veg", "/host/memory"), [
    { path: "/host/memory/notes/diet.md", line: 1, text: "vegan" },
  ]);
  assert.match(toolResults(stranger.model.requests.at(-1))[0], /ENOENT/);
});

test("the demo fills in the last order on another device, and forgets it when asked", async (t) => {
  const outfile = join(root, "build/store-demo-test.js");
  const contents = 'export * from "./js/build/site.ts"; export * from "./js/build/store-demo.ts";';
  buildSync({
    stdin: { contents, resolveDir: root },
    outfile,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  const { sitePages, storeDemo, STORE_PATH } = await import(pathToFileURL(outfile));
  const [pages, store] = [sitePages({ root, dist }), storeDemo(root, join(newFolder(), "demo.db"))];
  const server = createServer((request, response) =>
    (request.url.startsWith(STORE_PATH) ? store.handle : pages)(request, response),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    store.stop();
    server.close().closeAllConnections();
  });
  async function signIn(name) {
    const page = await (await browser()).newPage();
    t.after(() => page.close());
    await page.goto(`http://127.0.0.1:${server.address().port}/store/`);
    await page.getByRole("link", { name: `Sign in as ${name}` }).click();
    await page.getByText(`Signed in as ${name}`).waitFor();
    return page;
  }

  const laptop = await signIn("Priya");
  await laptop.fill("#name", "Priya Nair");
  await laptop.fill("#address", "12 Harbour Road");
  await laptop.selectOption("#dish", "Noodle soup");
  await laptop.getByRole("button", { name: "Order", exact: true }).click();
  await laptop.getByText("last-order.json").waitFor();

  assert.match(await (await signIn("Sam")).textContent("#status"), /no files yet/);
  const phone = await signIn("Priya");
  await phone.waitForFunction(() => document.querySelector("#dish").value === "Noodle soup");
  assert.equal(await phone.inputValue("#address"), "12 Harbour Road");
  await phone.getByRole("button", { name: "Forget me" }).click();
  await phone.getByText("no files yet").waitFor();
});
