// One behaviour suite for every mount. A mount gets the cases that fit what it can do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withLinda } from "../support/browser.js";
import { FORM, projectFile } from "../support/engine.js";
import { serveFolder } from "../support/folder-server.js";

const SKILL = { name: "vat", files: { "SKILL.md": "---\nname: vat\ndescription: Checks VAT\n---\nThe body." } };
const routes = {
  "/crm.js": projectFile("tests/fixtures/crm-mount.js"),
  "/map.js": projectFile("tests/fixtures/map-mount.js"),
};
const AT = "/host/it";

const PAGES = { "faq.md": "Ask away\n", "plans/pro é.json": '{"seats": 25}\n' };
const overHttp = (more) => async (t) => ({ type: "http", url: (await serveFolder(t, PAGES)).url, ...more });

/** No test can drive the browser's own dialog, so it gives a folder of the private file system: a real handle too. */
async function pickFolder() {
  window.showDirectoryPicker = () => navigator.storage.getDirectory();
  const question = () => linda.state.pending.find(({ kind }) => kind === "question");
  const asked = new Promise((resolve) => linda.subscribe(() => question() && resolve(question())));
  await linda.vfs.read("/host/it/open.json");
  await linda.confirm((await asked).id, true);
}

/** `make` and `prepare` run in the page. `spec` is for `config.mounts`. With neither, the mount is a default one. */
const MOUNTS = [
  ...["/page", "/conversation", "/user", "/skills", "/config", "/tools"].map((path) => ({ name: path, path })),
  { name: "/host", path: "/host" },
  { name: "/scratchpad", path: "/scratchpad", isWritable: true },
  { name: "/conversation/memory", path: "/conversation/memory", isWritable: true },
  ...["Page", "Conversation", "User", "Skills", "Config"].map((kind) => ({
    name: `${kind}Mount`,
    make: `new sdk.${kind}Mount()`,
  })),
  { name: "InMemoryMount", make: "new sdk.InMemoryMount()", isWritable: true },
  { name: "HostMount of a value", make: 'new sdk.HostMount({ plan: { tier: "pro" }, "faq.md": "Ask away" })' },
  { name: "HostMount of a getter", make: "new sdk.HostMount(async () => [{ seats: 25 }])" },
  { name: "a writable handler", make: 'new (await import("/map.js")).MapMount()', isWritable: true },
  { name: "a class with only ls and read", make: 'new (await import("/crm.js")).CrmMount()' },
  { name: "json", spec: () => ({ type: "json", data: { plan: { tier: "pro" } }, description: "Our plans" }) },
  { name: "http", spec: overHttp() },
  { name: "http with a list of files", spec: overHttp({ files: Object.keys(PAGES) }) },
  { name: "http, writable", spec: overHttp({ writable: true }), isWritable: true },
  {
    name: "storage",
    spec: () => ({ type: "storage", keys: ["a/b"] }),
    prepare: () => localStorage.setItem("a/b", "Kept"),
  },
  { name: "opfs", spec: () => ({ type: "opfs" }), isWritable: true },
  { name: "directory", spec: () => ({ type: "directory", writable: true }), prepare: pickFolder, isWritable: true },
];

const flatten = (node, path) =>
  node.children.flatMap((child) =>
    child.type === "dir" ? flatten(child, `${path}/${child.name}`) : [`${path}/${child.name}`],
  );

/** Each case gets `vfs`, whose calls give the error's code where they fail. */
const FOR_ALL = {
  async "ls, tree, glob and stat agree"({ vfs, path, files }) {
    assert.deepEqual(flatten(await vfs.tree(path, 9), path), files);
    assert.deepEqual(await vfs.glob(`${path}/**`), files);
    assert.equal((await vfs.stat(path)).type, "dir");
    for (const file of files) {
      const { type, size } = await vfs.stat(file);
      assert.deepEqual([type, size], ["file", Buffer.byteLength(await vfs.read(file))], file);
    }
  },
  async "read takes a window of lines"({ vfs, files }) {
    for (const file of files) {
      const lines = (await vfs.read(file)).split(/(?<=\n)/);
      assert.equal(await vfs.read(file, { offset: 1, limit: 2 }), lines.slice(1, 3).join(""), file);
      assert.equal(await vfs.read(file, { offset: 9_999 }), "");
    }
  },
  async "grep finds what read gives"({ vfs, path, files }) {
    for (const file of files) {
      const lines = (await vfs.read(file)).split("\n");
      const index = lines.findIndex((line) => /\w{3}/.test(line));
      if (index < 0) continue;
      const hits = await vfs.grep(/\w{3,}/.exec(lines[index])[0], path);
      assert.equal(hits.find((hit) => hit.path === file)?.line, index + 1, file);
    }
    assert.deepEqual(await vfs.grep("nowhere at all", path), []);
  },
  async "paths are normalised, and unsafe ones refused"({ vfs, path, files }) {
    assert.deepEqual(await vfs.ls(`${path}//x/../.`), await vfs.ls(path));
    assert.equal(await vfs.read(files[0].slice(1)), await vfs.read(files[0]));
    for (const name of ["a\\b", "a\nb", "%2e%2e/a", "a%2Fb"]) assert.equal(await vfs.read(`${path}/${name}`), "EINVAL");
  },
  async "failures have their codes"({ vfs, path, files }) {
    for (const op of ["ls", "read", "stat", "tree"]) assert.equal(await vfs[op](`${path}/absent`), "ENOENT", op);
    for (const file of files) {
      assert.equal(await vfs.ls(file), "ENOTDIR", file);
      assert.equal(await vfs.read(`${file}/..`), "EISDIR", file);
    }
  },
};

const FOR_READ_ONLY = {
  async "nothing can be changed"({ vfs, path, files }) {
    const file = files.at(-1);
    for (const [op, ...args] of [
      ["write", `${path}/new`, "x"],
      ["mkdir", `${path}/new`],
      ["rm", file],
      ["mv", file, `${file}2`],
    ])
      assert.equal(await vfs[op](...args), "EROFS", op);
  },
};

const FOR_WRITABLE = {
  async "write replaces, appends and makes parents"({ vfs, path }) {
    await vfs.write(`${path}/a/b/é.txt`, "old");
    await vfs.write(`${path}/a/b/é.txt`, "😀\n");
    await vfs.write(`${path}/a/b/é.txt`, { n: 1 }, { mode: "append" });
    assert.equal(await vfs.read(`${path}/a/b/é.txt`), '😀\n{"n":1}');
    assert.equal(await vfs.write(`${path}/a`, "x"), "EISDIR");
    assert.equal(await vfs.write(`${path}/big`, "x".repeat(1_000_001)), "EFBIG");
  },
  async "mkdir, mv and rm"({ vfs, path }) {
    await vfs.mkdir(`${path}/empty`);
    assert.deepEqual(await vfs.ls(`${path}/empty`), []);
    await vfs.write(`${path}/from/f`, "x");
    assert.equal(await vfs.mkdir(`${path}/from/f`), "EEXIST");
    assert.equal(await vfs.mv(`${path}/from`, `${path}/empty`), "EEXIST");
    await vfs.mv(`${path}/from`, `${path}/to`);
    assert.deepEqual([await vfs.read(`${path}/to/f`), await vfs.ls(`${path}/from`)], ["x", "ENOENT"]);
    await vfs.rm(`${path}/to`);
    assert.deepEqual([await vfs.read(`${path}/to/f`), await vfs.rm(`${path}/to`)], ["ENOENT", "ENOENT"]);
    assert.equal(await vfs.rm(path), "EINVAL");
  },
};

for (const { name, path = AT, make, spec, prepare, isWritable } of MOUNTS) {
  test(name, async (t) => {
    const mounts = spec ? [{ path, ...(await spec(t)) }] : [];
    const { page, call } = await withLinda(t, FORM, { routes, config: { persona: "Brisk", skills: [SKILL], mounts } });
    const run = async (op, args) => {
      const result = await call(`vfs.${op}`, ...args);
      return result?.error?.code ?? result;
    };
    const vfs = new Proxy(
      {},
      {
        get:
          (_, op) =>
          (...args) =>
            run(op, args),
      },
    );
    await page.evaluate(`(async () => {
      if (${!spec}) linda.mount("${AT}", ${make ?? 'new sdk.HostMount({ site: "Acme" })'});
      await linda.send("Hello", { files: [new File(["one\\ntwo\\n"], "cv.txt")] });
    })()`);
    if (prepare) await page.evaluate(prepare);
    if (isWritable) await vfs.write(`${path}/notes/seed.txt`, "one\ntwo\nthree\nfour\n");
    const walk = async (folder) => {
      const below = ({ name, type }) => (type === "dir" ? walk(`${folder}/${name}`) : `${folder}/${name}`);
      return (await Promise.all((await vfs.ls(folder)).map(below))).flat();
    };
    const files = await walk(path);
    assert.ok(files.length > 0);
    for (const [title, check] of Object.entries({ ...FOR_ALL, ...(isWritable ? FOR_WRITABLE : FOR_READ_ONLY) }))
      await t.test(title, () => check({ vfs, path, files }));
  });
}
