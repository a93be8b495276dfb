import assert from "node:assert/strict";
import test from "node:test";
import { form, input } from "../support/forms.js";
import { assertAccessible, call, example, fill, withSkill } from "./skill-support.js";

// The specimens of ICAO Doc 9303. They expire on 15 April 2012.
const PASSPORT = "P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<\nL898902C36UTO7408122F1204159ZE184226B<<<<<10";
const ID_CARD = "I<UTOD231458907<<<<<<<<<<<<<<<\n7408122F1204159UTO<<<<<<<<<<<6\nERIKSSON<<ANNA<MARIA<<<<<<<<<<";
const TITLE = "Check a passport or ID card";
const FORM = input("Full name") + input("Date of birth", "type=date") + input("Document number");
const NAMED = fill({ full_name: "Anna Maria Eriksson" });
const NOW = "2011-06-01T12:00:00Z";
const open = (t, body = FORM, now = NOW) => withSkill(t, "kyc-id-check", form(body), { now });

test("lines in a message are checked, fill the form, and are said to prove no identity", async (t) => {
  const { page, turn, card, formData, complete } = await open(t);
  const outcome = await turn(`I'm Anna Maria Eriksson:\n${PASSPORT}`, NAMED, call("id_check", {}));
  assert.deepEqual(
    [outcome.consistent, outcome.format, outcome.age, outcome.name, outcome.source],
    [true, "TD3", 36, "match", "message"],
  );
  assert.match(outcome.notice, /does not prove identity/);
  assert.match(
    await card("The document’s lines are consistent").innerText(),
    /April 15, 2012.*consistency, not identity/s,
  );
  await assertAccessible(page);
  assert.deepEqual(await formData(), {
    full_name: "Anna Maria Eriksson",
    date_of_birth: "1974-08-12",
    document_number: "L898902C3",
  });
  assert.equal((await complete()).consistent, true);
});

test("lines in a file are found, and an expired document is not consistent", async (t) => {
  const { page, model, complete } = await open(t, FORM, "2012-04-17T12:00:00Z");
  model.push(NAMED, call("id_check", {}), "OK.");
  await page.evaluate(
    (text) => linda.send("My card.", { files: [new File([`IDENTITY CARD\n${text}\n`], "card.txt")] }),
    ID_CARD,
  );
  const { problems, format, source } = await complete();
  assert.deepEqual([problems, format, source], [["expired"], "TD1", "file"]);
});

test("lines typed in the card never reach the model, and a slip is caught there", async (t) => {
  const { page, turn, card, button, answer, sent, formData } = await open(
    t,
    input("Full name") + input("Passport number", "data-linda-private"),
  );
  assert.equal((await turn("Anna Maria Eriksson.", NAMED, call("id_check", {}))).status, "pending");
  await card(TITLE).getByRole("textbox").fill(PASSPORT.replace("7408", "7409"));
  await button(TITLE, "Check").click();
  await card(TITLE).getByText("A check digit is wrong").waitFor();
  await assertAccessible(page);
  await card(TITLE).getByRole("textbox").fill(PASSPORT.toLowerCase());
  assert.match(await answer(() => button(TITLE, "Check").click()), /"consistent":true/);
  assert.equal((await formData()).passport_number, "L898902C3");
  assert.doesNotMatch(sent(), /L898902|ZE184226/i);
});

test("the model cannot give the lines or the outcome, or keep a match while it changes the name", async (t) => {
  const { turn, forge, complete, answer, button, card } = await open(t);
  assert.equal((await turn("See my photo.", NAMED, call("id_check", { transcript: PASSPORT }))).status, "pending");
  assert.match(await forge(example("kyc-id-check")), /own tools/);
  assert.equal(await complete(), undefined);

  await card(TITLE).getByText("The assistant wrote these lines").waitFor();
  await answer(() => button(TITLE, "Check").click());
  const rename = { name: "write", args: { path: "/page/form/values.json", content: { full_name: "Eve Other" } } };
  await turn("Finish.", { calls: [rename, { name: "complete", args: { summary: "Done" } }] });
  await card("Something does not fit").getByText("The form has another name.").waitFor();
  const { problems, source } = await complete();
  assert.deepEqual([problems, source], [["name-mismatch"], "transcribed"]);
});

test("after a page load, the outcome stands only while the form says what was compared", async (t) => {
  const config = { persist: "session", skills: ["kyc-id-check"] };
  const { page, model, turn, complete } = await withSkill(t, "kyc-id-check", form(FORM), { now: NOW, config });
  await turn(PASSPORT, NAMED, call("id_check", {}));
  await page.reload();
  await page.evaluate(
    async (options) => {
      window.sdk = await import("/linda/index.js");
      window.linda = new sdk.Linda(options);
    },
    { config, transport: model.transport },
  );
  await page.fill("[name=full_name]", "Anna Maria Eriksson");
  assert.equal((await complete()).name, "match");
  await page.fill("[name=full_name]", "Eve Other");
  assert.equal(await complete(), undefined);
});
