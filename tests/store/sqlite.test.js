// The embedded database, and what does not depend on the back end.
import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { behaviour } from "./support/behaviour.js";
import { namespaces } from "./support/namespaces.js";
import { atomicChanges, sharedWrites } from "./support/races.js";
import { fails, overStdio, refusal, run, sqliteEnv } from "./support/store.js";
import { newFolder, range } from "./support/system.js";

describe("SQLite", () => {
  const place = () => ({ ...sqliteEnv(), VFS_SESSION_ID: "shared" });
  behaviour(place);
  sharedWrites(place);
  atomicChanges(place);
  namespaces(sqliteEnv);

  test("with no settings it keeps a private file in the data folder, and says where", async (t) => {
    const HOME = newFolder();
    const store = await overStdio(t, { HOME, DATABASE_URL: "" });
    await store.write("/f", "kept", { store: "notes" });
    const file = join(HOME, ".local/share/linda-store/store.db");
    assert.ok(store.log().includes(file), store.log());
    assert.equal(statSync(file).mode & 0o777, 0o600);
    await store.close();
    assert.equal(await (await overStdio(t, { HOME })).text("/f", { store: "notes" }), "kept");
  });

  test("a file that is no database is named, with the setting", async () => {
    const file = join(newFolder(), "notes.txt");
    writeFileSync(file, "Not a database. ".repeat(100));
    assert.match(await refusal([], { DATABASE_URL: `sqlite:${file}` }), /notes\.txt.*not a database.*DATABASE_URL/);
  });
});

describe("the protocol", () => {
  test("lists the 11 tools, with their arguments and annotations", async (t) => {
    const { tools } = await (await overStdio(t, sqliteEnv())).client.listTools();
    const outline = ({ name, inputSchema, annotations = {} }) =>
      `${name}(${inputSchema.required ?? ""}) ${Object.keys(annotations)}`.trim();
    assert.deepEqual(tools.map(outline), [
      "read(path) readOnlyHint",
      "write(path,content) idempotentHint",
      "append(path,content)",
      "stat(path) readOnlyHint",
      "ls(path) readOnlyHint",
      "mkdir(path) idempotentHint",
      "rm(path) destructiveHint",
      "mv(source,destination)",
      "glob(pattern) readOnlyHint",
      "grep(pattern) readOnlyHint",
      "stores() readOnlyHint",
    ]);
    const withoutStore = tools.filter(({ inputSchema }) => !inputSchema.properties.store);
    assert.deepEqual(withoutStore.map(outline), ["stores() readOnlyHint"]);
  });

  test("speaks the stateless protocol of 2026 too", async (t) => {
    const store = await overStdio(t, sqliteEnv(), { versionNegotiation: { mode: "auto" } });
    assert.equal(store.client.getNegotiatedProtocolVersion(), "2026-07-28");
    await store.write("/f", "x");
    assert.equal(await store.text("/f"), "x");
  });

  test("a wrong argument or tool is an error result, and an unknown argument is ignored", async (t) => {
    const store = await overStdio(t, sqliteEnv());
    await fails(store.call("read"), "EINVAL", /path is missing/);
    await fails(store.write("/f", { a: 1 }), "EINVAL", /content must be a string/);
    await fails(store.ls("/", { store: 7 }), "EINVAL", /store must be a string/);
    await fails(store.ls("/", { limit: 0 }), "EINVAL", /limit/);
    await fails(store.glob("*", { cursor: "elsewhere" }), "EINVAL", /next_cursor/);
    await fails(store.call("chmod", {}), "EINVAL", /no tool "chmod".*read, write/);
    assert.deepEqual(await store.ls("/", { colour: "red", store: null, limit: "5" }), { entries: [] });
  });

  test("half of a surrogate pair is kept as U+FFFD", async (t) => {
    const store = await overStdio(t, sqliteEnv());
    await store.write("/f", `${"😀".slice(0, 1)} 😀 \\ud83d ${"😀".slice(1)}`);
    assert.equal(await store.text("/f"), "\ufffd 😀 \\ud83d \ufffd");
  });

  test("grep stops at 50,000 lines or 4 MiB, and says so", async (t) => {
    const store = await overStdio(t, sqliteEnv());
    await store.fill({ "/many": "a\n".repeat(50_001), "/wide": `${"b".repeat(1_500_000)}\n`.repeat(3) });
    for (const [pattern, count] of [
      ["a", 50_000],
      ["b", 2],
    ]) {
      const first = await store.grep(pattern);
      assert.deepEqual([first.count, first.truncated], [count, true]);
      const rest = await store.grep(pattern, { cursor: first.next_cursor });
      assert.deepEqual([rest.count, rest.matches[0].lineNumber, rest.truncated], [1, count + 1, undefined]);
    }
  });

  test("a pattern that would backtrack for ever is refused, or needs no backtracking", async (t) => {
    const store = await overStdio(t, sqliteEnv());
    await store.write("/f", `${"a".repeat(60)}!`);
    assert.deepEqual(await store.lines("^(a+)+$"), []);
    await fails(store.grep("^(a|aa)+\\1(?!a)$"), "EINVAL", /backtracks/);
  });

  test("answers all that was piped in before it exits, and prints nothing else", async () => {
    const clientInfo = { name: "shell", version: "1" };
    const call = (id, name, args) => ({ id, method: "tools/call", params: { name, arguments: args } });
    const messages = [
      { id: "first", method: "initialize", params: { protocolVersion: "2024-11-05", capabilities: {}, clientInfo } },
      { method: "notifications/initialized" },
      ...range(50).map((id) => call(id, "append", { path: "/f", content: "x" })),
      call("last", "read", { path: "/f" }),
    ].map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
    const { code, stdout } = await run([], { ...sqliteEnv(), VFS_LOG: "debug" }, `${messages.join("\r\n")}\n`);
    const answers = stdout.trimEnd().split("\n").map(JSON.parse);
    assert.deepEqual([code, answers.length], [0, 52]);
    assert.equal(JSON.parse(answers.find(({ id }) => id === "last").result.content[0].text).size, 50);
  });
});

describe("the command line", () => {
  test("a wrong flag or setting is named", async () => {
    for (const [args, env, message] of [
      [["--htp"], {}, /--htp.*--help/],
      [["--http", "everywhere"], {}, /127\.0\.0\.1:8787/],
      [["--allow-origin", "https://shop.example"], {}, /with --http/],
      [["gc"], {}, /--older-than/],
      [["gc", "--older-than", "7"], {}, /such as 7d/],
      [["token", "--namespace", "a"], {}, /VFS_JWT_SECRET/],
      [[], { VFS_STORAGE_BACKEND: "redis" }, /VFS_STORAGE_BACKEND/],
      [[], { VFS_POOL_SIZE: "0" }, /VFS_POOL_SIZE/],
      [[], { DATABASE_URL: "mysql://127.0.0.1/x" }, /DATABASE_URL is not a connection URL/],
    ])
      assert.match(await refusal(args, env), message);
  });

  test("--help, --version and an empty input all end well", async () => {
    assert.match((await run(["gc", "--help"])).stdout, /^ {2}linda-store gc --older-than/m);
    assert.match((await run(["--version"])).stdout, /^linda-store \d/);
    assert.equal((await run([], sqliteEnv())).code, 0);
  });
});
