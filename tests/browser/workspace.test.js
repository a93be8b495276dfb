// The router, and finding one's way in it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing, toolResults, withLinda } from "../support/browser.js";
import { FORM, lastUserText } from "../support/engine.js";

const doc = (description) => `---\nname: x\ndescription: ${description}\n---\nThe long body.`;
const names = (entries) => entries.map(({ name }) => name).sort();

/** `mounts` maps a prefix to the files of an `InMemoryMount`. */
async function withMounts(t, mounts, options) {
  const session = await withLinda(t, FORM, options);
  await session.page.evaluate((given) => {
    for (const [path, files] of Object.entries(given)) linda.mount(path, new sdk.InMemoryMount(files));
  }, mounts);
  return { ...session, codeOf: async (op, ...args) => (await session.call(`vfs.${op}`, ...args))?.error?.code };
}

test("the root holds the eight mounts and two generated guides", async (t) => {
  const { page, call, read } = await withMounts(t, { "/host/kb": { "VFS.md": doc("Help articles") } });
  const expected = "SKILL.md VFS.md config conversation host page scratchpad skills tools user";
  assert.equal(names(await call("vfs.ls", "/")).join(" "), expected);
  assert.match(await read("/VFS.md"), /\/page.*\/host\/kb.*Help articles|\/host\/kb.*Help articles.*\/page/s);
  await page.evaluate(() => void linda.tool("quote", { description: "Prices a plan", handler() {} }));
  assert.match(await read("/SKILL.md"), /grep\(pattern, path\).*quote\(\).*Prices a plan/s);
  assert.equal(JSON.parse(await read("/tools/quote.json")).description, "Prices a plan");
});

test("the longest prefix wins, by whole segments, after normalising; listings are merged", async (t) => {
  const { call, read, codeOf } = await withMounts(t, {
    "/docs": { a: "docs", "inner/a": "covered", "deep/own": "own" },
    "/docs-archive": { a: "archive" },
    "/docs/inner": { a: "inner" },
    "/docs/deep/er/still": { a: "deepest" },
  });
  const paths = ["/docs/a", "/docs-archive/a", "/docs/inner/a", "/docs/inner/../a", "/../docs/../docs-archive/a"];
  assert.deepEqual(await Promise.all(paths.map(read)), ["docs", "archive", "inner", "docs", "archive"]);
  assert.deepEqual(names(await call("vfs.ls", "/docs")), ["a", "deep", "inner"]);
  assert.deepEqual(names(await call("vfs.ls", "/docs/deep")), ["er", "own"]);
  assert.deepEqual(await call("vfs.grep", "covered", "/docs"), []);
  assert.deepEqual(await call("vfs.glob", "/docs*/{a,inner/?}"), ["/docs/a", "/docs/inner/a", "/docs-archive/a"]);
  assert.equal(await codeOf("mv", "/docs/a", "/docs/inner/b"), "EXDEV");
  assert.equal(await read("/docs/a"), "docs");
});

test("a read-only prefix covers the mounts nested in it, and an undone mount uncovers the one before", async (t) => {
  const { page, read, codeOf } = await withMounts(t, { "/host/kb": { a: "first" }, "/host/kb/inner": { a: "x" } });
  await page.evaluate(() => {
    window.undo = linda.mount("/host/kb", new sdk.InMemoryMount({ a: "second" }), { readOnly: true });
  });
  assert.equal(await read("/host/kb/a"), "second");
  for (const path of ["/host/kb/a", "/host/kb/inner/a"])
    for (const op of ["write", "rm"]) assert.equal(await codeOf(op, path, ...(op === "write" ? ["y"] : [])), "EROFS");
  await page.evaluate(() => undo());
  assert.deepEqual([await read("/host/kb/a"), await codeOf("write", "/host/kb/a", "y")], ["first", undefined]);
});

test("the regex module is fetched for the first real pattern, and not for plain text", async (t) => {
  const { site, call, codeOf } = await withMounts(t, { "/host/kb": { a: "Plan: $25\nplan b\n" } });
  const lines = async (pattern) => (await call("vfs.grep", pattern, "/host")).map(({ line }) => line);
  const fetched = () => site.requested.filter((path) => path.includes("regex"));
  assert.deepEqual([await lines("plan"), await lines("\\$25"), fetched()], [[2], [1], []]);
  assert.deepEqual([await lines("(?i)^plan"), await lines("\\d+$")], [[1, 2], [1]]);
  assert.equal(await codeOf("grep", "(", "/host"), "EINVAL");
  assert.deepEqual(fetched(), ["/linda/regex.js", "/linda/regex_bg.wasm"]);
});

test("listings show a VFS.md's description only, and the nearest one wins", async (t) => {
  const files = { "VFS.md": doc("All articles"), "billing/VFS.md": doc("Invoices"), "billing/eu/vat": "", "faq/a": "" };
  const script = [testing.call("ls", { path: "/host/kb" }), "Done."];
  const { model, call, send } = await withMounts(t, { "/host/kb": files }, { script });
  assert.deepEqual(await call("vfs.ls", "/host"), [{ name: "kb", type: "dir", description: "All articles" }]);
  assert.equal((await call("vfs.stat", "/host/kb/billing/eu/vat")).doc, "/host/kb/billing/VFS.md");
  assert.equal((await call("vfs.stat", "/host/kb/faq/a")).doc, "/host/kb/VFS.md");
  await send("Hi");
  assert.match(lastUserText(model.requests[0]), /\/host\/kb All articles/);
  assert.doesNotMatch(lastUserText(model.requests[0]), /Invoices/);
  assert.match(toolResults(model.requests[1])[0], /billing\/ - Invoices/);
  assert.doesNotMatch(JSON.stringify(model.requests), /The long body/);
});

test("a handler gets relative paths and a signal, never an unsafe path, and its own tree, grep and stat are used", async (t) => {
  const { page } = await withLinda(t, FORM);
  const [log, results] = await page.evaluate(async () => {
    const seen = [];
    const method =
      (name, result) =>
      (path, ...rest) => {
        seen.push(`${name} ${path} ${rest.at(-1).signal instanceof AbortSignal}`);
        return result;
      };
    linda.mount("/host/m", {
      ls: () => [],
      read: method("read", "text"),
      write: method("write", { saved: 1 }),
      tree: method("tree", { name: "", type: "dir", children: [{ name: "t", type: "file" }] }),
      grep: method("grep", [{ path: "/g", line: 7, text: "hit" }]),
      stat: method("stat", { type: "file", size: 99 }),
    });
    const { vfs } = linda;
    for (const name of ["..%2fadmin", "..\\admin", "a\0"]) await vfs.read(`/host/m/${name}`).catch(() => {});
    await vfs.read("/host/m/x/../a");
    const tree = await vfs.tree("/host/m");
    const stat = await vfs.stat("/host/m/s");
    return [seen, [tree.children[0].name, stat.size, await vfs.grep("q", "/host/m"), await vfs.write("/host/m/w", "")]];
  });
  assert.deepEqual(log, ["read /a true", "tree / true", "stat /s true", "grep / true", "write /w true"]);
  assert.deepEqual(results, ["t", 99, [{ path: "/host/m/g", line: 7, text: "hit" }], { saved: 1 }]);
});

test("searches of an endless mount are bounded, and say where they stopped", async (t) => {
  const { page } = await withLinda(t, FORM);
  const seen = await page.evaluate(async () => {
    let count = 0;
    const ls = () => ++count && ["a", "b", "c"].map((name) => ({ name, type: "dir" }));
    linda.mount("/host/m", { ls, read: () => "" });
    const { vfs } = linda;
    const stops = [(await vfs.grep("x", "/host/m")).stopped, (await vfs.glob("/host/**")).stopped];
    return { stops, tree: JSON.stringify(await vfs.tree("/host/m", 40)), count };
  });
  for (const stopped of seen.stops) assert.match(stopped, /Stopped at \/host\/m\//);
  assert.match(seen.tree, /"stopped"/);
  assert.ok(seen.count < 1_300, `${seen.count} calls`);
});

test("no file holds a key, a header or a webhook's address", async (t) => {
  const hooks = [{ event: "onComplete", url: "/SECRET-hook", headers: { "x-token": "SECRET-header" } }];
  for (const transport of [
    { mode: "browser", provider: "openai", model: "m", apiKey: "SECRET-key", baseUrl: "/SECRET-base" },
    { mode: "proxy", url: "/SECRET-proxy", headers: { authorization: "SECRET-token" } },
  ]) {
    const { call } = await withLinda(t, FORM, { transport, config: { hooks, persona: "Brisk" } });
    assert.deepEqual(await call("vfs.grep", "SECRET", "/"), []);
    assert.equal((await call("vfs.grep", "Brisk", "/"))[0].path, "/config/persona.md");
  }
});
