import assert from "node:assert/strict";
import { test } from "node:test";
import { startModel, testing } from "../support/browser.js";
import { chatOf } from "../support/engine.js";
import { visitSite } from "./site-support.js";

async function run(page, html, outcome) {
  if (html) await page.fill("#html", html);
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.locator("#outcome").getByText(outcome).waitFor();
}

const undoable = (page, label) => chatOf(page).button(`Undo: ${label}`).waitFor();

test("the first form fills with no model, and the inspector shows the write", async (t) => {
  const { page } = await visitSite(t, "/playground/");
  await page.getByText("Linda sees 6 fields.").waitFor();
  await chatOf(page).say("I'm Ada Lovelace, 4 guests, on the terrace");
  await undoable(page, "Guests");
  assert.equal(await page.locator("#stage").getByLabel("Seating").inputValue(), "Terrace");
  await page.locator("linda-inspector").getByText("values.json").first().waitFor();
});

test("pasted HTML runs nothing, loads nothing and leaves the page as it is", async (t) => {
  // With the page's CSP off, the copying alone must be enough.
  const { page, url, requested } = await visitSite(t, "/playground/", { context: { bypassCSP: true } });
  const html = `<!doctype html><html><head><title>Theirs</title><base href="/leak/"><link rel="stylesheet" href="/leak">
    <meta http-equiv="refresh" content="0;url=/leak"><style>@import "/leak"; * { display: none }</style>
    <script src="/leak"></script></head><body background="/leak" onload="ran = true"><script>ran = true</script>
    <form action="/leak" id="setup" name="querySelector" onsubmit="ran = true" style="background: url(/leak)">
      <img src="/leak" onerror="ran = true"><iframe src="/leak"></iframe><video poster="/leak"></video>
      <svg onload="ran = true"><image href="/leak"/></svg><a href="javascript:ran = true" ping="/leak">Terms</a>
      <linda-chat></linda-chat><table background="/leak"><tr><td>
      <label for="html">Email</label><input id="html" name="attributes" type="email" autofocus onfocus="ran = true"></table>
      <label>City <input name="childNodes" oninput="ran = true"></label>
      <p style="DISPLAY: none !important"><label>Leave empty <input name="trap"></label></p>
      <input type="IMAGE" src="/leak" formaction="/leak" value="Send">
    </form>`;
  await run(page, html, "Linda sees 2 fields. Left out: 8 scripts and resources.");
  await chatOf(page).say("ada@example.com, City: London");
  await undoable(page, "City");
  await page.locator("#stage").getByText("Terms").click();
  await page.locator("#stage").getByRole("button", { name: "Send" }).click();
  const sent = JSON.parse(await page.locator("#sent:visible pre").textContent());
  assert.deepEqual(sent, { attributes: "ada@example.com", childNodes: "London", trap: "" });
  assert.equal(await page.evaluate(() => window.ran), undefined);
  assert.deepEqual(
    requested.filter((address) => address.includes("leak")),
    [],
  );
  assert.equal(page.url(), `${url}/playground/`);
});

test("HTML with no field, or too much of it, gets a reason", async (t) => {
  const { page } = await visitSite(t, "/playground/");
  await run(page, '<div id="root"></div><script src="app.js"></script>', "Linda sees no field.");
  await page.locator("#html").evaluate((box) => {
    box.value = "<p>A line</p>".repeat(80_000);
  });
  await run(page, undefined, "more than a million characters");
});

test("a chosen provider is called from the page, and sees neither its key nor the page's settings", async (t) => {
  const model = await startModel(t, [
    testing.call("read", { path: "/page/dom.html" }),
    testing.fill({ guests: 2 }),
    "Done.",
  ]);
  const { page } = await visitSite(t, "/playground/");
  await page.selectOption("#provider", "openai-compatible");
  await page.fill("#model", "chosen");
  await page.fill("#apiKey", "sk-playground-0001");
  await run(page, undefined, /baseUrl/);
  await page.fill("#baseUrl", model.url);
  await run(page, undefined, "Linda sees 6 fields.");
  await chatOf(page).say("Two of us");
  await page.getByRole("log").getByText("Done.").waitFor();
  assert.equal(await page.locator("#stage").getByLabel("Guests").inputValue(), "2");
  assert.equal(model.requests[0].model, "chosen");
  assert.doesNotMatch(JSON.stringify(model.requests), /sk-playground|API key/);
  await page.selectOption("#provider", "groq");
  assert.equal(await page.inputValue("#apiKey"), "");
});

test("where the site has a model, that is the first choice", async (t) => {
  const { page } = await visitSite(t, "/playground/", { script: [testing.fill({ guests: 3 }), "Done."] });
  await page.getByText("Linda sees 6 fields.").waitFor();
  await chatOf(page).say("Three of us");
  await page.getByRole("log").getByText("Done.").waitFor();
  assert.equal(await page.locator("#stage").getByLabel("Guests").inputValue(), "3");
});
