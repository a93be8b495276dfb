import assert from "node:assert/strict";
import test from "node:test";
import { form, input, select } from "../support/forms.js";
import { startSite } from "../support/site.js";
import { assertAccessible, call, example, withSkill } from "./skill-support.js";

const TITLE = "Card details";
const now = "2027-03-10T12:00:00Z";
const CARD =
  input("Card number", "required") + input("Expiry", 'placeholder="MM/YY"') + input("CVC") + input("Name on card");
const open = (t, body, options) => withSkill(t, "payment-intake", body, { now, ...options });

async function type(card, entries) {
  for (const [label, value] of Object.entries(entries)) await card.getByLabel(label).fill(value);
}

test("the card's entries reach the page, and no model, hook or state", async (t) => {
  const setUp = () => {
    window.heard = [];
    for (const event of ["beforeFieldFill", "afterFieldFill", "onStateChange", "onComplete", "onToolCall"])
      linda.on(event, (payload) => void heard.push(JSON.stringify(payload)));
  };
  const { page, turn, card, answer, complete, formData, sent, forge } = await open(t, form(CARD), { setUp });
  assert.equal((await turn("I want to pay.", call("payment_collect", {}))).status, "pending");
  await type(card(TITLE), {
    "Card number": "3782 822463 10005",
    Expiry: "3/2029",
    "Security code": "7391",
    Holder: "Ada Example",
  });
  await card(TITLE).getByText("American Express").waitFor();
  assert.match(await answer(() => page.keyboard.press("Enter")), /passed the checks/);
  assert.deepEqual(await formData(), {
    card_number: "378282246310005",
    expiry: "03/29",
    cvc: "7391",
    name_on_card: "Ada Example",
  });

  await turn(
    "What is in it?",
    call("read", { path: "/page/form/values.json" }),
    call("read", { path: "/page/form/outline.md" }),
  );
  assert.match(await forge(example("payment-intake")), /EACCES|own tools/);
  assert.deepEqual(await complete(), { method: "card", brand: "American Express" });
  const hooks = await page.evaluate(() => heard.join());
  for (const seen of [sent(), hooks]) assert.doesNotMatch(seen, /822463|(?<!Tokens":)\b(10005|7391)\b|03\/29/);
});

test("a mistake is shown in the card, and nothing is written", async (t) => {
  const { page, turn, card, button, formData, model, answer } = await open(t, form(CARD));
  await turn("Pay.", call("payment_collect", {}));
  await type(card(TITLE), { "Card number": "4242 4242 4242 4241", Expiry: "02/27", "Security code": "12" });
  await button(TITLE, "Fill in").click();
  await card(TITLE).getByText("A digit is mistyped.").waitFor();
  assert.deepEqual(await card(TITLE).getByRole("alert").allInnerTexts(), [
    "Card number: A digit is mistyped.",
    "Expiry (MM/YY): The card has expired.",
    "Security code: It is too short or too long.",
    "Holder’s name: Please fill this in.",
  ]);
  await assertAccessible(page);
  assert.deepEqual([Object.values(await formData()).join(""), model.requests.length], ["", 2]);

  // A second call leaves what has been typed.
  await turn("Wait.", call("payment_collect", {}));
  assert.equal(await card(TITLE).getByLabel("Expiry").inputValue(), "02/27");
  assert.match(await answer(() => button(TITLE, "Not now").click()), /closed the payment card/);
});

test("lists for the month and year are filled, and the page's own complaint is shown", async (t) => {
  const months = Array.from({ length: 12 }, (_, at) => `${at + 1}`.padStart(2, "0"));
  const body =
    input("Card number") +
    select("Month", months, "autocomplete=cc-exp-month") +
    select("Year", ["2027", "2028"], "autocomplete=cc-exp-year");
  const script = `$("card_number").oninput = ({ target }) => target.setCustomValidity(target.value[0] === "4" ? "" : "Visa only.");`;
  const { turn, card, button, answer, formData, field } = await open(t, form(body, script));
  await turn("Pay.", call("payment_collect", {}));
  await type(card(TITLE), { "Card number": "5555555555554444", Expiry: "0728" });
  await button(TITLE, "Fill in").click();
  await card(TITLE).getByText("Card number: Visa only.").waitFor();
  await type(card(TITLE), { "Card number": "4242424242424242" });
  await answer(() => button(TITLE, "Fill in").click());
  assert.deepEqual(await formData(), { card_number: "4242424242424242", month: "07", year: "2028" });
  assert.equal((await field("month")).value, undefined);
});

test("an IBAN is checked, and stays out of the model's sight", async (t) => {
  const { turn, card, button, answer, formData, sent, complete } = await open(
    t,
    form(input("Card number") + input("IBAN")),
  );
  assert.equal((await turn("Pay.", call("payment_collect", {}))).message, "Name the payment method: card, iban.");
  await turn("By bank.", call("payment_collect", { method: "iban" }));
  await type(card("Bank account"), { IBAN: "de89 3704 0044 0532 0130 00" });
  await answer(() => button("Bank account", "Fill in").click());
  assert.equal((await formData()).iban, "DE89370400440532013000");
  assert.deepEqual(await complete(), { method: "iban", country: "DE" });
  assert.doesNotMatch(sent(), /0532 ?0130/);
});

test("a provider's frame is left to the visitor", async (t) => {
  const provider = await startSite({ "/": "<input>" });
  t.after(() => provider.close());
  const { turn, state } = await open(
    t,
    form(`<iframe title="Secure card payment input" src="${provider.url}"></iframe>`),
  );
  assert.equal((await turn("Pay.", call("payment_collect", {}))).status, "hosted");
  assert.deepEqual((await state()).pending, []);
});
