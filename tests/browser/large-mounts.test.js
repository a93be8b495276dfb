// Large results cross into the engine in pieces, and are masked and searched in slices. None of that may show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing, toolResults, withLinda } from "../support/browser.js";
import { FORM } from "../support/engine.js";

const { call } = testing;
/** Where pieces and slices end. */
const EDGE = 100_000;

test("a large value arrives whole: emoji at the edge of a piece, long lists, dates and the order of keys", async (t) => {
  const { page } = await withLinda(t, FORM);
  const [text, data] = await page.evaluate(async (edge) => {
    const text = `x${"😀".repeat(edge)}`;
    const data = {
      z: [],
      rows: Array.from({ length: 1_001 }, (_, id) => ({ id })),
      a: { text, at: new Date(0), no: {} },
    };
    linda.mount("/host/v", new sdk.HostMount({ "a.txt": text, data }));
    const [readText, readData] = await Promise.all(
      ["a.txt", "data.json"].map((name) => linda.vfs.read(`/host/v/${name}`)),
    );
    return [readText === text, JSON.stringify(JSON.parse(readData)) === JSON.stringify(data)];
  }, EDGE);
  assert.deepEqual({ text, data }, { text: true, data: true });
});

test("a secret or a card number at the edge of a slice is still hidden", async (t) => {
  const { page } = await withLinda(t, `${FORM}<input type="password" value="correct horse">`);
  const ends = await page.evaluate(async (edge) => {
    const ends = new Set();
    linda.parser(".own", (file) => file.text());
    for (let shift = 0; shift <= 20; shift += 2) {
      const start = `${"x".repeat(edge - shift)} `;
      const undo = linda.mount("/host/m", { ls: () => [], read: () => `${start}correct\nhorse and on` });
      const path = await linda.addFile(new File([`${start}4242 4242\n4242 4242 and on`], "a.own"));
      for (const file of ["/host/m/a", `${path}/parsed/text.md`])
        ends.add((await linda.vfs.read(file)).slice(start.length));
      undo();
    }
    return [...ends];
  }, EDGE);
  assert.deepEqual(ends, ["••• and on", "[card-1] and on"]);
});

for (const kind of ["InMemoryMount", "HostMount"]) {
  test(`grep numbers the lines of a long file in ${kind}, and finds the last of 10,000 files`, async (t) => {
    const { page } = await withLinda(t, FORM);
    const hits = await page.evaluate(async (kind) => {
      const files = Object.fromEntries(
        Array.from({ length: 10_000 }, (_, at) => [`${at}.txt`, at < 9_999 ? "hay" : "needle"]),
      );
      files["long.txt"] = `${"hay and more hay\n".repeat(30_000)}needle\n`.repeat(2);
      linda.mount("/host/m", new sdk[kind](files));
      return (await linda.vfs.grep("needle", "/host/m")).map(({ path, line }) => `${path}:${line}`);
    }, kind);
    assert.deepEqual(hits, ["/host/m/9999.txt:1", "/host/m/long.txt:30001", "/host/m/long.txt:60002"]);
  });
}

for (const search of ["grep", "tree"]) {
  test(`${search} lets the page's own tasks run, and one of them can stop it`, async (t) => {
    const { page } = await withLinda(t, FORM);
    const { code, calls, later } = await page.evaluate(async (search) => {
      const stop = new AbortController();
      const folders = Array.from({ length: 10_000 }, (_, at) => ({ name: `${at}`, type: "dir" }));
      let calls = 0;
      // It never waits, so only Linda's own pauses let the timer in.
      const ls = () => {
        if (!calls++) setTimeout(() => stop.abort());
        return folders;
      };
      linda.mount("/host/m", { ls, read: () => "" });
      const options = { signal: stop.signal };
      const work = search === "grep" ? linda.vfs.grep("x", "/host/m", options) : linda.vfs.tree("/host/m", 9, options);
      const code = await work.catch((error) => error.code);
      const atStop = calls;
      await linda.vfs.read("/page/form/outline.md");
      return { code, calls: atStop, later: calls - atStop };
    }, search);
    assert.deepEqual([code, later], ["ABORTED", 0]);
    assert.ok(calls < 100, `${calls} calls`);
  });
}

test("the model pages through a large folder", async (t) => {
  const script = [call("ls", { path: "/host/m" }), call("ls", { path: "/host/m", offset: 4_998 }), "Done."];
  const { page, model, send } = await withLinda(t, FORM, { script });
  await page.evaluate(() => {
    const files = Array.from({ length: 5_000 }, (_, at) => ({ name: `f${at}`, type: "file" }));
    linda.mount("/host/m", { ls: (path) => (path === "/" ? files : undefined), read: () => undefined });
  });
  await send("Hi");
  assert.match(toolResults(model.requests[1])[0], /^f0\n.*of 5000\. Go on with offset \d+/s);
  assert.equal(toolResults(model.requests[2])[0], "f4998\nf4999\n");
});

test("a file of an InMemoryMount whose name is no path is named at the first use", async (t) => {
  const session = await withLinda(t, FORM);
  await session.page.evaluate(() => void linda.mount("/host/m", new sdk.InMemoryMount({ "a\\b": "text" })));
  const { error } = await session.call("vfs.ls", "/host/m");
  assert.equal(error.code, "EINVAL");
  assert.match(error.message, /The file "a\\\\b".*backslash/);
});
