// At each limit of docs/limits.md all works, and past it comes a refusal or a cut. Those on messages, files, turns and
// hooks are tested with their own subjects.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing, toolResults, withLinda } from "../support/browser.js";
import { assertValidHistory, calls, FORM } from "../support/engine.js";
import { form, input } from "../support/forms.js";

const { call } = testing;

/** What `make` gives for each number from 1 to `count`. */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
const nested = (levels) => `${'{"a":'.repeat(levels)}1${"}".repeat(levels)}`;

function assertRefused({ error }, code, words) {
  assert.equal(error?.code, code);
  assert.match(error.message, words);
}

test("a value of config.limits that is out of range is named, with the bound", async (t) => {
  const { send } = await withLinda(t, FORM, { config: { limits: { steps: 1_001, callMs: 0 } } });
  assertRefused(await send("Hi"), "CONFIG_INVALID", /limits\.steps must be at most 1000.*callMs must be at least 1/);
});

test("a message is measured in characters, and one that is too long reaches no model", async (t) => {
  const { send, model } = await withLinda(t, FORM, { script: ["Fine."] });
  assertRefused(await send("x".repeat(20_001)), "MESSAGE_TOO_LONG", /20000 characters/);
  assert.equal(model.requests.length, 0);
  assert.deepEqual(await send("😀".repeat(20_000)), { text: "Fine." });
});

test("the 65th call of a reply is answered, and not run", async (t) => {
  const script = [calls(...times(65, () => ["count", {}])), "Done."];
  const { page, model, send } = await withLinda(t, FORM, { script });
  await page.evaluate(() => {
    window.runs = 0;
    linda.tool("count", { description: "", handler: () => ++window.runs });
  });
  await send("Hi");
  assert.equal(await page.evaluate(() => runs), 64);
  assert.match(toolResults(model.requests[1])[64], /Not run.*64 calls/);
  assertValidHistory(model.requests[1]);
});

test("data that is nested too deeply fails that call alone", async (t) => {
  const script = [call("own", nested(48)), call("own", nested(49)), "Done."];
  const session = await withLinda(t, FORM, { script });
  const { page, model } = session;
  await page.evaluate(() => void linda.tool("own", { description: "", handler: () => "Ran" }));
  assert.deepEqual(await session.send("Hi"), { text: "Done." });
  assert.equal(toolResults(model.requests[1])[0], "Ran");
  assert.match(toolResults(model.requests[2])[0], /Not run.*nested too deeply/);

  await page.evaluate((text) => void linda.mount("/host/deep", new sdk.HostMount(JSON.parse(text))), nested(200));
  assertRefused(await session.read("/host/deep/a.json"), "EIO", /nested too deeply/);
  assertRefused(await session.call("vfs.write", "/page/form/values.json", nested(200)), "EINVAL", /JSON object/);
});

test("a form of 2,001 fields says that it is too large and is never complete, and a write takes 2,000 values", async (t) => {
  const fields = times(2_001, (number) => input(`F${number}`));
  const script = [call("complete", { summary: "All" }), "Sorry."];
  const { fill, formData, read, send, model, state } = await withLinda(t, form(fields.join("")), { script });
  const receipt = await fill({ f2000: "Last", f2001: "Past" });
  assert.deepEqual([receipt.fields.f2000.status, receipt.fields.f2001.status], ["filled", "rejected"]);
  await send("Finish");
  for (const text of [
    receipt.fields.f2001.message,
    await read("/page/form/outline.md"),
    ...toolResults(model.requests[1]),
  ])
    assert.match(text, /more fields than Linda takes/);
  assert.equal((await state()).result, null);
  assertRefused(await fill(Object.fromEntries(times(2_001, (number) => [`f${number}`, "x"]))), "EFBIG", /2000 fields/);
  assert.deepEqual(Object.values(await formData()).filter(Boolean), ["Last"]);
});

test("the 301st button cannot be pressed unless it submits, and the outline and the refusal say so", async (t) => {
  const buttons = times(301, (number) => `<button type="button">Row ${number}</button>`);
  const { press, read } = await withLinda(t, form(`${buttons.join("")}<button id="send">Send</button>`));
  assert.equal((await press("row-300")).status, "pending");
  assertRefused(await press("row-301"), "ENOENT", /No such action.*more buttons than Linda takes/);
  assert.match(
    await read("/page/form/outline.md"),
    /- send "Send".*(\n.*){13}\n- row-14 .*\n- and 286 more: ls \/page\/actions\nThe page has more buttons/,
  );
});

test("a page with exactly 300 buttons gets no notice", async (t) => {
  const buttons = times(300, (number) => `<button type="button">Row ${number}</button>`);
  const { read } = await withLinda(t, form(buttons.join("")));
  assert.match(await read("/page/form/outline.md"), /and 285 more: ls \/page\/actions$/);
});

test("a long label and name are cut, and two such names stay apart", async (t) => {
  const control = (end) => `<p><label>${"word ".repeat(100)}<input name="${"n".repeat(80)}${end}"></label></p>`;
  const { names, field, fill, formData } = await withLinda(t, form(control("a") + control("b")));
  const [first, second] = await names();
  assert.equal(first, "n".repeat(80));
  assert.match((await field(first)).label, /^.{300}…$/);
  await fill({ [first]: "A", [second]: "B" });
  assert.deepEqual(Object.values(await formData()), ["A", "B"]);
});

test("at most 20 questions wait, and no consent is given for one that does not", async (t) => {
  const boxes = times(21, (number) => input(`C${number}`, 'type="checkbox" data-linda-consent'));
  const { fill, state, formData } = await withLinda(t, form(boxes.join("")));
  const { fields } = await fill(Object.fromEntries(times(21, (number) => [`c${number}`, true])));
  const pending = Object.keys(fields).filter((name) => fields[name].status === "pending");
  assert.deepEqual(
    pending,
    times(20, (number) => `c${number}`),
  );
  assert.deepEqual(
    (await state()).pending.map(({ field }) => field),
    pending,
  );
  assert.match(fields.c21.message, /Too many questions wait/);
  assert.deepEqual(await formData(), {});
});

test("the text of a page that is too long says that it goes on", async (t) => {
  const { read } = await withLinda(t, `${FORM}${"<br>".repeat(100_000)}<p>The end</p>`);
  assert.match(await read("/page/text.md"), /too long to be read to its end\.\]$/);
});

test("an instruction is as long as a message at most", async (t) => {
  const session = await withLinda(t, FORM, { script: [] });
  assertRefused(await session.call("act", "x".repeat(20_001)), "MESSAGE_TOO_LONG", /20000 characters/);
});

test("a path or pattern past its limit is refused with that limit", async (t) => {
  const session = await withLinda(t, FORM);
  const { read } = session;
  assert.equal((await read(`/${"a".repeat(4_095)}`)).error.code, "ENOENT");
  assertRefused(await read(`/${"a".repeat(4_096)}`), "EINVAL", /4096 characters/);
  assert.equal((await read("/a".repeat(50))).error.code, "ENOENT");
  assertRefused(await read("/a".repeat(51)), "EINVAL", /50 segments/);
  assertRefused(await session.call("vfs.grep", "a".repeat(501), "/page"), "EINVAL", /500 characters/);
  assertRefused(await session.call("vfs.grep", "(a{1000}){1000}", "/page"), "EINVAL", /size limit/);
  assertRefused(await session.call("vfs.glob", "a".repeat(501)), "EINVAL", /500 characters/);
  assertRefused(await session.call("vfs.glob", "{a,b}".repeat(9)), "EINVAL", /256 alternatives/);
});

test("a mount in memory refuses the file that does not fit, and has room again after rm", async (t) => {
  const { page } = await withLinda(t, FORM);
  const outcomes = await page.evaluate(async () => {
    linda.mount("/host/m", new sdk.InMemoryMount());
    const write = (name) => linda.vfs.write(`/host/m/${name}`, "x".repeat(999_000));
    for (let number = 0; number < 32; number++) await write(number);
    const oneMore = () => write("more").catch(({ message }) => message);
    const full = await oneMore();
    await linda.vfs.rm("/host/m/0");
    return [full, await oneMore()];
  });
  assert.match(outcomes[0], /EFBIG.*32000000 bytes/);
  assert.equal(outcomes[1], null);
});

test("grep, glob and tree give what fits, and say where they stopped", async (t) => {
  const { page } = await withLinda(t, FORM);
  const { hits, paths, tree } = await page.evaluate(async () => {
    const entries = Array.from({ length: 2_005 }, (_, index) => ({ name: `f${index}`, type: "file" }));
    linda.mount("/host/m", { ls: (path) => (path === "/" ? entries : undefined), read: () => "x\n".repeat(101) });
    const sized = (found) => [found.length, found.stopped];
    const { children, stopped } = await linda.vfs.tree("/host/m");
    return {
      hits: sized(await linda.vfs.grep("x", "/host/m/f0")),
      paths: sized(await linda.vfs.glob("/host/m/*")),
      tree: [children.length, stopped],
    };
  });
  assert.deepEqual([hits[0], paths[0], tree[0]], [100, 1_000, 2_000]);
  assert.match(hits[1], /Stopped at \/host\/m\/f0:101/);
  assert.match(paths[1], /Stopped at \/host\/m\/f/);
  assert.match(tree[1], /5 more entries/);
});

test("a skill's file that is too large is named, and its 21st link is not loaded", async (t) => {
  const head = "---\nname: vat\ndescription: Checks a VAT number\n---\n";
  const routes = {
    "/large/SKILL.md": head.padEnd(200_001, "x"),
    "/linked/SKILL.md": head + times(21, (number) => `[More](${number}.md)`).join("\n"),
    ...Object.fromEntries(times(21, (number) => [`/linked/${number}.md`, "More"])),
  };
  const large = await withLinda(t, FORM, { routes, config: { skills: ["/large/SKILL.md"] } });
  assertRefused(await large.send("Hi"), "SKILL_INVALID", /\/large\/SKILL\.md.*200000 bytes/);
  const { read } = await withLinda(t, FORM, { routes, config: { skills: ["/linked/SKILL.md"] } });
  assert.equal(await read("/skills/installed/vat/20.md"), "More");
  assertRefused(await read("/skills/installed/vat/21.md"), "ENOENT", /21\.md/);
});

test("a calendar with too many slots fails its tool, and the owner hears", async (t) => {
  const options = { config: { skills: ["calendar-booking"] }, script: [call("calendar_slots", {}), "Sorry."] };
  const { page, send, errors } = await withLinda(t, FORM, options);
  await page.evaluate(() => {
    linda.mount("/host/calendar", new sdk.HostMount({ slots: Array(2_001).fill("2099-03-15T09:30") }));
  });
  await send("Hi");
  assertRefused({ error: (await errors())[0] }, "TOOL_FAILED", /more than 2000 slots/);
});
