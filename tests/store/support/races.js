// Several processes on one tree. `place` is as in behaviour.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { overStdio } from "./store.js";
import { range, until } from "./system.js";

async function servers(t, place, count) {
  const env = await place();
  return Promise.all(range(count).map(() => overStdio(t, env)));
}

/** `ok`, or the error's code. */
const outcome = (call) =>
  call.then(
    () => "ok",
    (error) => error.code,
  );

/** For every back end. */
export function sharedWrites(place, { rounds = 25 } = {}) {
  test("8 processes appending to one file lose nothing", async (t) => {
    const stores = await servers(t, place, 8);
    const linesOf = (writer) => range(rounds).map((n) => `${writer}:${n}`);
    await Promise.all(
      stores.map(async (store, writer) => {
        for (const line of linesOf(writer)) await store.append("/logs/all", `${line}\n`);
      }),
    );
    const lines = (await stores[0].text("/logs/all")).trimEnd().split("\n");
    assert.equal(lines.length, 8 * rounds);
    for (const writer of range(8))
      assert.deepEqual(
        lines.filter((line) => line.startsWith(`${writer}:`)),
        linesOf(writer),
      );
  });

  test("of the writers who name one version, one wins", async (t) => {
    const stores = await servers(t, place, 4);
    let version = "none";
    for (const round of range(rounds)) {
      const write = (store, writer) => outcome(store.write("/f", `${round}:${writer}`, { if_version: version }));
      const outcomes = await Promise.all(stores.map(write));
      assert.deepEqual(outcomes.toSorted(), ["ECONFLICT", "ECONFLICT", "ECONFLICT", "ok"]);
      const now = await stores[0].read("/f", { with_version: true });
      assert.equal(now.content, `${round}:${outcomes.indexOf("ok")}`);
      version = now.version;
    }
  });

  test("a server that is killed while it writes leaves whole records, and all that it acknowledged", async (t) => {
    const env = await place();
    const record = (n) => `${String(n).padEnd(20_000, ".")}\n`;
    for (const round of range(3)) {
      const store = await overStdio(t, env);
      let acknowledged = 0;
      const writes = range(100).map((n) => store.append(`/${round}`, record(n)).then(() => acknowledged++));
      await writes[2 + round];
      process.kill(store.transport.pid, "SIGKILL");
      await Promise.allSettled(writes);
      const content = await (await overStdio(t, env)).text(`/${round}`);
      const count = Math.floor(content.length / record(0).length);
      assert.ok(count >= acknowledged, `${count} records of ${acknowledged}`);
      assert.ok(content === range(count).map(record).join(""));
    }
  });
}

/** For the back ends whose every change is atomic. */
export function atomicChanges(place, { rounds = 60 } = {}) {
  /** `expected` maps the outcomes of the two calls to the files that they leave. Each is what one order would give. */
  const race = (name, { before = [], first, second, expected }) =>
    test(`racing ${name} act as if one ran first`, async (t) => {
      const [a, b] = await servers(t, place, 2);
      for (const round of range(rounds)) {
        const at = (path) => `/${round}${path}`;
        await a.fill(before.map(at));
        const outcomes = (await Promise.all([outcome(first(a, at)), outcome(second(b, at))])).join(" ");
        const files = await a.files(at("/**"));
        const left = files.map((path) => path.slice(at("").length)).join(" ");
        assert.ok(expected[outcomes]?.includes(left), `${outcomes} left "${left}"`);
        for (const path of files)
          for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1))
            assert.equal((await a.stat(path.slice(0, end))).type, "directory", `a parent of ${path}`);
      }
    });

  race("write and mkdir of one path", {
    first: (store, at) => store.write(at("/p"), ""),
    second: (store, at) => store.mkdir(at("/p")),
    expected: { "ok EEXIST": ["/p"], "EISDIR ok": [""] },
  });
  race("writes of a path and beneath it", {
    first: (store, at) => store.write(at("/p"), ""),
    second: (store, at) => store.write(at("/p/q/r"), ""),
    expected: { "ok ENOTDIR": ["/p"], "EISDIR ok": ["/p/q/r"] },
  });
  race("write and rm", {
    before: ["/d/e/old"],
    first: (store, at) => store.write(at("/d/e/new"), ""),
    second: (store, at) => store.rm(at("/d")),
    expected: { "ok ok": ["", "/d/e/new"] },
  });
  race("write and mv", {
    before: ["/d/e/old"],
    first: (store, at) => store.write(at("/d/e/new"), ""),
    second: (store, at) => store.mv(at("/d"), at("/m")),
    expected: { "ok ok": ["/m/e/new /m/e/old", "/d/e/new /m/e/old"] },
  });
  race("crossing moves", {
    before: ["/a/1", "/b/2"],
    first: (store, at) => store.mv(at("/a"), at("/b/a")),
    second: (store, at) => store.mv(at("/b"), at("/a/b")),
    expected: { "ok ok": ["/a/b/2 /a/b/a/1", "/b/a/1 /b/a/b/2"] },
  });
  race("mv into a directory and rm of it", {
    before: ["/a/1", "/b/2"],
    first: (store, at) => store.mv(at("/a"), at("/b/a")),
    second: (store, at) => store.rm(at("/b")),
    expected: { "ok ok": ["", "/b/a/1"] },
  });
  race("moves onto one path", {
    before: ["/a", "/b"],
    first: (store, at) => store.mv(at("/a"), at("/c")),
    second: (store, at) => store.mv(at("/b"), at("/c")),
    expected: { "ok EEXIST": ["/b /c"], "EEXIST ok": ["/a /c"] },
  });

  test("a reader never sees part of a write", async (t) => {
    const [writer, reader] = await servers(t, place, 2);
    const versions = ["a", "b"].map((letter) => letter.repeat(200_000));
    await writer.write("/f", versions[0]);
    let isDone = false;
    const writes = Promise.all(range(rounds).map((n) => writer.write("/f", versions[n % 2])));
    const finished = writes.finally(() => (isDone = true));
    await until(async () => {
      assert.ok(versions.includes(await reader.text("/f")));
      return isDone;
    }, "the writes");
    await finished;
  });
}
