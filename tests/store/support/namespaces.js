// Sessions and stores, which both databases have. `database()` gives the environment for a new, empty one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fails, overStdio, run } from "./store.js";

export function namespaces(database, asOwner = (env) => env) {
  test("sessions are isolated, and an id resumes one", async (t) => {
    const env = await database();
    const [first, other] = [await overStdio(t, env), await overStdio(t, env)];
    await first.write("/d/mine", "private");
    assert.deepEqual([await other.names("/"), await other.files("**"), await other.lines("private")], [[], [], []]);
    await fails(other.read("/d/mine"), "ENOENT");
    await fails(other.rm("/d"), "ENOENT");
    const [, id] = /VFS_SESSION_ID=(\S+)/.exec(first.log());
    await first.close();
    assert.equal(await (await overStdio(t, { ...env, VFS_SESSION_ID: id })).text("/d/mine"), "private");
  });

  test("a store is shared, is created by its first use, and opens as a session id", async (t) => {
    const env = await database();
    const [a, b] = [await overStdio(t, env), await overStdio(t, env)];
    assert.deepEqual(await a.stores(), { stores: [], count: 0 });
    await a.write("/f", "ours", { store: "team" });
    await a.write("/f", "mine", { store: "" });
    await fails(b.read("/f", { store: "by read" }), "ENOENT");
    await b.glob("*", { store: "by glob" });
    assert.deepEqual([await b.text("/f", { store: "team" }), await a.text("/f")], ["ours", "mine"]);
    assert.deepEqual(await b.lines("ours", { store: "team" }), ["/f:1"]);
    assert.deepEqual(await b.stores(), { stores: ["by glob", "by read", "team"], count: 3 });
    assert.equal(await (await overStdio(t, { ...env, VFS_SESSION_ID: "team" })).text("/f"), "ours");
    for (const store of ["a\0", "a".repeat(3000)]) await fails(a.ls("/", { store }), "EINVAL");
  });

  test("store set to a session's id is EACCES, for every tool", async (t) => {
    const env = await database();
    const [owner, other] = [await overStdio(t, { ...env, VFS_SESSION_ID: "s1" }), await overStdio(t, env)];
    await owner.write("/f", "private");
    const args = { store: "s1", path: "/f", content: "x", source: "/f", destination: "/g", pattern: "." };
    for (const tool of ["read", "write", "append", "stat", "ls", "mkdir", "rm", "mv", "glob", "grep"])
      await fails(other.call(tool, args), "EACCES");
    assert.deepEqual([await owner.names("/"), await owner.text("/f")], [["f"], "private"]);
    assert.deepEqual((await other.stores()).stores, []);
  });

  test("gc deletes idle sessions and no store, and a live session starts again, empty", async (t) => {
    const env = await database();
    const store = await overStdio(t, env);
    await store.write("/old", "x");
    await store.write("/kept", "x", { store: "team" });
    const gc = async (...args) => (await run(["gc", "--older-than", ...args], asOwner(env))).stdout;
    assert.equal(await gc("7d"), "Deleted 0 sessions.\n");
    assert.equal(await gc("0s", "--dry-run"), "Would delete 1 session.\n");
    assert.deepEqual(await store.names("/"), ["old"]);
    assert.equal(await gc("0s"), "Deleted 1 session.\n");
    assert.deepEqual(await store.names("/"), []);
    await gc("0s");
    await store.write("/new/f", "x");
    assert.deepEqual([await store.files("**"), await store.files("**", { store: "team" })], [["/new/f"], ["/kept"]]);
  });

  test("a file stops growing at 64 MiB", async (t) => {
    const store = await overStdio(t, await database());
    const part = " ".repeat(8 * 1024 * 1024);
    for (let n = 0; n < 8; n++) await store.append("/f", part);
    await fails(store.append("/f", "x"), "EFBIG", /67108864/);
    assert.equal((await store.stat("/f")).size, 8 * part.length);
  });
}
