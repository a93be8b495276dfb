// A server with the file tools is shown as its files. The tests of linda-store run the same mount against the real one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AT, library, startServer, text, tool, withMount } from "./servers.js";

const ANSWERS = {
  read: { content: "Likes tea\n", size: 10 },
  write: { size: 1 },
  append: { appended_bytes: 1 },
  stat: { exists: true, type: "file", size: 10 },
  ls: {
    entries: [
      { name: "old", type: "directory" },
      { name: "notes.md", type: "file" },
    ],
  },
  mkdir: {},
  rm: { deleted: 1 },
  mv: {},
  glob: { files: [] },
  grep: { matches: [{ path: "/notes.md", lineNumber: 1, line: "Likes tea" }] },
};

test("each call of the workspace is one of the server's file tools", async (t) => {
  const contents = library();
  const keys = ["path", "content", "source", "destination", "pattern"];
  const properties = Object.fromEntries(keys.map((key) => [key, { type: "string" }]));
  contents.tools = Object.entries(ANSWERS).map(([name, answer]) => {
    const run = ({ path }) =>
      path === "/absent" ? { ...text("ENOENT: No such file: /absent"), isError: true } : text(JSON.stringify(answer));
    return tool(name, run, { properties, annotations: {} });
  });
  const server = await startServer(t, "stateless", { contents });
  const { vfs, call } = await withMount(t, server.url, { mount: { store: "priya" } });

  assert.deepEqual(await vfs("ls", ""), [
    { name: "old", type: "dir" },
    { name: "notes.md", type: "file" },
  ]);
  assert.equal((await vfs("stat", "/notes.md")).size, 10);
  const { error } = await vfs("read", "/absent");
  assert.deepEqual([error.code, error.message.split("/absent").length], ["ENOENT", 2]);
  assert.ok(error.message.includes(`${AT}/absent`));

  contents.calls.length = 0;
  assert.equal(await vfs("read", "/notes.md"), "Likes tea\n");
  await vfs("write", "/a.md", "x");
  await vfs("write", "/a.md", "y", { mode: "append" });
  await vfs("mkdir", "/d");
  await vfs("mv", "/a.md", `${AT}/d/a.md`);
  await vfs("rm", "/d");
  assert.deepEqual(await call("vfs.grep", "tea", AT), [{ path: `${AT}/notes.md`, line: 1, text: "Likes tea" }]);
  const store = "priya";
  assert.deepEqual(contents.calls, [
    ["read", { path: "/notes.md", store }],
    ["write", { path: "/a.md", content: "x", store }],
    ["append", { path: "/a.md", content: "y", store }],
    ["mkdir", { path: "/d", store }],
    ["mv", { source: "/a.md", destination: "/d/a.md", store }],
    ["rm", { path: "/d", store }],
    ["grep", { pattern: "tea", store }],
  ]);
});
