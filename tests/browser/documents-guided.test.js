// From a real file to the form, in guided mode. crates/linda-facts and crates/linda-guided test the rules in detail.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withLinda } from "../support/browser.js";
import { at, docx, hold, paragraph, pdf } from "../support/documents.js";
import { form, input } from "../support/forms.js";

const FIELDS = ["First name", "Last name", "Email", "Phone", "Current employer", "Job title"];
const FORM = form(FIELDS.map((label) => input(label)).join(""));
const CV = "Sam Okoro\nsam@example.com | 020 7946 0000\n\nExperience\nHead of Data, Finch Ltd, 2021 - Present\n";

async function open(t, body = FORM, config = {}) {
  const linda = await withLinda(t, body, { config: { persist: false, ...config } });
  const { page } = linda;
  const drop = async (name, content) => {
    await hold(page, [[name, content]]);
    return page.evaluate(async () => (await linda.send("", { files })).text);
  };
  return { ...linda, drop, values: () => page.$$eval("form input", (all) => all.map(({ value }) => value).join("|")) };
}

test("a PDF's largest text is the name, and its columns stay apart", async (t) => {
  const side = ["CONTACT", "studio@example.com", "020 7946 0000", "SKILLS", "Motion Graphics", "Blender", "Figma"];
  const main = [
    "EXPERIENCE",
    "Art Director",
    "Fable Works",
    "2020 - Present",
    "EDUCATION",
    "BA Design",
    "Leeds College",
  ];
  const rows = side.map((text, row) => at(40, 140 + row * 26, text) + at(240, 140 + row * 26, main[row]));
  const { drop, values } = await open(t);
  await drop(
    "cv.pdf",
    pdf([{ content: at(40, 60, "Bold Ideas", 12) + at(240, 95, "Noor Haddad", 26) + rows.join("") }]),
  );
  assert.equal(await values(), "Noor|Haddad|studio@example.com|020 7946 0000|Fable Works|Art Director");
});

test("a German CV in a Word table is filled in", async (t) => {
  const cell = (text) => `<w:tc>${text.split("\n").map(paragraph).join("")}</w:tc>`;
  const rows = [
    ["Name", "Weißmann"],
    ["Vorname", "Jürgen"],
    ["E-Mail", "jw@example.de"],
    ["Berufserfahrung", ""],
    ["seit 04/2019", "Projektleiter\nRheinbau GmbH, Köln"],
  ];
  const table = `<w:tbl>${rows.map((row) => `<w:tr>${row.map(cell).join("")}</w:tr>`).join("")}</w:tbl>`;
  const { drop, values } = await open(t);
  await drop("Lebenslauf.docx", docx(paragraph("Lebenslauf") + table));
  assert.equal(await values(), "Jürgen|Weißmann|jw@example.de||Rheinbau GmbH|Projektleiter");
});

test("a saved email is decoded, and gives its sender's details and its attachment", async (t) => {
  const mail = `Received: from mx.example.net (mx.example.net [192.0.2.1])
\tby mail.example.org; Tue, 2 Mar 2027 10:00:00 +0000
From: =?ISO-8859-1?Q?Zo=EB_M=FCller?= <zoe@example.de>
To: Jobs <jobs@example.org>
Subject: =?UTF-8?B?${Buffer.from("Grüße").toString("base64")}?=
MIME-Version: 1.0
Content-Type: multipart/mixed; boundary="b"

--b
Content-Type: text/plain; charset=ISO-8859-1
Content-Transfer-Encoding: quoted-printable

Hello,

my notes are attached.

Kind regards,
Zo=EB M=FCller
Senior Acc=
ountant
Brandt Logistics GmbH
Tel: +49 30 5550188
--b
Content-Type: text/plain; name="notes.txt"
Content-Disposition: attachment; filename="notes.txt"
Content-Transfer-Encoding: base64

${Buffer.from("Nothing to add.").toString("base64")}
--b--
`.replaceAll("\n", "\r\n");
  const { drop, values, read } = await open(t);
  await drop("message.eml", mail);
  assert.equal(await values(), "Zoë|Müller|zoe@example.de|+49 30 5550188|Brandt Logistics GmbH|Senior Accountant");
  const text = await read("/user/files/1/parsed/text.md");
  assert.match(text, /^From: Zoë Müller <zoe@example\.de>\nTo: .*\nSubject: Grüße\n/);
  assert.match(text, /# notes\.txt\nNothing to add\./);
});

test("a card with one damaged value gives its others", async (t) => {
  const { drop, values } = await open(t, form(input("Company") + input("Email")));
  const company = "ORG;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:M=FCller Bau";
  await drop("a.vcf", `BEGIN:VCARD\r\nFN:Hans Roth\r\n${company}\r\nEMAIL:hans@roth.example\r\nEND:VCARD\r\n`);
  assert.equal(await values(), "|hans@roth.example");
});

test("text in an old encoding is refused with its cause, and an empty file is not offered for attaching", async (t) => {
  const { drop, values, state } = await open(t, form(input("Name") + input("CV", "type=file")));
  assert.match(await drop("cv.txt", ""), /it is empty/);
  assert.deepEqual((await state()).pending, []);
  for (const name of ["Hans M\x9fller", "Hans M\xfcller", "Ana Mu\x96oz"])
    assert.match(await drop("a.txt", Buffer.from(`Name: ${name}`, "latin1")), /Windows-1252 or Mac Roman.*UTF-8/);
  assert.match(
    await drop(
      "a.eml",
      Buffer.from("From: m@example.de\nContent-Type: text/plain; charset=utf-8\n\nHans M\xfcller", "latin1"),
    ),
    /UTF-8/,
  );
  assert.equal(await values(), "|");
});

test("facts come only from the text that the site has let through, its own parser's too", async (t) => {
  const { page, drop, values } = await open(t);
  await page.evaluate((cv) => {
    linda.parser(".own", () => cv);
    linda.on("onFileUpload", ({ file, text }) =>
      file.name === "no.txt" ? { veto: true, reason: "Not that." } : { mutation: { text: text.replace(/020.*/, "") } },
    );
  }, CV);
  await drop("no.txt", CV);
  assert.equal(await values(), "|||||");
  await drop("cv.own", "anything");
  assert.equal(await values(), "Sam|Okoro|sam@example.com||Finch Ltd|Head of Data");
});

test("a second person's CV waits for a yes, also after starting over, and then replaces every row", async (t) => {
  const row = `<fieldset><legend>Work experience</legend>${input("Employer")}${input("Title")}</fieldset>`;
  const body = form(input("Full name") + input("Phone") + row + row + input("Why us", "required"));
  const { page, drop, values, send, state } = await open(t, body, { skills: ["resume-intake"] });
  await page.evaluate(() => linda.attach().open());
  assert.match(
    await drop("a.txt", `${CV}Analyst, Wren plc, 2018 - 2021`),
    /^I’ve filled in 6 fields\.\n\n.*\*\*Why us/,
  );
  assert.equal((await state()).messages.at(-1).fills.length, 6);
  const first = "Sam Okoro|020 7946 0000|Finch Ltd|Head of Data|Wren plc|Analyst|";
  await page.evaluate(() => linda.reset());
  assert.match(
    await drop("b.txt", "Lena Fischer\n\nExperience\nNurse, Elm Clinic, 2020 - Present"),
    /about \*\*Lena Fischer/,
  );
  assert.equal(await values(), first);
  await send("Yes");
  assert.equal(await values(), "Lena Fischer||Elm Clinic|Nurse|||");
});
