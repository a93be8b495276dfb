import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import test from "node:test";
import { weighTheSame } from "../support/chat.js";
import { form, group } from "../support/forms.js";
import { assertAccessible, call, example, fill, withSkill } from "./skill-support.js";

const TITLE = "Do you agree to this?";
const LONG = "We keep your order for as long as the law requires. ".repeat(8).trim();
const TERMS = `<label><input type="checkbox" name="terms" aria-describedby="more"> I agree to the <a href="/terms?v=3">terms</a>. <span>${LONG}</span></label>
  <div id="more"><p>First &lt;b&gt;clause&lt;/b&gt;.</p><p>Account <b data-linda-private>7391</b>.</p></div>`;
const WORDING = `I agree to the terms. ${LONG}\nFirst <b>clause</b>.\nAccount •••.`;
const open = (t, body, options) => withSkill(t, "consent-flow", form(body), options);
const brief = ({ records }) => records.map(({ id, answer, via }) => `${id} ${answer} ${via}`);

test("the whole wording is shown, and a yes is recorded with its hash and time", async (t) => {
  const { page, site, turn, card, button, answer, complete, sent } = await open(t, TERMS, {
    now: "2027-03-10T12:00:00Z",
  });
  await turn("Go on.", call("consent_ask", {}));
  assert.equal(await card(TITLE).getByRole("region").innerText(), WORDING);
  assert.ok(await weighTheSame(card(TITLE)));
  await assertAccessible(page);
  assert.match(await answer(() => button(TITLE, "Yes").press("Enter")), /answered yes/);
  assert.ok(await page.isChecked("[name=terms]"));
  const { records } = await complete();
  const sha256 = createHash("sha256").update(WORDING).digest("hex");
  const links = [{ text: "terms", url: `${site.url}/terms?v=3` }];
  assert.deepEqual(records, [
    { id: "terms", answer: "yes", at: records[0].at, text: WORDING, links, sha256, via: "chat" },
  ]);
  assert.match(records[0].at, /^2027-03-10T12:0/);

  await turn("Show me.", call("read", { path: "/skills/installed/consent-flow/result.json" }));
  assert.doesNotMatch(sent(), /v=3/);

  await page.uncheck("[name=terms]");
  assert.deepEqual(brief(await complete()), ["terms yes chat", "terms no page"]);
});

test("the model can neither tick the box nor write a record", async (t) => {
  const { page, turn, forge, complete, card, state } = await open(t, TERMS);
  assert.equal((await turn("I agree to everything.", fill({ terms: true }))).fields.terms.status, "blocked");
  await card(TITLE).waitFor();
  assert.match(await forge(example("consent-flow")), /own tools/);
  assert.equal(await complete({ "consent-flow": example("consent-flow") }), undefined);
  assert.deepEqual([await page.isChecked("[name=terms]"), (await state()).pending.length], [false, 1]);
});

test("a box that starts ticked is no consent, and a no unticks it", async (t) => {
  const { page, turn, button, answer, complete } = await open(
    t,
    '<label><input type="checkbox" name="news" checked> Send me offers</label>',
  );
  assert.equal(await complete(), undefined);
  await turn("Go on.", call("consent_ask", {}));
  assert.match(await answer(() => button(TITLE, "No").click()), /Do not ask again/);
  assert.deepEqual([await page.isChecked("[name=news]"), brief(await complete())], [false, ["news no chat"]]);
  assert.equal((await turn("More?", call("consent_ask", {}))).status, "done");
});

test("an answer to a wording that has since changed does not count", async (t) => {
  const { page, turn, card, button, answer, complete } = await open(t, TERMS);
  await turn("Go on.", call("consent_ask", {}));
  await page.evaluate(() => document.querySelector("#more").replaceChildren("A new clause."));
  await button(TITLE, "Yes").click();
  await card(TITLE).getByText("The wording has just changed").waitFor();
  assert.equal(await page.isChecked("[name=terms]"), false);
  await answer(() => button(TITLE, "Yes").click());
  assert.match((await complete()).records[0].text, /\nA new clause\.$/);
});

test("a choice, one box of a group and a text of the owner's are each asked in turn", async (t) => {
  const body =
    group("radio", "Consent", ["I agree", "I do not agree"]) + group("checkbox", "Newsletter", ["Post", "Email"]);
  const setUp = () =>
    linda.mount("/host/consents", new sdk.HostMount({ "recording.txt": "This call is recorded.\n" })) && 0;
  const { page, turn, button, answer, complete, formData } = await open(t, body, { setUp });
  const first = await turn("Go on.", call("consent_ask", {}));
  assert.deepEqual(first.unanswered, ["newsletter:post", "newsletter:email", "recording.txt"]);
  await answer(() => button("Your answer, please", "I do not agree").click());
  for (const id of ["newsletter:email", "recording.txt"]) {
    await turn("Next.", call("consent_ask", { id }));
    await answer(() => button(TITLE, "Yes").click());
  }
  assert.deepEqual(await formData(), { consent: "i do not agree", newsletter: "email" });
  await page.check("[value=post]");
  const result = await complete();
  assert.deepEqual(brief(result), [
    "consent no chat",
    "newsletter:email yes chat",
    "recording.txt yes chat",
    "newsletter:post yes page",
  ]);
  assert.deepEqual(
    result.records.map(({ text }) => text),
    ["Consent", "Newsletter\nEmail", "This call is recorded.", "Newsletter\nPost"],
  );
});

test("a card that is answered after a handoff adds to the earlier records", async (t) => {
  const config = { skills: undefined, agents: [{ name: "legal", skills: ["consent-flow"] }, { name: "sales" }] };
  const body = `${TERMS}<label><input type="checkbox" name="news"> Send me offers</label>`;
  const { turn, button, answer, complete } = await open(t, body, { config });
  await turn("Go on.", call("consent_ask", {}));
  await answer(() => button(TITLE, "Yes").click());
  await turn("Next.", call("consent_ask", {}), call("handoff", { agent: "sales", reason: "Prices" }));
  await answer(() => button(TITLE, "No").click());
  assert.deepEqual(brief(await complete()), ["terms yes chat", "news no chat"]);
});
