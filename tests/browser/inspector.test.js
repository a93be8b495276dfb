// `ui.inspector`, as an owner uses it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { testing, withLinda } from "../support/browser.js";
import { assertAccessible, atRest } from "../support/chat.js";
import { calls, FORM, hasFocus, until } from "../support/engine.js";

const { call, fill } = testing;

async function withInspector(t, { config, ...options } = {}, body = FORM) {
  const session = await withLinda(t, body, { ...options, config: { ...config, ui: { inspector: true } } });
  const { page } = session;
  const host = page.locator("linda-inspector");
  const button = (name) => host.getByRole("button", { name, exact: true });
  const entries = host.getByRole("group", { name: "Entries" }).getByRole("button");
  await page.evaluate(() => linda.ready);
  if (!body.includes("linda-inspector")) await button("Inspector").click();
  const exported = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), button("Export").click()]);
    return JSON.parse(await readFile(await download.path(), "utf8"));
  };
  return { ...session, host, button, entries, exported, details: host.getByRole("group", { name: "Details" }) };
}

const ofKind = ({ entries }, wanted) => entries.filter(({ kind }) => kind === wanted);

test("it is not fetched unless the config asks for it", async (t) => {
  const { page, site, send } = await withLinda(t, FORM);
  await send("Hi");
  assert.deepEqual(
    [site.requested.includes("/linda/inspector.js"), await page.locator("linda-inspector").count()],
    [false, 0],
  );
});

test("each request is what the model got, after hooks, with its reply, tokens and time", async (t) => {
  const script = [fill({ fullName: "Priya", email: "nonsense" }), "All set."];
  const { page, model, send, state, host, entries, details, exported } = await withInspector(t, { script });
  await page.evaluate(() => {
    linda.on("beforeTransport", ({ request }) => ({
      mutation: { request: { ...request, system: `${request.system} Arr.` } },
    }));
  });
  await send("I'm Priya");
  const trace = await exported();
  const requests = ofKind(trace, "request");
  const textOf = ({ parts }) => parts.map((part) => part.text ?? part.toolResult?.content ?? "").join("");
  assert.deepEqual(
    requests.map(({ request }) => [request.system, ...request.messages.map(textOf)]),
    model.requests.map(({ messages }) => messages.map(({ content }) => content ?? "")),
  );
  assert.match(requests[0].request.system, /Arr\.$/);
  assert.deepEqual(
    requests.map(({ reply, repeated, status }) => [reply.text, reply.calls.map(({ tool }) => tool), repeated, status]),
    [
      ["", ["write"], 0, "answered"],
      ["All set.", [], 1, "answered"],
    ],
  );
  const { modelMs, ...tokens } = trace.totals;
  assert.deepEqual([tokens, modelMs], [(await state()).usage, requests[0].ms + requests[1].ms]);
  await host.getByText(`2 requests · ${tokens.inputTokens.toLocaleString("en")} in`).waitFor();

  await entries
    .filter({ hasText: /^request/ })
    .first()
    .click();
  await details.getByText(/^System prompt/).click();
  await details.getByText("Arr.").waitFor();
  assert.ok((await details.locator("pre").allTextContents()).includes(model.requests[0].messages[1].content));
  await entries.filter({ hasText: /^tool write/ }).click();
  assert.match(
    await details.getByRole("table", { name: "Receipt" }).innerText(),
    /fullName\s+filled\s+Priya\s+email\s+invalid/,
  );
});

test("it shows each verdict, and pairs each call with its own result", async (t) => {
  const reads = ["/page/title.txt", "/absent", "/config/rules.md"].map((path) => ["read", { path }]);
  const script = [calls(...reads, ["nonesuch", {}]), fill({ fullName: "priya", company: "Acme" }), "Ok."];
  const { page, send, host, entries, exported } = await withInspector(t, { script });
  await page.evaluate(() => {
    linda.on("onToolCall", ({ args }) => args.path.startsWith("/config") && { veto: true, reason: "Not that" });
    linda.on("beforeFieldFill", ({ field }) =>
      field === "company" ? { veto: true, reason: "Ours" } : { mutation: { value: "Priya" } },
    );
  });
  await send("Hi");
  const trace = await exported();
  const tools = ofKind(trace, "tool").map(({ tool, args, result, isError }) => [args.path ?? tool, isError, result]);
  assert.deepEqual(
    tools.map((entry) => entry.slice(0, 2)),
    [
      ["/page/title.txt", false],
      ["/absent", true],
      ["/config/rules.md", true],
      ["nonesuch", true],
      ["/page/form/values.json", false],
    ],
  );
  assert.deepEqual([tools[0][2], /Not that/.test(tools[2][2])], ["Test page", true]);
  const changed = ofKind(trace, "hook").find(({ verdict }) => verdict === "changed");
  assert.deepEqual([changed.before, changed.after], [{ value: "priya" }, { value: "Priya" }]);
  await host.getByLabel("Show").selectOption("Hook verdicts");
  assert.deepEqual(await entries.locator(".gist").allTextContents(), [
    "onToolCall passed",
    "onToolCall passed",
    "onToolCall vetoed: Not that",
    "onToolCall passed",
    "beforeFieldFill changed",
    "beforeFieldFill vetoed: Ours",
  ]);
});

test("a request that fails or is stopped says so, and the export holds no secret", async (t) => {
  const form = FORM.replace("<p><button>", '<label>Password <input name="password" type="password"></label><button>');
  const script = [{ status: 401 }, { text: "Half", fault: "stall" }];
  const { page, send, details, button, entries, exported } = await withInspector(t, { script }, form);
  await page.getByLabel("Password").fill("hunter2-secret");
  await send("My password is hunter2-secret and my card 4242 4242 4242 4242");
  await page.evaluate(() => void linda.send("Again"));
  await details.getByText("Half").waitFor();
  await page.evaluate(() => linda.stop());
  await atRest(page);
  const trace = await exported();
  assert.deepEqual(
    ofKind(trace, "request").map(({ status }) => status),
    ["failed", "stopped"],
  );
  assert.deepEqual(
    ofKind(trace, "error").map(({ code }) => code),
    ["BAD_KEY"],
  );
  assert.doesNotMatch(JSON.stringify(trace), /hunter2|4242 4242/);
  await button("Clear").click();
  assert.equal(await entries.count(), 0);
});

test("act() is traced too, though it is no turn", async (t) => {
  const { call: run, exported } = await withInspector(t, { script: [fill({ company: "Acme" }), "Done."] });
  await run("act", "Set the company to Acme");
  const trace = await exported();
  assert.deepEqual(
    ofKind(trace, "request").map(({ status }) => status),
    ["answered", "answered"],
  );
  assert.deepEqual(
    ofKind(trace, "tool").map(({ tool, isError, result }) => [tool, isError, JSON.parse(result).fields.company.status]),
    [["write", false, "filled"]],
  );
});

test("the files follow the page, show only the agent's paths, and reading them changes nothing", async (t) => {
  const skill = { name: "tax", files: { "SKILL.md": "---\nname: tax\ndescription: Tax\n---\nThe body" } };
  const config = { paths: ["/page", "/host", "/skills"], skills: [skill] };
  const { page, host, button, fill: write, read } = await withInspector(t, { config });
  await page.evaluate(() => {
    window.reads = 0;
    linda.mount("/host/crm", { ls: () => [{ name: "lead.txt", type: "file" }], read: () => `Read ${++reads}` });
  });
  const file = host.getByRole("group", { name: "File" });
  const open = async (...names) => {
    for (const name of names) await host.getByText(name, { exact: true }).click();
  };
  await button("Files").click();
  await open("page/", "form/", "values.json");
  assert.equal(await host.getByText("config/").count(), 0);
  await write({ company: "Acme" });
  await file.getByText("Acme").waitFor();

  await open("host/", "crm/", "lead.txt");
  await file.getByText("Read 1").waitFor();
  await page.evaluate(() =>
    document.forms[0].insertAdjacentHTML("afterbegin", '<label>City <input name="city"></label>'),
  );
  await open("fields/");
  await write({ city: "Paris" });
  await button("city.json").waitFor();
  await open("skills/", "installed/", "tax/");
  await button("SKILL.md").first().click();
  await file.getByText(/activates the skill/).waitFor();
  assert.deepEqual(
    [await page.evaluate(() => reads), JSON.parse(await read("/conversation/state.json")).activeSkills],
    [1, []],
  );
});

test("placed by the owner it is inline, the agent cannot see it, and the next instance takes it over", async (t) => {
  const script = [call("read", { path: "/page/text.md" }), "Marmalade."];
  const body = `${FORM}<linda-inspector></linda-inspector>`;
  const { page, send, read, names, entries, button } = await withInspector(
    t,
    { script, config: { target: { type: "page" } } },
    body,
  );
  await send("Hi");
  await entries.getByText("Marmalade.").waitFor();
  assert.doesNotMatch((await read("/page/text.md")) + (await read("/page/dom.html")), /Marmalade|Export/);
  assert.deepEqual([(await names()).length, await button("Close").count()], [3, 0]);
  await page.evaluate(() => {
    linda.destroy();
    return new sdk.Linda({ config: { ui: { inspector: true }, persist: false } }).send("priya@acme.io");
  });
  await entries.getByText("email", { exact: true }).waitFor();
  assert.deepEqual(
    [await page.locator("linda-inspector").count(), await entries.getByText("Marmalade.").count()],
    [1, 0],
  );
});

for (const colorScheme of ["light", "dark"]) {
  test(`it works by keyboard, and axe finds nothing: ${colorScheme}`, async (t) => {
    const options = { script: [fill({ email: "x" }), "Ok."], context: { colorScheme } };
    const { page, send, host, button, entries, details } = await withInspector(
      t,
      options,
      `<main><h1>Sign up</h1>${FORM}</main>`,
    );
    await send("Hi");
    await entries.getByText("Ok.").waitFor();
    await host.getByRole("group", { name: "Entries" }).press("End");
    await details.getByText("message: linda").waitFor();
    for (let steps = 0; steps < 3; steps++) await page.keyboard.press("ArrowUp");
    await details.getByRole("table").waitFor();
    await assertAccessible(page, "trace");
    await button("Files").press("Enter");
    await button("VFS.md").press("Enter");
    await host.locator("pre:visible").waitFor();
    await assertAccessible(page, "files");
    await page.keyboard.press("Escape");
    await until(() => hasFocus(button("Inspector")));
  });
}
