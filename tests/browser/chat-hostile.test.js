// Text from a model, a page, a file or a config stays text in the chat and the inspector, and causes no request.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing, withLinda } from "../support/browser.js";
import { atRest, attachFile, withChat } from "../support/chat.js";
import { FORM } from "../support/engine.js";

const HTML = '<img src="/leak/1" onerror="window.ran = 1"><a href="/leak/2">x</a><style>@import "/leak/3";</style>';
const MARKDOWN = "![pic](/leak/4) [run](javascript:window.ran=1) [doc](data:text/html,x) [near](/leak/5)";
const asHtml = (text) => text.replaceAll("<", "&lt;").replaceAll('"', "&quot;");

async function assertHarmless({ page, site }, links = []) {
  const hosts = page.locator("linda-chat, linda-inspector");
  assert.equal(await hosts.locator("img, style, script, iframe, [onerror]").count(), 0);
  assert.deepEqual(await hosts.locator("a").evaluateAll((all) => all.map((a) => [a.textContent, a.href])), links);
  await page.waitForLoadState("networkidle");
  assert.deepEqual(
    site.requested.filter((path) => /leak|shown/.test(path)),
    [],
  );
  assert.equal(await page.evaluate(() => window.ran), undefined);
}

test("in a reply, a message and a value; and a link shows where it goes", async (t) => {
  const session = await withChat(t, { script: [] });
  const { site, chat, model } = session;
  const remote = `![pic](${site.url}/leak/6) [x](JaVaScRiPt:window.ran=1)`;
  const reply = `${HTML}\n\n${MARKDOWN} ${remote}\n\n**Bold** [Your bank](${site.url}/shown)\n- End`;
  model.push(testing.fill({ company: HTML }), reply);
  await chat.say(HTML);
  await chat.log.getByText("End", { exact: true }).waitFor();
  assert.deepEqual([await chat.log.getByText(HTML).count(), await chat.log.locator("strong").count()], [3, 1]);
  await assertHarmless(session, [Array(2).fill(`${site.url}/shown`)]);
});

test("in labels, options, a button, a file's name and its lines, and all through the inspector", async (t) => {
  const text = asHtml(`${HTML} ${MARKDOWN}`);
  const form = `<form><label>Email ${text} <input name="email" type="email" required></label>
    <label>Plan ${text} <select name="plan" required><option value=""></option><option>A ${text}<option>Basic<option>Pro</select></label>
    <button>Go ${text}</button></form>`;
  const email = { value: "priya@acme.io", evidence: "/user/files/1/parsed/text.md:3" };
  const script = [testing.fill({ email }), "Basic or Pro?", testing.fill({ plan: `A ${HTML} ${MARKDOWN}` }), "Noted."];
  const session = await withChat(t, { script, config: { ui: { inspector: true } } }, form);
  const { page, chat, call } = session;
  await attachFile(page, `${HTML}.txt`, `Notes\n${HTML}\nEmail: priya@acme.io\n${MARKDOWN}`);
  await chat.button("Send").click();
  await chat.log.getByText(/line 3/).click();
  await chat.log.locator("[part=source] p").getByText(HTML).waitFor();
  await page.locator("[part=replies] button").first().click();
  await chat.log.getByText("Noted.").waitFor();
  const [{ name }] = await call("vfs.ls", "/page/actions");
  await call("vfs.write", `/page/actions/${name}`, { do: "click" });
  await page.locator("[part=pending] dd").getByText(/<img/).waitFor();
  await page.getByRole("button", { name: "Inspector" }).click();
  for (const entry of await page.getByRole("group", { name: "Entries" }).getByRole("button").all()) {
    await entry.dispatchEvent("click");
    assert.equal(await page.locator("linda-inspector img").count(), 0);
  }
  await assertHarmless(session);
});

test("in the config's strings, a question and a veto's reason", async (t) => {
  const strings = Object.fromEntries(
    ["launcher", "privacy", "progress", "placeholder", "drop", "yes"].map((key) => [key, HTML]),
  );
  const notice = { text: HTML, privacyUrl: " java\nscript:window.ran=1" };
  const ui = { title: HTML, greeting: `${HTML} ${MARKDOWN}`, notice, strings };
  const session = await withChat(t, { config: { ui } });
  const { page, chat } = session;
  await page.evaluate((text) => {
    linda.on("onUserMessage", () => ({ veto: true, reason: text }));
    for (const kind of ["question", "status"]) void linda.ask({ kind, text, no: text, review: [[text, text]] });
  }, HTML);
  await chat.say("Hi");
  for (const part of ["error", "pending", "banner"]) await page.locator(`[part=${part}]`).waitFor();
  await atRest(page);
  assert.equal(await page.getByRole("dialog").getByText(HTML).count(), 14);
  await assertHarmless(session);
});

test("settings of the wrong type leave a chat that can say so", async (t) => {
  const ui = {
    title: 7,
    greeting: {},
    notice: 3,
    theme: "a b",
    position: ["x"],
    strings: { progress: 1, reading: null },
  };
  const { page, errors } = await withLinda(t, FORM, { config: { ui } });
  await page.evaluate(() => {
    linda.attach().open();
    linda.send("Hi");
  });
  await page.getByRole("alert").getByText("couldn’t start").waitFor();
  assert.equal((await errors())[0].code, "CONFIG_INVALID");
});
