// A skill's result never disagrees with the form, and its card comes back when it is wanted.
import assert from "node:assert/strict";
import test from "node:test";
import { withLinda } from "../support/browser.js";
import { form, input } from "../support/forms.js";
import { call, fill, withSkill } from "./skill-support.js";

const now = "2011-06-01T12:00:00Z";
const context = { timezoneId: "UTC", locale: "en-US" };
const PASSPORT = "P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<\nL898902C36UTO7408122F1204159ZE184226B<<<<<10";
const VAT = { name: "vat", files: { "SKILL.md": "---\nname: vat\ndescription: Checks a VAT number\n---\n" } };
const WHEN = input("Day", "type=date") + input("Time", "type=time");

function withSlots() {
  const slots = ["2011-06-06T09:00", "2011-06-06T15:00", "2011-06-07T09:00"];
  linda.mount("/host/calendar", new sdk.HostMount(() => ({ slots: { timeZone: "UTC", slots } })));
}

/** One button goes to the other step. Only the step on show has its field in the form's data. */
function withTwoSteps() {
  const fields = document.querySelectorAll("form input");
  const show = (step) => {
    for (const [at, field] of fields.entries()) field.hidden = field.disabled = at !== step;
    for (const [at, item] of document.querySelectorAll("li").entries()) item.ariaCurrent = at === step ? "step" : null;
  };
  document.querySelector("#turn").onclick = () => show(fields[0].hidden ? 0 : 1);
  show(0);
}

async function enterCard({ card, button }) {
  await card("Card details").getByLabel("Card number").fill("4242 4242 4242 4242");
  await button("Card details", "Fill in").click();
}

/** For each skill: its form, how it gets a result, the values to try, and what a result must say of the form. */
const CASES = {
  "address-verify": {
    body: input("Street") + input("City") + input("Postcode"),
    use: ({ turn }) => turn("Here.", call("address_check", { text: "10 Downing Street, London SW1A 2AA" })),
    values: { street: ["1 Elm Road", "10 Downing Street", ""], city: ["Leeds", "London"], postcode: ["LS1 4AB", "9"] },
    agrees: ({ addresses: [{ address }] }, held) =>
      address.line1 === held.street && address.city === held.city && address.postcode === held.postcode,
  },
  "calendar-booking": {
    body: WHEN,
    setUp: withSlots,
    use: async ({ turn }) =>
      turn("That.", call("calendar_choose", { id: (await turn("When?", call("calendar_slots", {}))).slots[0].id })),
    values: { day: ["2011-06-06", "2011-06-07", ""], time: ["09:00", "15:00", "11:11"] },
    agrees: ({ local, ics }, { day, time }) =>
      local.startsWith(`${day}T${time}`) && ics.includes(`DTSTART:${`${day}T${time}`.replace(/[-:]/g, "")}`),
  },
  "kyc-id-check": {
    body: input("Full name") + input("Expiry date", "type=date"),
    use: ({ turn }) => turn(PASSPORT, fill({ full_name: "Anna Maria Eriksson" }), call("id_check", {})),
    values: { full_name: ["Anna Maria Eriksson", "Eve Other"], expiry_date: ["2012-04-15", "2015-01-01"] },
    agrees: ({ consistent }, held) =>
      consistent === (held.full_name === "Anna Maria Eriksson" && held.expiry_date !== "2015-01-01"),
  },
  "payment-intake": {
    body: input("Card number") + input("Note"),
    use: async (chat) => {
      await chat.turn("Pay.", call("payment_collect", {}));
      await chat.answer(() => enterCard(chat));
    },
    values: { card_number: ["5555555555554444", "4242424242424242", ""], note: ["Hi"] },
    agrees: ({ brand }, held) => brand === { 4: "Visa", 5: "Mastercard" }[held.card_number[0]],
  },
  "signature-capture": {
    body: input("Signature") + input("Note"),
    use: async ({ turn, answer, card, button }) => {
      await turn("Sign.", call("signature_request", {}));
      await card("Signature").getByRole("textbox").fill("Ada King");
      await answer(() => button("Signature", "Sign").click());
    },
    values: { signature: ["Eve Other", "Ada King"], note: ["Hi"] },
    agrees: ({ signatures }, held) => signatures[0].name === held.signature,
  },
  "resume-intake": {
    body: input("Full name") + input("Employer"),
    use: ({ turn }) =>
      turn("CV.", call("resume_fill", { resume: { basics: { name: "Ada King" }, work: [{ name: "Acme" }] } })),
    values: { full_name: ["Ada Byron", "Ada King"], employer: ["Globex", ""] },
    agrees: ({ basics, work }, held) =>
      (basics.name ?? "") === held.full_name && (work[0].name ?? "") === held.employer,
  },
  "consent-flow": {
    body: input("I accept the terms", "type=checkbox") + input("Note"),
    use: async ({ turn, answer, page }) => {
      await turn("Ask.", call("consent_ask", {}));
      await answer(() => page.getByRole("group").getByRole("button", { name: "Yes", exact: true }).click());
    },
    values: { i_accept_the_terms: [true, false], note: ["Hi"] },
    agrees: ({ records }, held) => (records.at(-1).answer === "yes") === "i_accept_the_terms" in held,
  },
  "multi-step-wizard": {
    body: `<ol><li aria-current="step">You</li><li>Address</li></ol>${input("Full name")}
      <input name="street" aria-label="Street" hidden><button type="button" id="turn" data-linda-step>Next</button>`,
    setUp: withTwoSteps,
    use: ({ turn }) => turn("Ada.", call("wizard_fill", { values: { full_name: "Ada King" }, stay: true })),
    values: { full_name: ["Ada Byron", ""] },
    press: "#turn",
    agrees: ({ current }, held) => current === ("street" in held ? 2 : 1),
  },
  vat: {
    body: input("VAT number") + input("Note"),
    config: { skills: [VAT] },
    use: async ({ turn, call: owner }) => {
      await turn("Mine.", fill({ vat_number: "GB123" }));
      await owner("vfs.write", "/skills/installed/vat/result.json", { number: "GB123", valid: true });
    },
    values: { vat_number: ["GB999", "GB123"], note: ["Hi"] },
    agrees: ({ number }, held) => number === held.vat_number,
  },
};

for (const [name, { body, use, values, press, agrees, ...options }] of Object.entries(CASES)) {
  test(`${name}: the result agrees with the form after any edit, write or undo`, async (t) => {
    const chat = await withSkill(t, name, form(body), { now, context, ...options });
    const { page, turn } = chat;
    await page.evaluate(() =>
      linda.on("onComplete", ({ data }) => {
        window.completed = data;
        return { veto: true };
      }),
    );
    const look = () =>
      page.evaluate(async (path) => {
        const result = await linda.vfs.read(path).then(JSON.parse, () => null);
        return { result, held: Object.fromEntries(new FormData(document.forms[0])) };
      }, `/skills/installed/${name}/result.json`);
    await use(chat);
    assert.ok((await look()).result, "the skill gave a result");
    let seed = 17;
    const pick = (all) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return all[seed % all.length];
    };
    for (let step = 0; step < 12; step++) {
      const field = pick(Object.keys(values));
      const [value, way] = [pick(values[field]), pick(["hand", "write", "undo"])];
      if (way === "hand" && press) await page.click(press);
      else if (way === "hand" && typeof value === "boolean") await page.setChecked(`[name=${field}]`, value);
      else if (way === "hand") await page.fill(`[name=${field}]`, value);
      else if (way === "write")
        await chat.call("vfs.write", "/page/form/values.json", { [field]: { value, overwrite: true } });
      else await chat.call("undo");
      const { result, held } = await look();
      assert.ok(!result || agrees(result, held), JSON.stringify({ step, way, result, held }));
      if (step % 4 < 3) continue;
      await page.evaluate(() => (window.completed = null));
      await turn("Finish.", call("complete", { summary: "Done" }));
      const given = await page.evaluate((key) => completed?.[key], name);
      assert.ok(!given || agrees(given, held), JSON.stringify({ step, given, held }));
    }
  });
}

test("a result is made again from what the visitor has typed", async (t) => {
  const chat = await withSkill(t, "calendar-booking", form(WHEN), { now, context, setUp: withSlots });
  await CASES["calendar-booking"].use(chat);
  await chat.page.fill("[name=time]", "15:00");
  assert.match((await chat.complete()).ics, /DTSTART:20110606T150000Z/);
});

test("the wizard's result is gone at the moment of a step, and is then made again", async (t) => {
  const { body, setUp, use } = CASES["multi-step-wizard"];
  const chat = await withSkill(t, "multi-step-wizard", form(body), { setUp });
  await use(chat);
  const atOnce = await chat.page.evaluate(() => {
    document.querySelector("#turn").click();
    return linda.vfs.read("/skills/installed/multi-step-wizard/result.json").catch(({ code }) => code);
  });
  assert.equal(atOnce, "ENOENT");
  assert.equal((await chat.complete()).current, 2);
});

test("a card's brand is made again from a number that the visitor has typed, if it is a valid one", async (t) => {
  const chat = await withSkill(t, "payment-intake", form(input("Card number")), { now, context });
  await CASES["payment-intake"].use(chat);
  await chat.page.fill("[name=card_number]", "5555 5555 5555 4445");
  await chat.turn("Go on.");
  assert.equal((await chat.call("vfs.read", "/skills/installed/payment-intake/result.json")).error.code, "ENOENT");
  await chat.page.fill("[name=card_number]", "5555 5555 5555 4444");
  assert.deepEqual(await chat.complete(), { method: "card", brand: "Mastercard" });
  assert.doesNotMatch(chat.sent(), /5555/);
});

test("a model is told that its result has lapsed, and named fields hold where no value shows them", async (t) => {
  const { page, turn, call: owner } = await withSkill(t, "vat", form(CASES.vat.body), { config: CASES.vat.config });
  const path = "/skills/installed/vat/result.json";
  await turn("Mine.", fill({ vat_number: "GB123" }), call("write", { path, content: { vat_number: "GB123" } }));
  await page.fill("[name=vat_number]", "GB999");
  assert.match(
    JSON.stringify(await turn("Finish.", call("complete", { summary: "Done" }))),
    /lapsed when vat_number changed/,
  );
  assert.equal((await owner("vfs.write", path.replace("result", "result-fields"), ["vat"])).error.code, "EINVAL");
  await owner("vfs.write", path.replace("result", "result-fields"), ["note"]);
  await owner("vfs.write", path, { valid: true });
  await page.fill("[name=vat_number]", "GB1");
  assert.deepEqual(JSON.parse(await owner("vfs.read", path)), { valid: true });
  await page.fill("[name=note]", "Hi");
  assert.equal((await owner("vfs.read", path)).error.code, "ENOENT");
});

test("a time that is no slot is refused with the nearest, and one that was typed is pointed out", async (t) => {
  const { page, turn } = await withSkill(t, "calendar-booking", form(WHEN), { now, context, setUp: withSlots });
  const { fields } = await turn("At two.", fill({ day: "2011-06-06", time: "14:00" }));
  assert.deepEqual([fields.day.status, fields.time.status], ["filled", "blocked"]);
  assert.match(fields.time.message, /nearest are: .*3:00\sPM/);
  await page.fill("[name=time]", "14:00");
  await page.getByRole("group", { name: "The nearest are" }).waitFor();
});

const guided = (t, name, body, options) => withSkill(t, name, form(body), { now, context, guided: true, ...options });
const atRest = (page) => page.waitForFunction(() => linda.state.status !== "working");

test("in guided mode, a card that was dismissed or answered comes back when it is asked for", async (t) => {
  for (const [name, body, title, words, setUp] of [
    ["payment-intake", input("Card number", "required"), "Card details", "I want to pay by card"],
    ["signature-capture", input("Signature", "required"), "Signature", "let me sign"],
    ["calendar-booking", WHEN, "Choose a time", "show me the times", withSlots],
  ]) {
    const chat = await guided(t, name, body + input("Note", "required"), { setUp });
    await chat.button(title, "Not now").click();
    await chat.card(title).waitFor({ state: "detached" });
    await atRest(chat.page);
    await chat.send(words);
    await chat.card(title).waitFor();
    if (name !== "payment-intake") continue;
    await enterCard(chat);
    await chat.card(title).waitFor({ state: "detached" });
    await atRest(chat.page);
    await chat.send("use another card");
    await chat.card(title).waitFor();
  }
});

test("in guided mode, the reply points at a card, and asks for its fields only once it is dismissed", async (t) => {
  for (const [name, body, title, question] of [
    ["payment-intake", input("Card number", "required") + input("Expiry", "required"), "Card details", /Expiry|Card/],
    ["signature-capture", input("Signature", "type=file required"), "Signature", /attach a file/],
  ]) {
    const chat = await guided(t, name, input("Email", "type=email required") + body);
    assert.match((await chat.send("sam@example.org")).text, /Email\*\*\.\s+Please fill this in below\.$/);
    assert.equal((await chat.send("yes")).text, "Please fill this in below.");
    await chat.button(title, "Not now").click();
    await chat.page.waitForFunction(
      (question) => linda.state.status !== "working" && question.test(linda.state.messages.at(-1).text),
      question,
    );
  }
});

test("in guided mode, a no to a required consent is answered once, with what follows", async (t) => {
  const body = input("Email", "type=email required") + input("I accept the terms", "type=checkbox required");
  const { page, send, state } = await guided(t, "consent-flow", body);
  await send("sam@example.org");
  await page.getByRole("group").getByRole("button", { name: "No", exact: true }).click();
  await page.waitForFunction(
    () => linda.state.status !== "working" && /can’t be sent/.test(linda.state.messages.at(-1)?.text),
  );
  assert.deepEqual((await state()).pending, []);
  await send("continue");
  await page.waitForFunction(() => linda.state.pending.length);
});

test("in guided mode, a typed no answers the consent on show and no other, and a typed yes needs the button", async (t) => {
  const boxes = input("I agree to get news", "type=checkbox") + input("I accept the terms", "type=checkbox required");
  const { send, state, read, formData } = await guided(
    t,
    "consent-flow",
    input("Email", "type=email required") + boxes,
  );
  await send("sam@example.org");
  await send("yes");
  assert.deepEqual([await formData(), (await state()).pending.length], [{ email: "sam@example.org" }, 1]);
  await send("No, thanks.");
  const answers = async () =>
    JSON.parse(await read("/skills/installed/consent-flow/result.json")).records.map(({ id, answer }) => [id, answer]);
  assert.deepEqual(await answers(), [["i_agree_to_get_news", "no"]]);
  assert.match((await send("I don't agree")).text, /can’t be sent|still needs/);
  assert.deepEqual([(await answers()).length, (await state()).pending], [2, []]);
  await send("ok, I agree after all");
  assert.deepEqual([(await answers()).length, (await state()).pending.length], [2, 1]);
});

test("in guided mode, a consent that is a choice is asked by its card alone, and a no is taken once", async (t) => {
  const choice = (value) => `<label><input type="radio" name="check" value="${value}" required>${value}</label>`;
  const consent = `<fieldset><legend>Do you consent to a background check?</legend>${choice("Yes")}${choice("No")}</fieldset>`;
  const body = input("Email", "type=email required") + consent + input("City", "required");
  const { page, send, state, button, formData } = await guided(t, "consent-flow", body);
  assert.match((await send("sam@example.org")).text, /below\.$/);
  await button("Your answer, please", "No").click();
  await page.waitForFunction(() => linda.state.status !== "working" && /City/.test(linda.state.messages.at(-1).text));
  assert.deepEqual([(await formData()).check, (await state()).pending], ["No", []]);
});

test("in guided mode, a time on a day with no slot is not booked on the day that the form holds", async (t) => {
  const { send, formData } = await guided(t, "calendar-booking", WHEN, { setUp: withSlots });
  await send("June 6, 2011 at 9am");
  assert.match((await send("June 8, 2011 at 3pm")).text, /nearest are/);
  assert.deepEqual(await formData(), { day: "2011-06-06", time: "09:00" });
});

test("in guided mode, nothing of the first address stays beside one in another country", async (t) => {
  const body = ["Street", "City", "State", "Postcode", "Country"].map((label) => input(label)).join("");
  const { send, formData } = await guided(t, "address-verify", body);
  await send("My address is 27 Marine Parade, St Kilda VIC 3182, Australia");
  assert.equal((await formData()).state, "VIC");
  await send("Sorry, my address is Hauptstraße 5, 79098 Freiburg, Germany");
  assert.deepEqual(Object.values(await formData()), ["Hauptstraße 5", "Freiburg", "", "79098", "Germany"]);
});

test("in guided mode, a corrected street keeps its flat", async (t) => {
  const body = ["Street", "Address line 2", "City", "Postcode"].map((label) => input(label)).join("");
  const { send, formData } = await guided(t, "address-verify", body);
  await send("My address is 12 Mill Road, Flat 4, Leeds LS6 2AB");
  await send("Sorry, the street is 14 Mill Road");
  assert.deepEqual(Object.values(await formData()), ["14 Mill Road", "Flat 4", "Leeds", "LS6 2AB"]);
});

test("in guided mode, a passport's lines that answer the question for its number give the number", async (t) => {
  const body = input("Full name", "required") + input("Passport number", "required");
  const { send, formData } = await guided(t, "kyc-id-check", body);
  await send("Anna Maria Eriksson");
  await send(PASSPORT);
  assert.equal((await formData()).passport_number, "L898902C3");
});

test("a skill by URL brings a file that it names by its bare path", async (t) => {
  const skill = `${VAT.files["SKILL.md"]}Read references/rules.md, or \`assets/list.csv\`. Save yours as references/example.md.`;
  const routes = { "/vat/SKILL.md": skill, "/vat/references/rules.md": "Nine digits.", "/vat/assets/list.csv": "a,b" };
  const { read } = await withLinda(t, form(input("Note")), { routes, config: { skills: ["/vat/SKILL.md"] } });
  assert.equal(await read("/skills/installed/vat/references/rules.md"), "Nine digits.");
  assert.equal(await read("/skills/installed/vat/assets/list.csv"), "a,b");
});
