// The visitor types and the page renders anew, at seeded moments, while Linda fills.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withLinda } from "../support/browser.js";

const NAMES = Array.from({ length: 12 }, (_, at) => `f${at}`);
const FORM = `<form>${NAMES.map((name) => `<p><label>Field ${name} <input name="${name}"></label></p>`).join("")}</form>`;

/** Numbers from 0 up to `limit`, the same for each seed. */
function numbers(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}

/** As a framework does: the application holds the values, and any row but the focused one may be built again. */
function renderOften({ rows, waits }) {
  const state = {};
  document.addEventListener("input", ({ target }) => Object.assign(state, { [target.name]: target.value }));
  let next = 0;
  setInterval(() => {
    const row = document.querySelectorAll("p")[rows[next++ % rows.length]];
    if (row.contains(document.activeElement)) return;
    const fresh = row.cloneNode(true);
    const input = fresh.querySelector("input");
    input.value = state[input.name] ?? "";
    row.replaceWith(fresh);
  }, 7);
  linda.on("beforeFieldFill", () => new Promise((resolve) => setTimeout(resolve, waits[next % waits.length])));
}

for (const seed of [1, 2, 3, 4, 5]) {
  test(`nothing that the visitor types is lost, and every receipt is true (seed ${seed})`, async (t) => {
    const random = numbers(seed * 7_919);
    const list = (limit) => Array.from({ length: 50 }, () => random(limit));
    const { page, fill, formData, names } = await withLinda(t, FORM);
    await names();
    await page.evaluate(renderOften, { rows: list(NAMES.length), waits: list(30) });
    const typed = Object.fromEntries([0, 1, 2].map((third) => [NAMES[third * 4 + random(4)], `typed ${random(1e6)}`]));
    const type = async () => {
      for (const [name, text] of Object.entries(typed)) {
        const { x, y } = await page.evaluate(
          (wanted) => document.querySelector(`[name=${wanted}]`).getBoundingClientRect(),
          name,
        );
        await page.mouse.click(x + 5, y + 5);
        await page.keyboard.type(text, { delay: random(15) });
      }
    };
    const [{ fields }] = await Promise.all([
      fill(Object.fromEntries(NAMES.map((name) => [name, `Linda ${name}`]))),
      type(),
    ]);
    const held = await formData();
    for (const name of NAMES) {
      // Where Linda came first, the visitor's words stand beside Linda's.
      if (typed[name]) assert.equal(held[name].replace(`Linda ${name}`, ""), typed[name]);
      else assert.deepEqual([held[name], fields[name].status], [`Linda ${name}`, "filled"], name);
    }
  });
}

test("a visitor who tabs on while the page settles is not pulled back", async (t) => {
  const { page, fill, names } = await withLinda(t, FORM);
  await names();
  await page.getByLabel("Field f0").focus();
  // Linda waits for as long as the form says that it is busy.
  await page.evaluate(() =>
    document.forms[0].f5.addEventListener("change", () => document.forms[0].setAttribute("aria-busy", "true")),
  );
  const filling = fill({ f5: "Linda" });
  await page.locator("form[aria-busy]").waitFor();
  await page.keyboard.press("Tab");
  await page.evaluate(() => document.forms[0].removeAttribute("aria-busy"));
  await filling;
  assert.equal(await page.evaluate(() => document.activeElement.name), "f1");
});
