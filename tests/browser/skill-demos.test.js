// Each demo with no model, as `npm start` serves it. That is also each skill in guided mode.
import assert from "node:assert/strict";
import test from "node:test";
import { visitSite } from "./site-support.js";

async function demo(t, name, context) {
  const { page } = await visitSite(t, `/skills/${name}/`, { context });
  const card = (title) => page.getByRole("group", { name: title, exact: true });
  return {
    page,
    card,
    press: (label) => page.locator(".intro").getByRole("button", { name: label }).first().click(),
    answer: (title, label) => card(title).getByRole("button", { name: label, exact: true }).click(),
    /** Waits for the page to show a result that holds this text. */
    result: async (text) => JSON.parse(await page.locator("#result pre", { hasText: text }).innerText()),
  };
}

test("resume-intake: a CV in plain text fills a row for each job", async (t) => {
  const { page, press, result } = await demo(t, "resume-intake");
  await press("Send a made-up CV");
  await page.getByRole("group", { name: "from your CV" }).waitFor();
  const companies = await page
    .getByLabel("Company", { exact: true })
    .evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(companies, ["Acme", "Globex", "Initech"]);
  assert.equal((await result("Initech")).education[0].area, "Physics");
});

test("kyc-id-check: a file is checked, and an altered one is caught", async (t) => {
  const { page, press, result, card } = await demo(t, "kyc-id-check");
  await press("My name is");
  await card("Check a passport or ID card").waitFor();
  await press("Send a made-up passport");
  assert.equal((await result('"consistent": true')).name, "partial");
  assert.equal(await page.inputValue("#passport"), "L898902C3");
  await press("altered");
  assert.deepEqual((await result('"consistent": false')).badCheckDigits, ["birthDate", "composite"]);
});

test("payment-intake: the card comes when its turn does", async (t) => {
  const { page, press, result, card, answer } = await demo(t, "payment-intake");
  await press("I'm Ada");
  await card("Card details").getByLabel("Card number").fill("4242 4242 4242 4242");
  await card("Card details")
    .getByLabel("Expiry")
    .fill(`12/${new Date().getFullYear() + 1}`);
  await card("Card details").getByLabel("Security code").fill("123");
  await answer("Card details", "Fill in");
  assert.deepEqual(await result("Visa"), { method: "card", brand: "Visa" });
  assert.equal(await page.inputValue("#card"), "4242424242424242");
});

test("signature-capture: a typed signature shows in the form", async (t) => {
  const { page, press, result, card, answer } = await demo(t, "signature-capture");
  await press("I'm Ada");
  await card("Signature").getByRole("textbox").fill("Ada Example");
  await answer("Signature", "Sign");
  assert.match((await result("typed")).signatures[0].statement, /parcel/);
  await page.locator("#preview").waitFor();
});

test("consent-flow: each consent is asked in turn", async (t) => {
  const { press, result, card, answer } = await demo(t, "consent-flow");
  const TITLE = "Do you agree to this?";
  await press("I'm Ada");
  await answer(TITLE, "Yes");
  await card(TITLE).getByText("monthly list").waitFor();
  await answer(TITLE, "No");
  assert.deepEqual(
    (await result('"news"')).records.map(({ id, answer }) => `${id} ${answer}`),
    ["terms yes", "news no"],
  );
});

test("multi-step-wizard: the steps are followed", async (t) => {
  const { press, result } = await demo(t, "multi-step-wizard");
  await press("I'm Ada");
  assert.deepEqual(
    (await result('"current": 2')).steps.map(({ title, visited }) => `${title} ${visited}`),
    ["You true", "Address true", "Box false"],
  );
});

test("calendar-booking: a slot is picked on the visitor's clock", async (t) => {
  const { page, press, result, answer } = await demo(t, "calendar-booking", { timezoneId: "Asia/Tokyo" });
  await press("I'm Ada");
  await answer("Choose a time", "Choose");
  const { local } = await result("Asia/Tokyo");
  assert.equal(local, `${await page.inputValue("#day")}T${await page.inputValue("#time")}+09:00`);
  assert.match(local, /T1[78]:30/);
});

test("address-verify: an address is well-formed, and one with another state's postcode is not", async (t) => {
  const { press, card } = await demo(t, "address-verify");
  await press("TX 78701");
  await card("The address is well-formed").getByText("Nobody has checked that it exists.").waitFor();
  await press("TX 94107");
  await card("Please check the address").getByText("belongs to another region").waitFor();
});
