// What a page really downloads, and what happens when a part of the engine does not arrive.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { brotliCompressSync } from "node:zlib";
import { startModel, testing, visit, withLinda } from "../support/browser.js";
import { enginePath, projectFile } from "../support/engine.js";
import { dist } from "../support/site.js";

const SIGNUP = projectFile("tests/fixtures/signup.html");
const FORM = '<form><label>Full name <input name="name"></label><label>City <input name="city"></label></form>';

function downloaded({ requested }) {
  const files = requested.filter((path) => path.startsWith("/linda/")).map((path) => path.slice("/linda/".length));
  return {
    files,
    bytes: files.reduce((sum, name) => sum + brotliCompressSync(readFileSync(`${dist}/${name}`)).length, 0),
  };
}

for (const mode of ["guided", "model"]) {
  test(`a page stays within its budgets up to the end of the first filled turn: ${mode}`, async (t) => {
    const model = await startModel(t, [testing.fill({ fullName: "Priya Shah", email: "priya@acme.io" }), "Thanks!"]);
    const transport = mode === "model" ? `data-linda-base-url="${model.url}" data-linda-model="scripted"` : "";
    const tags = `<script src="/linda/linda.js"></script><script id="config" type="application/json">{"persona": "Brief"}</script>`;
    const { page, site } = await visit(
      t,
      SIGNUP.replace("<form ", `${tags}<form data-linda data-linda-config="#config" ${transport} `),
    );
    const launcher = page.getByRole("button", { name: "Fill by chat" });
    await launcher.waitFor();
    assert.deepEqual(downloaded(site).files, ["linda.js"]);
    assert.ok(downloaded(site).bytes <= 10_000);

    await launcher.click();
    await page.getByRole("textbox", { name: "Message" }).fill("I'm Priya Shah, priya@acme.io");
    await page.keyboard.press("Enter");
    await page.waitForFunction(() => {
      const { status, messages } = Linda.get("form").state;
      return status === "idle" && messages.length > 1;
    });
    assert.equal(await page.inputValue("#email"), "priya@acme.io");
    const { files, bytes } = downloaded(site);
    assert.ok(bytes <= 220_000, `${bytes} bytes: ${files}`);
  });
}

test("a part that does not arrive is an error, and the next call fetches it again", async (t) => {
  const [guided, workspace] = ["guided", "workspace"].map(enginePath);
  const refuse = (_, response) => response.writeHead(503).end();
  const { site, send, read, formData } = await withLinda(t, FORM, {
    routes: { [guided]: refuse, [workspace]: refuse },
  });
  assert.equal((await send("I'm Ada Lovelace")).error.code, "LOAD_FAILED");
  assert.match((await read("/page/title.txt")).error.message, /did not load/);

  delete site.routes[guided];
  delete site.routes[workspace];
  await send("City: London");
  assert.deepEqual(await formData(), { name: "Ada Lovelace", city: "London" });
  assert.equal(await read("/page/title.txt"), "Test page");
});

test("the engine loads from a server that does not know the media type of wasm", async (t) => {
  const plain = (name) => [`/linda/${name}`, (_, response) => response.end(readFileSync(`${dist}/${name}`))];
  const routes = Object.fromEntries(
    readdirSync(dist)
      .filter((name) => name.endsWith(".wasm"))
      .map(plain),
  );
  const { send, formData } = await withLinda(t, FORM, { routes });
  await send("I'm Ada Lovelace");
  assert.equal((await formData()).name, "Ada Lovelace");
});

test("only a form with a styled widget downloads the drivers for it, also where the widget comes later", async (t) => {
  const { page, site, fill } = await withLinda(t, FORM);
  await fill({ name: "Ada" });
  assert.ok(!site.requested.includes("/linda/widgets.js"));
  await page.evaluate(() => {
    const form = document.querySelector("form");
    const reveal = () =>
      form.insertAdjacentHTML("beforeend", '<div id="bio" contenteditable aria-label="Bio">&nbsp;</div>');
    form.city.addEventListener("change", reveal, { once: true });
  });
  const { fields } = await fill({ city: "London", bio: "Mathematician" });
  assert.equal(fields.bio.status, "filled");
  assert.equal(await page.textContent("#bio"), "Mathematician");
});

test("after the engine has trapped, the call rejects and the next message starts a new one from the last checkpoint", async (t) => {
  const { page, send, errors, formData, read } = await withLinda(t, FORM, { config: { persist: false } });
  await send("Hello");
  // An exception that passes through the wasm leaves it as a trap does.
  await page.evaluate(() => {
    Date.prototype.getFullYear = () => {
      Date.prototype.getFullYear = Date.prototype.getUTCFullYear;
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  assert.equal((await send("I'm Ada Lovelace")).error.code, "ENGINE_CRASHED");
  assert.deepEqual(
    (await errors()).map(({ code }) => code),
    ["ENGINE_CRASHED"],
  );
  await send("I'm Ada Lovelace");
  assert.equal((await formData()).name, "Ada Lovelace");
  assert.match(await read("/conversation/messages.jsonl"), /^{"role":"user","text":"Hello"}/);
});
