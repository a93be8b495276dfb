// Several agents, what each may reach, and skills.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing, toolResults, withLinda } from "../support/browser.js";
import { assertValidHistory, calls, FORM, lastUserText, PRIYA, toolNames } from "../support/engine.js";

const { call, fill } = testing;
const handoff = (agent) => call("handoff", { agent, reason: "A billing question" });
const system = ({ messages }) => messages[0].content;
const skillText = (name) => `---\nname: ${name}\ndescription: Checks ${name} numbers\n---\nThe ${name} steps.`;

test("a handoff changes the persona, target and tools, and passes on the chat and the reason but no tool result", async (t) => {
  const billing = { name: "billing", persona: "Exact", tools: ["write"], target: { type: "form", selector: "#pay" } };
  const config = { agents: [{ name: "sales", persona: "Warm", rules: ["Never discount"] }, billing] };
  const script = ["Welcome.", call("read", { path: "/scratchpad/n" }), handoff("billing"), fill({ po: "7" }), "Done."];
  const html = `${FORM}<form id="pay"><label>Order number <input name="po"></label></form>`;
  const { page, model, call: run, send, state } = await withLinda(t, html, { script, config });
  await run("vfs.write", "/scratchpad/n", "tool-result");
  await send("Hello there");
  await send("About my invoice");
  const next = model.requests[3];
  assert.ok(toolNames(model.requests[0]).includes("handoff"));
  assert.deepEqual(toolNames(next), ["write"]);
  assert.match(system(next), /Exact/);
  assert.doesNotMatch(JSON.stringify(next), /Never discount|tool-result|fullName/);
  assert.match(lastUserText(next), /Hello there.*Welcome\..*About my invoice.*A billing question/s);
  assertValidHistory(next);
  assert.equal(await page.getByLabel("Order number").inputValue(), "7");
  const { agent, messages } = await state();
  assert.deepEqual([agent, messages[1].agent, messages.at(-1).agent], ["billing", "sales", "billing"]);
  await run("reset");
  assert.equal((await state()).agent, "sales");
});

test("a handoff to nobody names the agents, and agents that pass the visitor back and forth are stopped", async (t) => {
  const config = { agents: [{ name: "a" }, { name: "b" }] };
  const script = [...["nobody", "b", "a", "b", "a"].map(handoff), "I'll answer."];
  const { model, send } = await withLinda(t, FORM, { script, config });
  assert.deepEqual(await send("Hi"), { text: "I'll answer." });
  assert.match(toolResults(model.requests[1])[0], /one of: b/);
  assert.match(toolResults(model.requests[5])[0], /No more handoffs/);
});

test("an agent reaches only its paths and tools", async (t) => {
  const config = { paths: ["/host/kb"], tools: ["tree", "read", "grep", "write", "complete"] };
  const reply = calls(
    ["read", { path: "/host/kb/a" }],
    ["read", { path: "/host/kb/../kb-private/a" }],
    ["write", { path: "/page/form/values.json", content: PRIYA }],
    ["write", PRIYA],
    ["refund", {}],
    ["grep", { pattern: "text", path: "/" }],
    ["tree", { path: "/", depth: 5 }],
  );
  const { page, model, send, formData } = await withLinda(t, FORM, { script: [reply, "Done."], config });
  await page.evaluate(() => {
    linda.mount("/host/kb", new sdk.InMemoryMount({ a: "open text" }));
    linda.mount("/host/kb-private", new sdk.InMemoryMount({ a: "closed text" }));
    linda.tool("refund", { description: "", handler: () => "Refunded" });
  });
  await send("Hi");
  const [own, sibling, write, pathless, tool, grep, tree] = toolResults(model.requests[1]);
  assert.equal(own, "open text");
  for (const result of [sibling, write, pathless]) assert.match(result, /EACCES/);
  assert.match(tool, /No tool refund/);
  assert.equal(grep, "/host/kb/a:1: open text");
  assert.doesNotMatch(tree + JSON.stringify(model.requests[0].messages.slice(1)), /private|fullName|scratchpad/);
  assert.equal((await formData()).email, "");
});

test("a skill shows its description until it is read, is activated once, and its result is checked", async (t) => {
  const schema = JSON.stringify({ type: "object", required: ["number"] });
  const skills = [{ name: "vat", files: { "SKILL.md": skillText("vat"), "schema.json": schema } }, "/iban/SKILL.md"];
  const read = (name) => ["read", { path: `/skills/installed/${name}/SKILL.md` }];
  const complete = (vat) => call("complete", { summary: "", data: { vat } });
  const script = [
    call("grep", { pattern: "steps", path: "/skills" }),
    calls(read("vat"), read("vat"), read("iban")),
    fill(PRIYA),
    complete({}),
    complete({ number: "DE1" }),
    "Done.",
  ];
  const routes = { "/iban/SKILL.md": `\ufeff${skillText("iban").replaceAll("\n", "\r\n")}` };
  const { page, model, send, state } = await withLinda(t, FORM, { script, config: { skills }, routes });
  await page.evaluate(() => {
    window.activated = [];
    linda.on("onSkillActivate", async ({ skill }) => {
      activated.push(skill);
      await linda.vfs.read(`/skills/installed/${skill}/SKILL.md`);
    });
  });
  await send("Hi");
  assert.match(system(model.requests[0]), /Checks vat numbers.*Checks iban numbers/s);
  assert.doesNotMatch(JSON.stringify(model.requests[1]), /The (vat|iban) steps/);
  assert.match(toolResults(model.requests[2]).join(), /The vat steps.*The iban steps/s);
  assert.deepEqual((await page.evaluate(() => activated)).sort(), ["iban", "vat"]);
  assert.match(toolResults(model.requests[4])[0], /data\.vat\.number is missing/);
  assert.deepEqual((await state()).result.vat, { number: "DE1" });
});

test("a skill that cannot be loaded is named", async (t) => {
  for (const [skill, cause] of [
    ["/absent/SKILL.md", /\/absent\/SKILL\.md.*404/],
    [{ name: "bare", files: { "SKILL.md": "No front matter" } }, /bare.*front matter/],
  ]) {
    const { send } = await withLinda(t, FORM, { config: { skills: [skill] } });
    const { error } = await send("Hi");
    assert.equal(error.code, "SKILL_INVALID");
    assert.match(error.message, cause);
  }
});
