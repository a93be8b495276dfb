import assert from "node:assert/strict";
import test from "node:test";
import { form, input, select } from "../support/forms.js";
import { page as pageOf } from "../support/site.js";
import { call, withSkill } from "./skill-support.js";

const STEPS = [
  input("Full name", "required") + input("Email", "type=email required"),
  input("Street", "required") + input("Postal code", "required pattern=\\d{5}"),
  select("Plan", ["Free", "Pro"], "required"),
];

/** It builds each step anew, so a step that is left loses its values. */
const WIZARD = form(
  `<ol><li>You</li><li>Address</li><li>Plan</li></ol><div></div>
  <button type="button" id="back" data-linda-step>Back</button><button type="button" id="next" data-linda-step>Next</button><button id="send">Sign up</button>`,
  `let at = 0;
  const show = (to) => {
    at = to;
    form.querySelector("div").innerHTML = ${JSON.stringify(STEPS)}[at];
    form.querySelectorAll("li").forEach((item, index) => (item.ariaCurrent = index === at ? "step" : null));
    [back.hidden, next.hidden, send.hidden] = [at === 0, at === 2, at < 2];
  };
  back.onclick = () => show(at - 1);
  next.onclick = () => form.checkValidity() && show(at + 1);
  show(0);`,
);
const ADA = { full_name: "Ada Example", email: "ada@example.com" };
const open = (t, body = WIZARD, options) => withSkill(t, "multi-step-wizard", body, options);

test("answers given early wait for their step, and it stops at the last without submitting", async (t) => {
  const { turn, formData, state, complete } = await open(t, WIZARD, { config: { policy: { submit: "auto" } } });
  const first = await turn(
    "Ada, zip 10117, Pro.",
    call("wizard_fill", { values: { ...ADA, zip: "10117", plan: "pro" } }),
  );
  assert.deepEqual(
    [first.step, first.of, first.steps, first.missing, first.keptForLater],
    [2, 3, ["You", "Address", "Plan"], ["street"], ["plan"]],
  );
  assert.deepEqual(await formData(), { street: "", postal_code: "10117" });

  const last = await turn("Zeil 5.", call("wizard_fill", { values: { street: "Zeil 5" } }));
  assert.deepEqual([last.step, last.isLast, last.keptForLater, await formData()], [3, true, [], { plan: "Pro" }]);
  assert.deepEqual(
    (await complete()).steps.map(({ visited }) => visited),
    [true, true, true],
  );
  const { "multi-step-wizard": _, ...values } = (await state()).result;
  assert.deepEqual(values, { ...ADA, street: "Zeil 5", postal_code: "10117", plan: "Pro" });
});

test("it does not pass a step that is invalid, and going back brings back what the page lost", async (t) => {
  const { turn, formData } = await open(t);
  const stuck = await turn("All of it.", call("wizard_fill", { values: { ...ADA, street: "Zeil 5", postcode: "12" } }));
  assert.deepEqual([stuck.step, stuck.fields.postal_code.status], [2, "invalid"]);
  assert.equal((await turn("On.", call("wizard_go", { to: 3 }))).step, 2);
  await turn("10117.", call("wizard_fill", { values: { postal_code: "10117" } }));

  assert.equal((await turn("Back to the start.", call("wizard_go", { to: 1 }))).step, 1);
  assert.deepEqual(await formData(), ADA);
  await turn("Other email.", call("wizard_fill", { values: { email: "ada@example.org" }, stay: true }));
  assert.equal((await formData()).email, "ada@example.org");
  await turn("Next.", call("wizard_go", { to: "next" }));
  assert.deepEqual(await formData(), { street: "Zeil 5", postal_code: "10117" });
});

test("a kept answer is filled when the visitor presses Next themselves", async (t) => {
  const { page, turn } = await open(t);
  await turn("Ada, zip 10117.", call("wizard_fill", { values: { ...ADA, zip: "10117" }, stay: true }));
  await page.click("#next");
  await page.waitForFunction(() => document.querySelector("[name=postal_code]").value === "10117");
});

test("an unmarked Next waits for the visitor", async (t) => {
  const { turn, state } = await open(t, WIZARD.replaceAll("data-linda-step", ""));
  const { step, message } = await turn("Ada.", call("wizard_fill", { values: ADA }));
  assert.deepEqual([step, (await state()).pending.map(({ text }) => text)], [1, ['Press "Next"?']]);
  assert.match(message, /asked to confirm/);
});

test("kept answers last to the flow's next page", async (t) => {
  const config = { id: "signup", persist: "session", skills: ["multi-step-wizard"] };
  const routes = { "/two": pageOf(`<h1>Step 2 of 2</h1><form>${STEPS[1]}</form>`) };
  const body = `<h1>Step 1 of 2</h1><form action="/two">${STEPS[0]}<button data-linda-step>Continue</button></form>`;
  const { page, model } = await open(t, body, { config, routes });
  model.push(call("wizard_fill", { values: { ...ADA, zip: "10117" } }), "OK.");
  await page.evaluate(() => void linda.send("Ada, zip 10117.").catch(() => {}));
  await page.waitForURL(/\/two/);
  await page.evaluate(async (options) => new (await import("/linda/index.js")).Linda(options).attach().open(), {
    config,
    transport: model.transport,
  });
  await page.waitForFunction(() => document.querySelector("[name=postal_code]").value === "10117");
});
