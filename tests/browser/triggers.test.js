// What opens the chat unasked.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withLinda } from "../support/browser.js";
import { chatOf, FORM, hasFocus, lastUserText, PRIYA } from "../support/engine.js";

const PAGE = `${FORM}<iframe srcdoc="<input>"></iframe><div style="height: 3000px"></div>`;
const isOpen = (page) => page.evaluate(() => linda.state.open);

/** Attaches an instance whose agent `nudge` has `trigger`, given as source, and a trigger that `window.fire` pulls. */
function arm(page, trigger, { transport, fireOnce } = {}) {
  return page.evaluate(`(async () => {
    window.sdk = await import("/linda/index.js");
    window.fired = [];
    window.errors = [];
    await new Promise((armed) => {
      const byHand = (fire) => (armed(window.fire = fire), () => (window.isTornDown = true));
      const nudge = { name: "nudge", persona: "Gentle", greeting: "Stuck?", fireOnce: ${fireOnce}, triggers: [${trigger}] };
      const agents = [nudge, { name: "main" }, { name: "probe", fireOnce: false, triggers: [byHand] }];
      window.linda = new sdk.Linda({ config: { agents }, transport: ${JSON.stringify(transport)} }).attach();
      linda.on("onTriggerFire", ({ trigger }) => void fired.push(trigger.type));
      linda.on("onError", ({ error }) => void errors.push(error.message));
    });
  })()`);
}

const scroll = (page, y) =>
  page.evaluate((top) => {
    scrollTo(0, top);
    return new Promise((done) => addEventListener("scroll", done));
  }, y);
const leave = (page, clientY) => page.dispatchEvent("html", "mouseout", { clientY });
const setHidden = (page, value) =>
  page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
const submit = async (page) => {
  await page.clock.runFor(1_000);
  await page.getByRole("button", { name: "Create account" }).click();
};

/** The builder's call, what falls just short, and what fires it. */
const CASES = [
  ["onExitIntent()", (page) => leave(page, 300), (page) => leave(page, -1)],
  ['onFieldFocus("[name=email]")', (page) => page.focus("[name=company]"), (page) => page.focus("[name=email]")],
  ["onScrollDepth({ percent: 60 })", (page) => scroll(page, 300), (page) => scroll(page, 2_000)],
  ["onValidationError({ count: 2 })", submit, submit],
  ["onPageHide()", (page) => setHidden(page, false), (page) => setHidden(page, true)],
  ["combineTriggers(sdk.onPageHide(), sdk.onExitIntent())", (page) => leave(page, 300), (page) => leave(page, 0)],
  [
    "onHesitation({ waitMs: 600000 })",
    async (page) => {
      await page.clock.fastForward(400_000);
      await page.getByLabel("Company").fill("A");
      await page.clock.fastForward(400_000);
      await page.frameLocator("iframe").locator("input").focus();
      await page.clock.fastForward(700_000);
    },
    async (page) => {
      await page.getByLabel("Company").focus();
      await page.clock.fastForward(600_001);
    },
  ],
];

for (const [builder, fallShort, fire] of CASES) {
  test(`${builder} fires when it should, before the engine is fetched`, async (t) => {
    const { page, site } = await withLinda(t, PAGE);
    if (/Hesitation|Validation/.test(builder)) await page.clock.install();
    await arm(page, `sdk.${builder}`);
    await fallShort(page);
    assert.deepEqual(await page.evaluate(() => fired), []);
    assert.deepEqual(site.requested, ["/", "/linda/index.js", "/linda/triggers.js"]);
    await fire(page);
    await chatOf(page).log.getByText("Stuck?").waitFor();
    assert.equal(await page.evaluate(() => linda.state.agent), "nudge");
  });
}

test("a trigger leaves the focus alone, asks no model until the visitor answers, and fires once in a tab", async (t) => {
  const { page, model } = await withLinda(t, `${PAGE}<div role="combobox" tabindex="0">Plan</div>`, {
    script: ["Ok."],
  });
  const trigger = 'sdk.onFieldFocus("[role=combobox]")';
  await arm(page, trigger, { transport: model.transport });
  assert.equal(await page.evaluate(() => linda.state.agent), "main");
  await page.getByRole("combobox").focus();
  const chat = chatOf(page);
  await chat.log.getByText("Stuck?").waitFor();
  await page.evaluate(() => linda.ready);
  assert.deepEqual([await hasFocus(page.getByRole("combobox")), model.requests.length], [true, 0]);
  await chat.say("Yes");
  await chat.log.getByText("Ok.").waitFor();
  assert.match(model.requests[0].messages[0].content, /Persona:\n- Gentle/);
  assert.match(lastUserText(model.requests[0]), /Stuck\?/);

  await page.reload();
  await arm(page, trigger);
  await page.getByRole("combobox").focus();
  assert.deepEqual(await page.evaluate(() => fired), []);
});

test("with fireOnce false it fires after a reload, and does not repeat its greeting in an open chat", async (t) => {
  const { page } = await withLinda(t, PAGE);
  for (const _ of ["first visit", "reload"]) {
    await page.reload();
    await arm(page, "sdk.onExitIntent()", { fireOnce: false });
    await leave(page, 0);
    await chatOf(page).log.getByText("Stuck?").waitFor();
  }
  await leave(page, 0);
  assert.equal(await page.evaluate(() => linda.state.messages.length), 1);
});

test("a veto keeps the chat shut, there is a default greeting, and destroy() tears a custom trigger down", async (t) => {
  const { page } = await withLinda(t, PAGE);
  await arm(page, "sdk.onPageHide()");
  await page.evaluate(async () => {
    const undo = linda.on("onTriggerFire", () => ({ veto: true }));
    await fire();
    undo();
  });
  assert.equal(await isOpen(page), false);
  await page.evaluate(() => fire());
  await chatOf(page).log.getByText("Need a hand").waitFor();
  await page.evaluate(() => linda.destroy());
  assert.equal(await page.evaluate(() => window.isTornDown), true);
});

test("none fires after the visitor has closed the chat, or the flow is complete", async (t) => {
  const { page } = await withLinda(t, PAGE);
  await arm(page, "sdk.onPageHide()");
  await chatOf(page).open();
  await chatOf(page).button("Close").click();
  await page.evaluate(() => fire());
  assert.equal(await isOpen(page), false);

  await page.reload();
  await arm(page, "sdk.onPageHide()");
  await page.evaluate((email) => linda.send(`I'm Priya Shah from Acme, ${email}`), PRIYA.email);
  assert.equal(await page.evaluate(() => linda.state.status), "complete");
  await page.evaluate(() => fire());
  assert.equal(await isOpen(page), false);
});

test("aria-invalid counts as a complaint, in a form that was rendered anew too", async (t) => {
  const { page } = await withLinda(t, PAGE);
  await arm(page, "sdk.onValidationError({ count: 1 })");
  await page.evaluate(() => document.querySelector("iframe").setAttribute("aria-invalid", "true"));
  assert.equal(await isOpen(page), false);
  await page.evaluate((html) => {
    document.forms[0].outerHTML = html;
    document.forms[0].email.ariaInvalid = "true";
  }, FORM);
  await chatOf(page).log.getByText("Stuck?").waitFor();
});

test("a bad trigger is reported once, and the others are armed", async (t) => {
  const { page } = await withLinda(t, PAGE);
  await arm(page, 'sdk.onFieldFocus("##"), () => { throw new Error("Oops"); }, { type: "exit" }, sdk.onExitIntent()');
  await page.getByLabel("Email").focus();
  const errors = await page.evaluate(() => window.errors);
  assert.equal(errors.length, 3);
  assert.match(errors.join("\n"), /triggers\[0\].*##.*\n.*Oops\n.*type exit/);
  await leave(page, 0);
  assert.equal(await isOpen(page), true);
});
