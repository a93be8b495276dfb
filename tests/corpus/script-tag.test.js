// A saved sign-up form, with nothing added but the script tag and `data-linda`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "../support/browser.js";
import { formNames, labelsIn, savedForm, survey } from "./support.js";

const EXPECTED = { firstName: "Priya", lastName: "Shah", fullName: "Priya Shah", emailAddress: "priya@acme.io" };
const labels = labelsIn(".");

/** Every sign-up page with one form that asks for a name and an email. */
const signUps = formNames().filter(
  (form) =>
    form.includes("signup") &&
    savedForm(form).match(/<form\b/g)?.length === 1 &&
    labels[form]?.includes("emailAddress") &&
    labels[form].some((kind) => /^(first|full)Name$/.test(kind)),
);

for (const form of signUps) {
  test(`one message fills ${form}`, async (t) => {
    const html = `${savedForm(form).replace(/<form\b/, "<form data-linda")}<script src="/linda/linda.js"></script>`;
    const { page } = await visit(t, html);
    await page.evaluate(survey, labels[form]);
    await page.locator("linda-chat [part~=launcher]").click();
    await page.locator("linda-chat textarea").fill("I'm Priya Shah from Acme, priya@acme.io");
    await page.keyboard.press("Enter");
    await page.waitForFunction(() => {
      const { status, messages } = Linda.get("form").state;
      return status === "idle" && messages.length > 1 && messages.at(-1).role === "assistant";
    });
    const held = await page.evaluate(() =>
      controls.filter(({ isVisible }) => isVisible).map(({ kind, element }) => [kind, element.value]),
    );
    const asked = held.filter(([kind]) => kind in EXPECTED);
    assert.ok(asked.length);
    assert.deepEqual(
      asked,
      asked.map(([kind]) => [kind, EXPECTED[kind]]),
    );
  });
}
