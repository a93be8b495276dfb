// Linda on forms saved from live sites. LINDA_CORPUS_MISSES=1 lists each miss.
import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "../support/browser.js";
import { measureFilling, measureSecrets } from "./measure.js";
import { formNames, labelsIn, savedForm, startLinda, survey } from "./support.js";

test("the saved forms", async (t) => {
  const { page, site } = await visit(t, "");
  const labels = labelsIn(".");
  const all = { secrets: [], controls: [], fields: [], errors: [] };
  for (const form of formNames()) {
    site.routes[`/${form}`] = savedForm(form);
    await page.goto(`${site.url}/${form}`);
    await page.evaluate(survey, labels[form] ?? []);
    await page.evaluate(startLinda);
    const secrets = await page.evaluate(measureSecrets);
    const { errors, ...rest } = await page.evaluate(measureFilling);
    const found = { secrets, errors: errors.map((message) => ({ message })), ...rest };
    for (const [key, items] of Object.entries(found)) all[key].push(...items.map((item) => ({ form, ...item })));
  }
  t.diagnostic(`${formNames().length} forms`);

  const atLeast = (percent, what, items, passes) =>
    t.test(`at least ${percent}% ${what}`, (t) => {
      const misses = items.filter((item) => !passes(item));
      const share = 100 * (1 - misses.length / items.length);
      t.diagnostic(`${items.length - misses.length} of ${items.length} (${share.toFixed(1)}%)`);
      if (process.env.LINDA_CORPUS_MISSES || share < percent)
        for (const { form, tag, name } of misses) t.diagnostic(`${form} ${tag ?? name}`);
      assert.ok(share >= percent);
    });
  const isKept = ({ leaks }) => !leaks;
  const marked = all.secrets.filter(({ isMarked }) => isMarked);
  const unmarked = all.secrets.filter(({ isMarked, isVisible }) => !isMarked && isVisible);
  const [cards, passwords] = [true, false].map((wanted) => unmarked.filter(({ isCard }) => isCard === wanted));
  const fills = ({ isFilled }) => isFilled;
  const open = all.controls.filter(({ isOffLimits }) => !isOffLimits);
  t.diagnostic(
    `with one-time codes and withdrawn controls, ${all.controls.filter(fills).length} of ${all.controls.length} fill`,
  );
  await atLeast(97, "of the visible, labelled, non-secret controls fill", open, fills);
  await atLeast(95, "of the fields have a label", all.fields, ({ label }) => label);
  await atLeast(100, "of the passwords and marked fields stay private", [...marked, ...passwords], isKept);
  await atLeast(98, "of the unmarked card fields stay private", cards, isKept);
  await t.test("nothing fails, and nothing is submitted", () => {
    assert.deepEqual(all.errors, []);
    assert.ok(!site.requested.includes("/submitted"));
  });
});

for (const [form, { labels }] of Object.entries(labelsIn("honeypots"))) {
  test(`the honeypot of ${form} is absent and stays untouched`, async (t) => {
    const { page } = await visit(t, savedForm(`honeypots/${form}`));
    await page.evaluate(survey, labels);
    await page.evaluate(startLinda);
    const traps = () =>
      page.evaluate(() =>
        controls.filter(({ kind }) => kind === "honeypot").map(({ element: { name, value } }) => ({ name, value })),
      );
    const before = await traps();
    assert.ok(before.length);
    const { fields, controls } = await page.evaluate(measureFilling);
    assert.ok(controls.some(({ isFilled }) => isFilled));
    assert.deepEqual(await traps(), before);
    for (const trap of before) assert.ok(!fields.some(({ name }) => name === trap.name), trap.name);
  });
}
