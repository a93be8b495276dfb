// What a mounted server costs the model, and what it may do without the visitor.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing, toolResults, withLinda } from "../support/browser.js";
import { FORM, lastUserText, until } from "../support/engine.js";
import { AT, library, startServer, text, tool, withMount } from "./servers.js";

const { call: callTool } = testing;
const BOOK = callTool("write", { path: `${AT}/tools/book.json`, content: { day: "Friday", seats: 3 } });

test("200 tools add one short line to the first request, and nothing is asked of the server", async (t) => {
  const contents = library();
  contents.pageSize = 50;
  contents.tools = Array.from({ length: 200 }, (_, index) =>
    tool(`tool_${index}`, () => text(`Ran ${index}`), { description: "Does a thing. ".repeat(20) }),
  );
  const server = await startServer(t, "stateless", { contents });
  const plain = await withLinda(t, FORM, { script: ["Hello."] });
  await plain.send("Hi");
  const use = callTool("write", { path: `${AT}/tools/tool_199.json`, content: {} });
  const { send, model, call, list } = await withMount(t, server.url, { script: ["Hello.", use, "Done."] });
  await send("Hi");
  await call("vfs.ls", "/host");
  assert.deepEqual(server.seen, []);

  const size = ({ requests }) => Buffer.byteLength(JSON.stringify(requests[0]).replace(/127\.0\.0\.1:\d+/g, ""));
  const added = size(model) - size(plain.model);
  t.diagnostic(`the mount added ${added} bytes`);
  // The line is plain English, in which a token is at least two bytes.
  assert.ok(added > 0 && added <= 100, `${added} bytes`);

  await send("Run the last one");
  assert.match(toolResults(model.requests[2])[0], /Ran 199/);
  assert.deepEqual(model.requests[2].tools, model.requests[0].tools);
  assert.equal((await list("/tools")).length, 200);
});

test("a tool that is not read-only waits for the visitor, who sees its arguments", async (t) => {
  const server = await startServer(t, "sessions");
  const script = [BOOK, BOOK, "Please confirm.", "It is booked."];
  const { page, send, model } = await withMount(t, server.url, { script });
  await page.evaluate(() => linda.attach().open());
  await send("Book Friday");
  assert.equal(JSON.parse(toolResults(model.requests[1])[0]).status, "pending");
  const card = page.getByRole("group", { name: `Run “Book a demo” on ${new URL(server.url).host}?` });
  await card.waitFor();
  assert.match(await card.innerText(), /day\s+Friday\s+seats\s+3/);
  assert.deepEqual(server.contents.calls, []);

  await card.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByText("It is booked.").waitFor();
  assert.deepEqual(server.contents.calls, [["book", { day: "Friday", seats: 3 }]]);
  assert.match(lastUserText(model.requests[3]), /allowed the call of "book".*Booked for Friday/);
});

test("a call that is declined, reset or unmounted never runs", async (t) => {
  const server = await startServer(t, "stateless");
  const { page, send, call, state, model, run } = await withMount(t, server.url, { script: [BOOK, "Well?", "Fine."] });
  const asked = async () => {
    await until(async () => (await state()).pending.length === 1);
    return (await state()).pending[0].id;
  };
  await send("Book Friday");
  await call("confirm", await asked(), false);
  await until(() => model.requests.length === 3);
  assert.match(lastUserText(model.requests[2]), /declined the call of "book"/);
  await until(async () => (await state()).status === "idle");

  for (const withdraw of [() => linda.reset(), () => unmount()]) {
    await run("book", { day: "Monday" });
    const id = await asked();
    await page.evaluate(withdraw);
    await until(async () => (await state()).pending.length === 0);
    assert.equal(await call("confirm", id, true), false);
  }
  assert.deepEqual(server.contents.calls, []);
});

test("the owner's own call asks too, and its late result is a file that starts no turn", async (t) => {
  const server = await startServer(t, "stateless");
  const { call, state, model, run, vfs } = await withMount(t, server.url, { script: [] });
  assert.equal((await run("book", { day: "x".repeat(20_001) })).error.code, "EFBIG");
  await run("book", { day: "Monday" });
  await until(async () => (await state()).pending.length === 1);
  assert.equal(await call("confirm", (await state()).pending[0].id, true), true);
  assert.equal(await vfs("read", "/results/1/text.md"), "Booked for Monday");
  assert.deepEqual(model.requests, []);
  await call("reset");
  assert.equal((await vfs("read", "/results/1/text.md")).error.code, "ENOENT");
});

test("allow lets a tool run at once, from config.mounts too", async (t) => {
  const server = await startServer(t, "stateless");
  const config = { mounts: [{ path: AT, type: "mcp", url: server.url, allow: ["book"], description: "Our diary" }] };
  const { send, model } = await withLinda(t, FORM, { config, script: ["Hello.", BOOK, "Booked."] });
  await send("Hi");
  assert.match(lastUserText(model.requests[0]), /\/host\/kb Our diary/);
  assert.deepEqual(server.seen, []);
  await send("Book Friday");
  assert.match(toolResults(model.requests[2])[0], /Booked for Friday/);
});
