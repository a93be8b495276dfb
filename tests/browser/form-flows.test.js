// Forms over several steps, routes and frames, and with files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing, toolResults, withLinda } from "../support/browser.js";
import { form, input } from "../support/forms.js";
import { startSite } from "../support/site.js";

const told = (request) => request.messages.findLast(({ role }) => role === "user").content;

test("a wizard's steps need no confirmation, and the result has the values of them all", async (t) => {
  const { send, state } = await withLinda(
    t,
    form(
      `<div id="one">${input("Name")}<button type="button" class="next">Next</button></div><div id="two" hidden>${input("City")}</div>`,
      "one.lastChild.onclick = () => { one.remove(); two.hidden = false; };",
    ),
    {
      config: { policy: { steps: ".next" } },
      script: [
        testing.fill({ name: "Priya" }),
        testing.call("write", { path: "/page/actions/next.json", content: { do: "click" } }),
        testing.fill({ city: "Leeds" }),
        testing.call("complete", { summary: "Done" }),
        "Done",
      ],
    },
  );
  await send("Priya, Leeds");
  const { result, pending } = await state();
  assert.deepEqual([result, pending], [{ name: "Priya", city: "Leeds" }, []]);
});

test("after client-side navigation the model is told of the new form, and fills it", async (t) => {
  const { page, send, model, formData } = await withLinda(t, `<main><form>${input("Name")}</form></main>`, {
    script: ["Hello", testing.fill({ city: "Leeds" }), "Done"],
  });
  await send("Hi");
  await page.evaluate(
    (html) => {
      history.pushState(null, "", "/address");
      document.querySelector("main").innerHTML = html;
    },
    `<form>${input("City")}</form>`,
  );
  await send("Leeds");
  assert.match(told(model.requests[1]), /\/address.*city/s);
  assert.deepEqual(await formData(), { city: "Leeds" });
});

test("what the page does after the receipt reaches the model with the next message", async (t) => {
  const { page, send, model } = await withLinda(t, form(input("Handle") + input("City")), {
    script: [testing.fill({ handle: "priya" }), "Done", "Oh"],
  });
  await send("priya");
  await page.evaluate(() => document.forms[0].handle.setCustomValidity("Taken"));
  await send("And now?");
  assert.match(told(model.requests[2]), /handle.*Taken/);
  assert.doesNotMatch(told(model.requests[2]), /city/);
});

test("a form in a modal dialog is filled from the chat, and the dialog stays open", async (t) => {
  const { page, formData } = await withLinda(t, `<dialog><form>${input("Name")}</form></dialog>`, {
    script: [testing.fill({ name: "Priya" }), "All done"],
  });
  await page.evaluate(() => {
    linda.attach();
    document.querySelector("dialog").showModal();
  });
  await page.locator("linda-chat [part~=launcher]").click();
  await page.locator("linda-chat textarea").fill("Priya");
  await page.keyboard.press("Enter");
  await page.getByText("All done").waitFor();
  assert.deepEqual(await formData(), { name: "Priya" });
  assert.ok(await page.evaluate(() => document.querySelector("dialog").open));
});

async function withHostedField(t, attributes, script) {
  const other = await startSite({ "/": input("Card") });
  t.after(other.close);
  return withLinda(t, form(`<div ${attributes}><iframe title="Card details" src="${other.url}"></iframe></div>`), {
    script,
  });
}
const complete = testing.call("complete", { summary: "Done" });

test("a cross-origin frame is an external field, which complete asks the visitor about", async (t) => {
  const { field, fill, send, state, call } = await withHostedField(t, "", [complete, "Well?", complete, "Done"]);
  const { type, private: isPrivate } = await field("card-details");
  assert.deepEqual([type, isPrivate], ["external", true]);
  assert.equal((await fill({ "card-details": "1" })).fields["card-details"].status, "blocked");
  await send("Finish");
  const { pending, result } = await state();
  assert.deepEqual([pending.map(({ kind }) => kind), result], [["external"], null]);
  await call("confirm", pending[0].id, true);
  assert.deepEqual((await state()).result, {});
});

test("data-linda-filled reports an external field, so the visitor is not asked", async (t) => {
  const { page, send, state, model } = await withHostedField(t, 'data-linda-filled="false"', [
    complete,
    "No",
    complete,
    "Done",
  ]);
  await send("Finish");
  assert.match(toolResults(model.requests[1])[0], /card-details is empty/);
  assert.deepEqual((await state()).pending, []);
  await page.evaluate(() => document.querySelector("div").setAttribute("data-linda-filled", "true"));
  await send("Finish");
  const { pending, result } = await state();
  assert.deepEqual([pending, result], [[], {}]);
});

test("a file is attached once the visitor agrees, and only if the input accepts it", async (t) => {
  const { page, fill, state, call } = await withLinda(
    t,
    form(
      input("CV", 'type=file accept=".txt" onchange="window.heard = files[0]"') +
        input("Scan", 'type=file accept=".pdf"'),
    ),
    { script: ["Thanks"] },
  );
  await page.evaluate(() => linda.send("Here", { files: [new File(["My life"], "cv.txt", { type: "text/plain" })] }));
  const path = `/user/files/${(await call("vfs.ls", "/user/files"))[0].name}`;
  const { fields } = await fill({ cv: path, scan: path });
  assert.deepEqual([fields.cv.status, fields.scan.status], ["pending", "rejected"]);
  assert.equal(await page.evaluate(() => window.heard), undefined);
  await call("confirm", (await state()).pending[0].id, true);
  assert.equal(await page.evaluate(() => heard.text()), "My life");
  assert.equal((await fill({ cv: "/config/persona" })).fields.cv.status, "rejected");
});

test("a disclosure opens without a question", async (t) => {
  const { press, state } = await withLinda(t, form(`<details><summary>More</summary>${input("Extra")}</details>`));
  const { status, appeared } = await press("more");
  assert.deepEqual([status, appeared.map(({ name }) => name), (await state()).pending], ["done", ["extra"], []]);
});
