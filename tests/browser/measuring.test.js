// The DOM events with which an owner measures what Linda earns, and the holdout.
import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "../support/browser.js";
import { chatOf, contactForm, INTRODUCTION, PRIYA } from "../support/engine.js";
import { page as pageOf } from "../support/site.js";

const LISTEN = `<script>
  window.heard = [];
  for (const name of ["shown", "open", "fill", "submit"])
    document.addEventListener("linda:" + name, ({ target, detail }) => heard.push({ name, at: target.id, ...detail }));
</script><script src="/linda/linda.js"></script>`;

const start = (t, config, head = "") =>
  visit(t, pageOf(contactForm('data-linda data-linda-config="/config.json"'), { head: head + LISTEN }), {
    routes: { "/config.json": JSON.stringify(config) },
  });
const shown = (page) => page.waitForFunction(() => heard.length);
const heard = (page) => page.evaluate(() => heard);

async function submitByHand(page) {
  await page.getByLabel("Full name").fill(PRIYA.fullName);
  await page.getByLabel("Email").fill(PRIYA.email);
  await page.getByRole("button", { name: "Create account" }).click();
}

test("a form that is filled by hand is measured without the engine", async (t) => {
  const { page, site } = await start(t, {});
  await shown(page);
  await submitByHand(page);
  const events = await heard(page);
  const detail = { at: "contact", conversationId: events[0].conversationId, variant: "linda", assisted: false };
  assert.match(detail.conversationId, /^[0-9a-f]{32}$/);
  assert.deepEqual(
    events,
    ["shown", "submit"].map((name) => ({ name, ...detail })),
  );
  assert.deepEqual(site.requested, ["/", "/linda/linda.js", "/config.json"]);
});

test("a form that Linda helps with is marked assisted, holds no value, and keeps its id over a reload", async (t) => {
  const { page } = await start(t, {});
  await chatOf(page).open();
  await page.evaluate((text) => Linda.get("form").send(text), INTRODUCTION);
  await page.getByRole("button", { name: "Create account" }).click();
  const events = await heard(page);
  assert.deepEqual(
    events.map(({ name, assisted }) => `${name} ${assisted}`),
    ["shown false", "open false", "fill true", "fill true", "fill true", "submit true"],
  );
  assert.doesNotMatch(JSON.stringify(events), /Priya|acme/i);
  await page.reload();
  await shown(page);
  assert.deepEqual((await heard(page))[0], { ...events[0], assisted: true });
});

test("a submit that Linda stops is not counted", async (t) => {
  const { page } = await start(t, {});
  await shown(page);
  await page.evaluate(async (values) => {
    const form = document.querySelector("form");
    form.email.addEventListener("change", () => form.requestSubmit());
    await Linda.get(form).vfs.write("/page/form/values.json", values);
  }, PRIYA);
  assert.equal(await page.evaluate(() => Linda.get("form").state.pending[0].kind), "submit");
  assert.deepEqual(
    (await heard(page)).filter(({ name }) => name === "submit"),
    [],
  );
});

test("a tab that is held out gets no launcher, trigger or chat, keeps the events, and stays held out", async (t) => {
  const config = { holdout: 0.5, triggers: [{ type: "fieldFocus", selector: "input" }] };
  // The first draw is low, and any later one would be high.
  const { page, site } = await start(
    t,
    config,
    "<script>Math.random = () => (sessionStorage.length ? 0.9 : 0.4)</script>",
  );
  await shown(page);
  await page.reload();
  await shown(page);
  await submitByHand(page);
  assert.equal(await page.evaluate(() => Linda.get("form").open()), false);
  assert.equal(await page.locator("linda-chat").count(), 0);
  assert.deepEqual(
    (await heard(page)).map(({ name, variant }) => `${name} ${variant}`),
    ["shown holdout", "submit holdout"],
  );
  assert.ok(!site.requested.includes("/linda/triggers.js"));
});

test("a tab whose draw is above the holdout gets Linda", async (t) => {
  const { page } = await start(t, { holdout: 0.5 }, "<script>Math.random = () => 0.6</script>");
  await chatOf(page).open();
  assert.equal((await heard(page))[0].variant, "linda");
});
