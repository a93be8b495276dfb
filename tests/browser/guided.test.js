// Guided mode in other languages, and from a file to the form.
import assert from "node:assert/strict";
import { test } from "node:test";
import { visit, withLinda } from "../support/browser.js";
import { docx, hold, paragraph, pdf } from "../support/documents.js";
import { chatOf, filled, projectFile } from "../support/engine.js";
import { loaded, pageWith, reload } from "../support/pages.js";

const SHORT = `<form onsubmit="return false">
  <label>Email <input name="email" type="email" required></label>
  <label>Extra <input name="extra"></label>
  <label><input name="terms" type="checkbox" required> OK</label>
  <button>Go</button>
</form>`;

const APPLICATION = `<form>
  <label>First name <input name="first" required></label>
  <label>Last name <input name="last" required></label>
  <label>Email <input name="email" type="email" required></label>
  <label>Phone <input name="phone" type="tel"></label>
  <label>Current employer <input name="employer"></label>
  <label>Photo <input name="photo" type="file" accept="image/*"></label>
  <label>Résumé <input name="cv" type="file" accept=".pdf,.docx"></label>
</form>`;

const CV = [
  "Amara Nwosu",
  "amara.nwosu@example.com | (512) 555-0143",
  "EXPERIENCE",
  "Data Engineer, Brightwell Inc. | 2022 - Present",
  "REFERENCES",
  "Paul Greene, paul@oldco.example, (713) 555-0110",
];
const AMARA = ["Amara", "Nwosu", "amara.nwosu@example.com", "(512) 555-0143", "Brightwell Inc."];

const typed = (page) => page.$$eval("input:not([type=file])", (inputs) => inputs.map(({ value }) => value));

async function give(page, name, content) {
  await hold(page, [[name, content]]);
  return (await page.evaluate(() => linda.send("", { files }))).text;
}

function requestsOf(page) {
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  return (pattern) => urls.filter((url) => pattern.test(url));
}

for (const lang of ["es", "fr", "de", "pt", "ja", "ar"]) {
  test(`${lang}: the questions, chips and confirmations are in the page's language, and only it is loaded`, async (t) => {
    const { says } = JSON.parse(projectFile(`js/src/locales/phrases/${lang}.json`));
    const { page, send, call, state } = await withLinda(t, SHORT, { lang });
    const requested = requestsOf(page);
    const { text } = await send("ana@example.com");
    assert.ok(text.startsWith(says["I’ve filled in **{0}**."].replace("{0}", "Email")), text);
    const { replies } = (await state()).messages.at(-1);
    assert.deepEqual(replies, [says.Skip]);
    await send(replies[0]);
    const [tick] = (await state()).pending;
    assert.equal(tick.text, says["Tick {0}?"].replace("{0}", '"OK"'));
    await call("confirm", tick.id, true);
    await page.waitForFunction(() => linda.state.pending[0]?.kind === "submit");
    const [submit] = (await state()).pending;
    assert.equal(submit.text, says["Submit the form with {0}?"].replace("{0}", '"Go"'));
    assert.deepEqual(submit.review, [
      ["Email", "ana@example.com"],
      ["OK", says.Yes],
    ]);
    assert.deepEqual(
      requested(/phrases\.\w\w\./).map((url) => url.match(/phrases\.(\w\w)\./)[1]),
      [lang],
    );
  });
}

const STAY = `<form>
  <label>Name <input name="name" required></label>
  <label>Adults <input name="adults" type="number"></label>
  <label>Check-in <input name="in" type="date"></label>
  <label>Country <select name="country"><option value=""></option><option>Belgium</option><option>Sweden</option></select></label>
</form>`;
const held = (page) => page.$$eval("input, select", (fields) => fields.map(({ value }) => value));
const languageFiles = (requested) => requested(/phrases\.\w\w\./).map((url) => url.match(/phrases\.(\w\w)\./)[1]);

test("a message in another language loads that language, and is answered in the page's", async (t) => {
  const { page, send } = await withLinda(t, STAY);
  const requested = requestsOf(page);
  const { text } = await send("Ich heiße Jonas Weber und wohne in Schweden, 2 Erwachsene ab dem 3. März 2031");
  assert.deepEqual(await held(page), ["Jonas Weber", "2", "2031-03-03", "Sweden"]);
  assert.match(text, /^I’ve filled in 4 fields/);
  assert.deepEqual(languageFiles(requested), ["de"]);
});

test("a page in a language that has no file gets its dates and countries from the browser", async (t) => {
  const { page, send } = await withLinda(t, STAY, { lang: "pl" });
  await send("Check-in: 3 marca 2031");
  await send("Country: Szwecja");
  assert.deepEqual((await held(page)).slice(2), ["2031-03-03", "Sweden"]);
});

test("if another language's words do not load, the message is still read in English", async (t) => {
  const { page, send, errors } = await withLinda(t, STAY);
  await page.route(/phrases/, (route) => route.abort());
  await send("danke, 2 adults");
  assert.deepEqual([(await held(page))[1], await errors()], ["2", []]);
});

test("what a model filled in silence is said in the chat's language", async (t) => {
  const script = [
    { calls: [{ name: "write", args: { path: "/page/form/values.json", content: { extra: "x" } } }] },
    "",
  ];
  const { send } = await withLinda(t, SHORT, { script, config: { ui: { locale: "de" } } });
  assert.equal((await send("x")).text, "1 Feld ausgefüllt.");
});

test("a chat in English loads no phrases", async (t) => {
  const { page, send } = await withLinda(t, APPLICATION);
  const requested = requestsOf(page);
  await send("hello");
  await send("Amara Nwosu");
  await send("skip");
  assert.deepEqual(requested(/phrases/), []);
});

for (const [name, content] of [
  ["cv.pdf", pdf([CV])],
  ["cv.docx", docx(CV.map(paragraph).join(""))],
]) {
  test(`${name} fills the form with evidence, and is attached once the visitor agrees`, async (t) => {
    const { page, call, read, state } = await withLinda(t, APPLICATION);
    await give(page, name, content);
    assert.deepEqual(await typed(page), AMARA);
    const { messages, pending } = await state();
    const fills = messages.at(-1).fills;
    assert.equal(fills.length, AMARA.length);
    for (const { value, evidence } of fills) {
      const [path, line] = evidence.split(":");
      assert.ok((await read(path)).split("\n")[line - 1].includes(value), `${value} at ${evidence}`);
    }
    assert.deepEqual(
      pending.map(({ kind, field }) => [kind, field]),
      [["attach", "cv"]],
    );
    await call("confirm", pending[0].id, true);
    assert.equal(await page.$eval("[name=cv]", ({ files }) => files[0].name), name);
  });
}

test("a contact card picked in the chat fills the form", async (t) => {
  const { page } = await withLinda(t, APPLICATION);
  await page.evaluate(() => void linda.attach());
  await chatOf(page).open();
  const card =
    "BEGIN:VCARD\r\nVERSION:3.0\r\nN:Souza Lima;Ana;;;\r\nFN:Ana Souza Lima\r\nTEL;TYPE=FAX:+1 512 555 0100\r\n" +
    "TEL;TYPE=CELL:+1 512 555 0199\r\nitem1.EMAIL:ana@exam\r\n ple.com\r\nORG:Vento\r\nEND:VCARD\r\n";
  await page
    .locator("linda-chat input[type=file]")
    .setInputFiles({ name: "ana.vcf", mimeType: "text/vcard", buffer: Buffer.from(card) });
  await chatOf(page).button("Send").click();
  await filled(page, "[name=employer]", "Vento");
  assert.deepEqual((await typed(page)).slice(0, 5), [
    "Ana",
    "Souza Lima",
    "ana@example.com",
    "+1 512 555 0199",
    "Vento",
  ]);
});

test("a file that was not read gets its reason, and the conversation goes on", async (t) => {
  for (const [lang, expected] of [
    ["en", /^I couldn’t read \*\*notes\.txt\*\*: it is empty\.\n\nWhat is your \*\*full name/],
    ["es", /^No he podido leer \*\*notes\.txt\*\*: está vacío\.\n\n¿Cuál es/],
  ]) {
    const { page } = await withLinda(t, APPLICATION, { lang });
    assert.match(await give(page, "notes.txt", ""), expected);
  }
});

test("an answer after a reload goes to the question before it", async (t) => {
  const { page } = await visit(t, pageWith(APPLICATION, {}));
  await loaded(page);
  await page.evaluate(() => linda.send("change my employer"));
  await page.evaluate(() => linda.save());
  await reload(page);
  await page.evaluate(() => linda.send("Brightwell"));
  assert.deepEqual(await typed(page), ["", "", "", "", "Brightwell"]);
});

test("in a wizard, the visitor goes back a step and forward again by saying so", async (t) => {
  const { page, send } = await withLinda(
    t,
    `<form onsubmit="return false">
      <div id="one"><label>Email <input name="email" type="email" required></label>
        <button type="button" data-linda-step onclick="one.hidden = true; two.hidden = false">Next</button></div>
      <div id="two" hidden><label>Company <input name="company" required></label><label>City <input name="city" required></label>
        <button type="button" data-linda-step onclick="one.hidden = false; two.hidden = true">Back</button><button>Send</button></div>
    </form>`,
  );
  const steps = [];
  for (const message of ["jo@example.com", "go back", "next", "Brightwell", "previous page", "next"]) {
    await send(message);
    steps.push((await page.isVisible("#one")) ? 1 : 2);
  }
  assert.deepEqual(steps, [2, 1, 2, 2, 1, 2]);
});
