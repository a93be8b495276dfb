// An owner's skills: their folders, their tools and their results.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing, toolResults, withLinda } from "../support/browser.js";
import { calls, FORM, PRIYA, toolNames } from "../support/engine.js";

const { call } = testing;
const text = (name, more = "") =>
  `---\nname: ${name}\ndescription: Checks ${name} numbers\n${more}---\nSee [the rules](references/rules.md).`;
const SCHEMA = JSON.stringify({ type: "object", properties: { valid: { type: "boolean" } }, required: ["valid"] });
const RESULT = "/skills/installed/vat/result.json";

test("a skill by URL brings its schema and the files that it links to, and a missing one is named", async (t) => {
  const routes = {
    "/vat/SKILL.md": text("vat"),
    "/vat/schema.json": SCHEMA,
    "/vat/references/rules.md": "Nine digits.",
  };
  const config = { skills: ["/vat/SKILL.md?v=2"] };
  const good = await withLinda(t, FORM, { routes, config });
  assert.equal(await good.read("/skills/installed/vat/references/rules.md"), "Nine digits.");
  assert.match(
    (await good.call("vfs.write", RESULT, { valid: "yes" })).error.message,
    /result\.valid must be of type boolean/,
  );
  const bad = await withLinda(t, FORM, { routes: { "/vat/SKILL.md": text("vat") }, config });
  const { error } = await bad.call("vfs.ls", "/");
  assert.equal(error.code, "SKILL_INVALID");
  assert.match(error.message, /\/vat\/SKILL\.md.*references\/rules\.md: status 404/);
});

test("a skill's tool is only for its agent and activates it, and no model can give a result that is the code's", async (t) => {
  const files = { "SKILL.md": text("vat", "metadata:\n  result-by: code\n"), "schema.json": SCHEMA };
  const config = { agents: [{ name: "tax", skills: [{ name: "vat", files }] }, { name: "other" }] };
  const script = [
    call("check_vat"),
    call("check_vat"),
    calls(
      ["write", { path: RESULT, content: { valid: true } }],
      ["read", { path: RESULT }],
      ["grep", { pattern: "false", path: "/skills" }],
    ),
    call("handoff", { agent: "other", reason: "Done" }),
    call("complete", { summary: "ok", data: { vat: { valid: true } } }),
    "Done.",
  ];
  const { page, model, send, fill, state } = await withLinda(t, FORM, { script, config });
  await page.evaluate((path) => {
    window.runs = 0;
    let asked = 0;
    linda.on("onSkillActivate", () => ({ veto: ++asked === 1, reason: "Not yet" }));
    const handler = () => ++runs && linda.vfs.write(path, { valid: false });
    linda.tool("check_vat", { description: "Checks", skill: "vat", handler });
  }, RESULT);
  await fill(PRIYA);
  await send("Check it");
  assert.match(toolResults(model.requests[1])[0], /Not yet/);
  assert.equal(await page.evaluate(() => runs), 1);
  assert.match(toolResults(model.requests[3]).join("\n"), /own tools.*site alone.*No match/s);
  assert.deepEqual(
    [0, 4].map((at) => toolNames(model.requests[at]).includes("check_vat")),
    [true, false],
  );
  assert.deepEqual((await state()).result.vat, { valid: false });
});
