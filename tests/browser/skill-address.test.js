import assert from "node:assert/strict";
import test from "node:test";
import { form, input, select } from "../support/forms.js";
import { call, example, fill, withSkill } from "./skill-support.js";

const FORM = form(
  input("Street") +
    input("Apartment") +
    input("City") +
    select("State", ["California", "Texas"]) +
    input("ZIP") +
    select("Country", ["Canada", "United States"]),
);
const AUSTIN = "1100 Congress Ave Suite 4 Austin TX 78701";
const open = (t, options, body = FORM) => withSkill(t, "address-verify", body, options);

function withVerifier() {
  window.asked = [];
  const write = (_, body) => {
    asked.push(JSON.parse(body));
    if (body.includes("Broken")) throw new Error("status 502");
    return body.includes("Congress") ? { verified: true } : { verified: false, suggestion: "1100 Congress Ave" };
  };
  linda.mount("/host/address-verifier", { ls: () => [], read() {}, write });
}

test("an address is split into the fields, and without a verifier is only well-formed", async (t) => {
  const { turn, formData, complete, state, forge } = await open(t);
  const outcome = await turn(AUSTIN, call("address_check", { text: AUSTIN }));
  assert.deepEqual([outcome.status, outcome.fields.zip.status], ["well-formed", "filled"]);
  assert.deepEqual(await formData(), {
    street: "1100 Congress Ave",
    apartment: "Suite 4",
    city: "Austin",
    state: "Texas",
    zip: "78701",
    country: "United States",
  });
  assert.equal((await state()).messages.at(-1).fills.length, 6);
  assert.match(await forge(example("address-verify")), /own tools/);
  assert.equal((await complete()).addresses[0].status, "well-formed");
});

test("the outcome is of what the form holds, and the visitor's own value stays", async (t) => {
  const { page, turn } = await open(t);
  await page.fill("[name=zip]", "94107");
  const outcome = await turn(AUSTIN, call("address_check", { text: AUSTIN }));
  assert.deepEqual([outcome.status, outcome.fields.zip.status], ["malformed", "blocked"]);
  assert.equal(outcome.problems[0].message, "Postcodes like 94107 are not in TX, but in CA.");
});

test("only the owner's verifier says verified, and only of the address that it saw", async (t) => {
  const { page, turn, complete } = await open(t, { setUp: withVerifier });
  assert.equal((await turn(AUSTIN, call("address_check", { text: AUSTIN }))).status, "verified");
  assert.equal((await complete()).addresses[0].status, "verified");
  const address = {
    line1: "1100 Congress Ave",
    line2: "Suite 4",
    city: "Austin",
    region: "Texas",
    postcode: "78701",
    country: "US",
  };
  assert.deepEqual(await page.evaluate(() => asked), [address]);

  await turn("Change it.", fill({ street: "1 Nowhere Rd" }));
  const [{ status, suggestion }] = (await complete()).addresses;
  assert.deepEqual([status, suggestion], ["not-found", "1100 Congress Ave"]);
});

test("a verifier that fails is reported, and the address is well-formed", async (t) => {
  const { turn, errors } = await open(t, { setUp: withVerifier });
  const { status, verifier } = await turn("Here.", call("address_check", { text: "1 Broken Rd, Austin, TX 78701" }));
  assert.deepEqual([status, verifier], ["well-formed", "unavailable"]);
  assert.match((await errors()).at(-1).message, /address verifier .* failed: .*status 502/);
});

test("of two addresses, the model must name one", async (t) => {
  const part = (name) =>
    `<fieldset><legend>${name}</legend>${["Address", "City", "Postcode"].map((label) => `<label>${label} <input name="${name}${label}"></label>`).join("")}</fieldset>`;
  const { turn, formData } = await open(t, {}, form(part("shipping") + part("billing")));
  const text = "221B Baker Street, London nw16xe";
  assert.equal(
    (await turn(text, call("address_check", { text }))).message,
    "Name the address field: shippingAddress, billingAddress.",
  );
  await turn("Billing.", call("address_check", { text, field: "billingCity" }));
  assert.deepEqual(Object.values(await formData()), ["", "", "", "221B Baker Street", "London", "NW1 6XE"]);
});
