// Widgets that no library made: the owner's drivers, and pages that look like a widget or do not keep a value.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withLinda } from "../support/browser.js";

const STARS = `<form><label>Name <input name="name"></label>
  <p>Rating</p><div class="stars" id="rating">★★★★★<input name="inner"></div></form>
  <script>window.app = { rating: 0 }</script>`;

test("linda.widget makes one field of an element, and its undo takes it away", async (t) => {
  const { page, names, field, fill } = await withLinda(t, STARS);
  await page.evaluate(() => {
    window.unregister = linda.widget({
      match: ".stars",
      read: () => app.rating,
      write: (_, rating) => Object.assign(app, { rating }),
    });
  });
  assert.deepEqual(await names(), ["name", "rating"]);
  const { label, type } = await field("rating");
  assert.deepEqual([label, type], ["Rating", "number"]);
  assert.deepEqual((await fill({ rating: 4 })).fields.rating, { status: "filled", value: "4" });
  assert.equal(await page.evaluate(() => app.rating), 4);
  await page.evaluate(() => unregister());
  assert.deepEqual(await names(), ["name", "inner"]);
});

test("an owner's widget gets the value of the option that was meant, after any wait", async (t) => {
  const { page, fill } = await withLinda(t, STARS);
  await page.evaluate(() => {
    const options = [
      { value: "g", label: "Good" },
      { value: "p", label: "Poor" },
    ];
    linda.widget({
      match: (element) => element.id === "rating",
      read: () => ({ name: "mood", label: "Mood", required: true, value: app.mood ?? "", options }),
      async write(_, mood) {
        await new Promise((resolve) => setTimeout(resolve, 200));
        app.mood = mood;
      },
    });
  });
  const refused = await fill({ mood: "Superb" });
  assert.deepEqual([refused.fields.mood.status, refused.missing], ["rejected", ["mood"]]);
  assert.equal((await fill({ mood: "good" })).fields.mood.status, "filled");
  assert.equal(await page.evaluate(() => app.mood), "g");
});

test("an owner's write that throws is rejected, and one that does nothing has failed", async (t) => {
  const { page, fill } = await withLinda(t, STARS);
  await page.evaluate(() => {
    const write = (_, rating) => {
      if (rating > 5) throw new Error("Give 1 to 5 stars.");
    };
    linda.widget({ match: ".stars", read: () => app.rating, write });
  });
  const { status, message } = (await fill({ rating: 9 })).fields.rating;
  assert.deepEqual([status, message], ["rejected", "Give 1 to 5 stars."]);
  assert.equal((await fill({ rating: 3 })).fields.rating.status, "failed");
});

test("an owner's driver whose read throws is reported once, and the form still fills", async (t) => {
  const { page, fill, errors } = await withLinda(t, STARS);
  await page.evaluate(() => void linda.widget({ match: ".stars", read: () => app.missing.value, write() {} }));
  assert.equal((await fill({ name: "Jo" })).fields.name.status, "filled");
  assert.equal((await errors()).length, 1);
});

test("a list that takes another option than the one pressed is never filled", async (t) => {
  const { fill } = await withLinda(
    t,
    `<form><input name="plan" role="combobox" aria-label="Plan" aria-controls="list" aria-expanded="false">
    <ul id="list" role="listbox" hidden><li role="option">Free</li><li role="option">Pro</li></ul></form>
    <script>
      const box = document.querySelector("input");
      const show = (isOpen) => { list.hidden = !isOpen; box.ariaExpanded = isOpen; };
      box.onclick = () => show(true);
      box.onblur = () => show(false);
      list.onclick = () => { box.value = "Free"; show(false); };
    </script>`,
  );
  assert.equal((await fill({ plan: "Pro" })).fields.plan.status, "failed");
});

test("a transparent input is a field only while its label lies over it", async (t) => {
  const input = (name, left) => `<div style="position: relative; height: 40px">
    <label for="${name}" style="position: absolute; left: ${left}px">${name}</label>
    <input id="${name}" name="${name}" style="opacity: 0"></div>`;
  const { names } = await withLinda(t, `<form>${input("city", 4)}${input("company", -9999)}</form>`);
  assert.deepEqual(await names(), ["city"]);
});

test("a plain box for tags stays a text field", async (t) => {
  const { fill, formData } = await withLinda(
    t,
    `<form><p class="tags"><label>Tags <input name="tags" class="tags"></label></form>`,
  );
  assert.equal((await fill({ tags: "rust, wasm" })).fields.tags.status, "filled");
  assert.deepEqual(await formData(), { tags: "rust, wasm" });
});
