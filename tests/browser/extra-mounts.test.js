// What is particular to each mount of `config.mounts`. mounts.test.js has what they share.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { testing, toolResults, withLinda } from "../support/browser.js";
import { pdf } from "../support/documents.js";
import { chatOf, FORM, lastUserText } from "../support/engine.js";
import { serveFolder } from "../support/folder-server.js";

const withMounts = (t, mounts, options) => withLinda(t, FORM, { config: { mounts }, ...options });
const namesIn = async (call, path) => (await call("vfs.ls", path)).map(({ name }) => name);
const POSITION = "/browser/geolocation/position.json";
const BERLIN = {
  permissions: ["geolocation"],
  geolocation: { latitude: 52.520008, longitude: 13.404954, accuracy: 9 },
};

/** Answers the open question in the chat. */
async function answer(page, label) {
  await page.evaluate(() => linda.attach().open());
  await chatOf(page).button(label).click();
}

const settled = (page) => page.waitForFunction(() => !linda.state.pending.length && linda.state.status === "idle");

test("with no mounts in the config there is no /browser, and none of their code loads", async (t) => {
  const { call, site } = await withLinda(t, FORM);
  assert.equal((await call("vfs.ls", "/browser")).error.code, "ENOENT");
  assert.ok(!site.requested.some((path) => path.includes("mounts")));
});

test("a mount that lacks a key, or has another type's, is named in the error", async (t) => {
  const { page } = await withLinda(t, FORM);
  for (const [spec, message] of [
    [{ type: "http", path: "/host/a" }, /mounts\[1\] \(http\) needs "url"/],
    [{ type: "json", path: "/host/a" }, /either "data" or "url"/],
    [{ type: "json", data: {} }, /needs "path"/],
    [{ type: "storage" }, /needs "keys"/],
    [{ type: "clipboard", writable: true }, /does not take "writable"/],
    [{ type: "opfs", folder: "../up" }, /one name/],
    [{ type: "http", path: "/host/a", url: "/a", headers: { key: "a\u200b" } }, /cannot be sent/],
  ]) {
    const load = (mounts) => new sdk.Linda({ config: { mounts } }).ready.catch((error) => error.toJSON());
    const error = await page.evaluate(load, [{ type: "locale" }, spec]);
    assert.equal(error.code, "CONFIG_INVALID");
    assert.match(error.message, message);
  }
});

test("json fetches its address once, and again after a failure", async (t) => {
  const folder = await serveFolder(t, { "kb.json": '{"plans": ["Free", "Pro"]}', "bad.json": "<html>" });
  const { read } = await withMounts(t, [
    { type: "json", path: "/host/kb", url: `${folder.url}/kb.json`, headers: { authorization: "Bearer k" } },
    { type: "json", path: "/host/bad", url: `${folder.url}/bad.json` },
  ]);
  folder.before = () => 503;
  assert.match((await read("/host/kb/plans.json")).error.message, /answered 503/);
  folder.before = () => {};
  folder.requests.length = 0;
  for (let time = 0; time < 2; time++) assert.deepEqual(JSON.parse(await read("/host/kb/plans.json")), ["Free", "Pro"]);
  assert.deepEqual(
    folder.requests.map(({ headers }) => headers.authorization),
    ["Bearer k"],
  );
  assert.match((await read("/host/bad/value.json")).error.message, /not answer with JSON/);
});

test("a model reads an http mount, documents included, and never sees its address or headers", async (t) => {
  const folder = await serveFolder(t, {
    "kb/a?b #c.md": "Café",
    "kb/fees.pdf": pdf([["Fee: 20"]]),
  });
  const reads = ["a?b #c.md", "fees.pdf"].map((name) => ({ name: "read", args: { path: `/host/kb/${name}` } }));
  const spec = { url: `${folder.url}/kb?token=t0ken`, headers: { "x-key": "k3y" }, description: "Our help pages" };
  const script = [{ calls: reads }, testing.call("grep", { pattern: "k3|t0k", path: "/config" }), "Done."];
  const { model, send } = await withMounts(t, [{ type: "http", path: "/host/kb", ...spec }], { script });
  await send("What is the fee?");
  assert.match(lastUserText(model.requests[0]), /Our help pages/);
  assert.deepEqual(toolResults(model.requests[1]), ["Café", "Fee: 20\n"]);
  assert.ok(folder.requests.every(({ url, headers }) => url.endsWith("?token=t0ken") && headers["x-key"] === "k3y"));
  assert.doesNotMatch(JSON.stringify(model.requests), /t0ken|k3y/);
});

test("http keeps to its list of files, and gives each failure its code", async (t) => {
  const folder = await serveFolder(t, {
    "a.md": "A",
    "secret.md": "S",
    "huge.md": "z".repeat(10_000_001),
    "old.md": Buffer.from("Café", "latin1"),
  });
  const { call, read } = await withMounts(t, [
    { type: "http", path: "/host/kb", url: folder.url, files: ["a.md", "huge.md", "old.md"], writable: true },
    { type: "http", path: "/host/unlisted", url: `${folder.url}/a.md` },
  ]);
  await call("vfs.write", "/host/kb/a.md", "B");
  assert.equal(readFileSync(`${folder.root}/a.md`, "utf8"), "B");
  assert.match((await read("/host/kb/old.md")).error.message, /not UTF-8/);
  assert.equal((await read("/host/kb/secret.md")).error.code, "ENOENT");
  assert.equal((await call("vfs.write", "/host/kb/secret.md", "x")).error.code, "EACCES");
  assert.equal((await call("vfs.rm", "/host/kb/a.md")).error.code, "EACCES");
  assert.ok(!folder.requests.some(({ url }) => url.includes("secret")));
  assert.equal((await read("/host/kb/huge.md")).error.code, "EFBIG");
  assert.match((await call("vfs.ls", "/host/unlisted")).error.message, /no JSON list.*"files"/);

  folder.before = ({ method }) => void (method === "PUT" && appendFileSync(`${folder.root}/a.md`, " by another"));
  assert.equal((await call("vfs.write", "/host/kb/a.md", "!", { mode: "append" })).error.code, "ECONFLICT");
  assert.equal(await read("/host/kb/a.md"), "B by another");
  for (const [status, code] of Object.entries({ 403: "EACCES", 404: "ENOENT", 500: "EIO" })) {
    folder.before = () => Number(status);
    assert.equal((await read("/host/kb/a.md")).error.code, code);
  }
});

test("locale tells how the visitor writes dates and numbers, and their time", async (t) => {
  const { page, read } = await withMounts(t, [{ type: "locale" }], {
    context: { locale: "de-AT", timezoneId: "America/St_Johns" },
  });
  await page.clock.setFixedTime("2027-01-01T02:00:00Z");
  assert.deepEqual(JSON.parse(await read("/browser/locale/locale.json")), {
    languages: ["de-AT"],
    region: "AT",
    timeZone: "America/St_Johns",
    utcOffset: "-03:30",
    dateOrder: ["day", "month", "year"],
    hours: 24,
    decimalSeparator: ",",
  });
  assert.equal(await read("/browser/locale/time.txt"), "2026-12-31T22:30-03:30\n");
});

test("storage shows the listed keys of one area, as they are now", async (t) => {
  const { page, call, read } = await withMounts(t, [{ type: "storage", area: "session", keys: ["cart", "unset"] }]);
  await page.evaluate(() => {
    Object.assign(sessionStorage, { cart: "2 teas", token: "secret" });
    localStorage.unset = "elsewhere";
  });
  assert.deepEqual(await namesIn(call, "/browser/storage"), ["VFS.md", "cart"]);
  assert.equal((await read("/browser/storage/token")).error.code, "ENOENT");
  await page.evaluate(() => sessionStorage.setItem("cart", "3 teas"));
  assert.equal(await read("/browser/storage/cart"), "3 teas");
});

test("a model that reads the position waits for the visitor, then gets it rounded, until a reset", async (t) => {
  const look = testing.call("read", { path: POSITION });
  const script = [look, "May I?", look, "Berlin, then."];
  const { page, model, send, call, read } = await withMounts(t, [{ type: "geolocation" }], { script, context: BERLIN });
  await send("Where am I?");
  assert.match(toolResults(model.requests[1])[0], /"pending"/);
  await answer(page, "Yes");
  await page.getByRole("log").getByText("Berlin, then.").waitFor();
  assert.match(lastUserText(model.requests[2]), /has shared \/browser\/geolocation/);
  assert.deepEqual(JSON.parse(toolResults(model.requests[3])[0]), {
    latitude: 52.52,
    longitude: 13.4,
    accuracyMetres: 1_100,
  });
  await call("reset");
  assert.equal(JSON.parse(await read(POSITION)).status, "pending");
});

test("listing and searching ask nothing, and a no holds until the visitor speaks again", async (t) => {
  const mounts = [{ type: "geolocation", precise: true }, { type: "clipboard" }, { type: "directory" }];
  const { page, call, read, send, state } = await withMounts(t, mounts, { context: BERLIN, lang: "de" });
  await Promise.all([
    call("vfs.tree", "/", 9),
    call("vfs.grep", "a.", "/"),
    call("vfs.glob", "/**"),
    call("vfs.stat", POSITION),
  ]);
  await Promise.all([read(POSITION), read(POSITION)]);
  await page.waitForFunction(() => linda.state.pending.length);
  assert.deepEqual(
    (await state()).pending.map(({ text }) => text),
    ["Ihren genauen Standort mit dem Assistenten teilen?"],
  );
  await answer(page, "Nein");
  await settled(page);
  assert.equal(JSON.parse(await read(POSITION)).status, "declined");
  await send("Doch, bitte");
  assert.equal(JSON.parse(await read(POSITION)).status, "pending");
  await answer(page, "Ja");
  await settled(page);
  assert.deepEqual(JSON.parse(await read(POSITION)), { latitude: 52.520008, longitude: 13.404954, accuracyMetres: 9 });
});

test("a question that cannot be shown is told as a failure, and not left pending", async (t) => {
  const routes = { "/linda/questions.js": (_, response) => response.writeHead(503).end() };
  const { page, read, errors } = await withMounts(t, [{ type: "geolocation" }], { routes });
  await read(POSITION);
  await page.waitForFunction(() => errors.length);
  assert.deepEqual([JSON.parse(await read(POSITION)).status, (await errors())[0].code], ["failed", "LOAD_FAILED"]);
});

test("what the browser refuses is told as a failure", async (t) => {
  const { page, read } = await withMounts(t, [{ type: "geolocation" }], { context: { permissions: [] } });
  await read(POSITION);
  await answer(page, "Yes");
  await settled(page);
  assert.match(await read(POSITION), /"failed".*denied/);
});

test("the clipboard gives what was copied at the yes, without card numbers, for one message", async (t) => {
  const context = { permissions: ["clipboard-read", "clipboard-write"] };
  const { page, read, send } = await withMounts(t, [{ type: "clipboard" }], { context });
  const copy = (text) => page.evaluate((given) => navigator.clipboard.writeText(given), text);
  await copy("1 High St, card 4242 4242 4242 4242");
  assert.match(await read("/browser/clipboard/text.txt"), /"pending"/);
  await answer(page, "Yes");
  await settled(page);
  await copy("Something else");
  const text = await read("/browser/clipboard/text.txt");
  assert.match(text, /^1 High St, card /);
  assert.doesNotMatch(text, /4242 4242/);
  await send("Next");
  assert.match(await read("/browser/clipboard/text.txt"), /"pending"/);
});

test("opfs stores nothing until a write, keeps to its folder, loses no append, and outlasts the page", async (t) => {
  const config = { mounts: [{ type: "opfs", folder: "notes" }] };
  const { page, call } = await withLinda(t, FORM, { config });
  const stored = () => page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()));
  assert.deepEqual([await namesIn(call, "/browser/opfs"), await stored()], [["VFS.md"], []]);
  await Promise.all([..."abcde"].map((letter) => call("vfs.write", "/browser/opfs/d/log", letter, { mode: "append" })));
  assert.equal((await call("vfs.mv", "/browser/opfs/d", "/browser/opfs/d/e")).error.code, "EINVAL");
  assert.equal((await call("vfs.write", "/browser/opfs/d/log/x", "x")).error.code, "ENOTDIR");
  assert.deepEqual(await stored(), ["notes"]);
  await page.reload();
  const kept = await page.evaluate(async (given) => {
    const { Linda } = await import("/linda/index.js");
    return new Linda({ config: given }).vfs.read("/browser/opfs/d/log");
  }, config);
  assert.equal([...kept].sort().join(""), "abcde");
});

test("backing out of the folder dialog leaves the question open, and a folder is read-only by default", async (t) => {
  const { page, call, read, state } = await withMounts(t, [{ type: "directory" }]);
  await page.evaluate(() => {
    window.modes = [];
    window.showDirectoryPicker = async ({ mode }) => {
      if (modes.push(mode) === 1) throw new DOMException("Cancelled", "AbortError");
      return navigator.storage.getDirectory();
    };
  });
  await read("/browser/directory/open.json");
  await answer(page, "Yes");
  await page.waitForFunction(() => modes.length === 1);
  assert.equal((await state()).pending.length, 1);
  await answer(page, "Yes");
  await settled(page);
  assert.deepEqual(
    [await page.evaluate(() => modes), await namesIn(call, "/browser/directory")],
    [["read", "read"], ["VFS.md"]],
  );
  assert.equal((await call("vfs.write", "/browser/directory/a", "x")).error.code, "EROFS");
});

test("a browser with no folder dialog reads a folder through a file input", async (t) => {
  const { root } = await serveFolder(t, {
    "work/cv.pdf": pdf([["Name: Priya"]]),
    "note.txt": "Hello",
    "a.bin": "\0\x01\0\0",
  });
  const { page, call, read } = await withMounts(t, [{ type: "directory", writable: true }]);
  await page.evaluate(() => {
    window.showDirectoryPicker = undefined;
  });
  await read("/browser/directory/open.json");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), answer(page, "Yes")]);
  await chooser.setFiles(root);
  await settled(page);
  assert.deepEqual(await namesIn(call, "/browser/directory"), ["VFS.md", "a.bin", "note.txt", "work"]);
  assert.equal(await read("/browser/directory/work/cv.pdf"), "Name: Priya\n");
  assert.match((await read("/browser/directory/a.bin")).error.message, /not a kind of file/);
  assert.equal((await call("vfs.write", "/browser/directory/note.txt", "x")).error.code, "EROFS");
});
