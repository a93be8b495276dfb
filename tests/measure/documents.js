// Drops each document of a folder on an empty application form in guided mode, and prints the score.
// Usage: node tests/measure/documents.js FOLDER
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { launchChromium } from "../support/chromium.js";
import { hold } from "../support/documents.js";
import { form, input } from "../support/forms.js";
import { page as pageOf, startSite } from "../support/site.js";

const PERSON = ["First name", "Last name", "Date of birth"];
const CONTACT = ["Email", "Phone", "Website", "LinkedIn", "GitHub"];
const ADDRESS = ["Street address", "Postcode", "City", "State", "Country"];
const HISTORY = ["Current employer", "Job title", "University", "Degree", "Field of study", "Graduation year"];
const FORM = form([...PERSON, ...CONTACT, ...ADDRESS, ...HISTORY].map((label) => input(label)).join(""));

/** Case, spaces, punctuation and a link's scheme make no difference. */
const plain = (text) => text.toLowerCase().replace(/https?:\/\/|www\.|[^\p{L}\p{N}]/gu, "");

/** A line is `file: field=value|value; field?=value`. Either value is right, and one with `?` is not stated outright. */
function readLabels(folder) {
  const lines = readFileSync(join(folder, "expected.txt"), "utf8").trim().split("\n");
  const label = (text) => {
    const [, field, mark, values] = /^(\w+)(\??)=(.*)$/.exec(text);
    return { field, isStated: !mark, values: values.split("|").map(plain) };
  };
  return new Map(lines.map((line) => line.split(/: (.*)/)).map(([name, all]) => [name, all.split("; ").map(label)]));
}

/** Runs in the page. */
async function fillFromFiles() {
  await linda.reset();
  document.forms[0].reset();
  await linda.send("", { files });
  return [...new FormData(document.forms[0])].filter(([, value]) => value);
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name a folder that holds documents and their expected.txt");
const labelsOf = readLabels(folder);
const site = await startSite({ "/": pageOf(FORM) });
const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(site.url);
await page.evaluate(async () => {
  window.linda = new (await import("/linda/index.js")).Linda({ config: { persist: false } });
});

const score = { documents: 0, written: 0, right: 0, stated: 0, found: 0, wrongNames: 0 };
for (const file of readdirSync(folder).filter((name) => name !== "expected.txt")) {
  const labels = labelsOf.get(parse(file).name);
  if (!labels) throw new Error(`expected.txt has no line for ${file}`);
  await hold(page, [[file, readFileSync(join(folder, file))]]);
  const held = await page.evaluate(fillFromFiles);
  const agree = ([field, value], label) => label.field === field && label.values.includes(plain(value));
  const wrong = held.filter((entry) => !labels.some((label) => agree(entry, label)));
  const stated = labels.filter(({ isStated }) => isStated);
  const missed = stated.filter((label) => !held.some((entry) => agree(entry, label))).map(({ field }) => field);
  if (wrong.length + missed.length) console.log(`${file}: wrong ${JSON.stringify(wrong)}; missed ${missed}`);
  score.documents += 1;
  score.written += held.length;
  score.right += held.length - wrong.length;
  score.stated += stated.length;
  score.found += stated.length - missed.length;
  score.wrongNames += wrong.filter(([field]) => field.endsWith("_name")).length;
}
console.table(score);
await browser.close();
await site.close();
