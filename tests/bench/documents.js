// How long files take from `addFile` to their text being in the workspace, and how long the page's thread is held.
import { cpus } from "node:os";
import { launchChromium } from "../support/chromium.js";
import { docx, hold, paragraph, pdf, xlsx } from "../support/documents.js";
import { page as pageOf, startSite } from "../support/site.js";

const RUNS = Number(process.env.RUNS ?? 5);

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const sentence = (index) => `Led project ${index}, which cut the time to onboard a customer by ${index % 97} percent.`;
const pages = (count) => pdf(times(count, (page) => times(50, (line) => sentence(page * 50 + line))));
const row = (index) => [
  `Person ${index}`,
  `person${index}@example.com`,
  new Date(index * 86_400_000),
  index * 1.5,
  "Leeds",
];

/** Each kind at a tenth of its size, and whole. */
const KINDS = [
  ["PDF", "pages", 200, pages],
  ["XLSX", "rows", 50_000, (count) => xlsx({ People: times(count, row) })],
  [
    "CSV",
    "rows",
    50_000,
    (count) => times(count, (index) => `${row(index).map((cell) => cell.toJSON?.() ?? cell)}\n`).join(""),
  ],
  ["DOCX", "paragraphs", 20_000, (count) => docx(times(count, (index) => paragraph(sentence(index))).join(""))],
];

/** Runs in the page. */
async function addOnce() {
  const shown = new Set();
  const stop = linda.subscribe(({ reading }) => reading && shown.add(reading.done));
  const start = performance.now();
  const path = await linda.addFile(files[0]);
  const ms = performance.now() - start;
  // What follows a file, such as saving it, counts too.
  await new Promise((resolve) => setTimeout(resolve, 500));
  stop();
  const info = await linda.vfs.read(`${path}/info.md`);
  if (/not read/.test(info)) throw new Error(info);
  return { ms, steps: shown.size };
}

const site = await startSite({ "/": pageOf("<form><input name=email></form>") });
const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(site.url);
await page.evaluate(async () => {
  window.linda = new (await import("/linda/index.js")).Linda();
  await linda.attach().open();
});

/** In a conversation that has begun, and so is being saved. */
async function run() {
  await page.evaluate(() => linda.reset().then(() => linda.send("Hello")));
  return page.evaluate(addOnce);
}

/** The time that the page's thread spent on its longest task. Unlike time on the clock, it leaves out other programs. */
async function longestTask() {
  await browser.startTracing(page, { categories: ["toplevel"] });
  await run();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
  const isOnPage = (event) => threads.some(({ pid, tid }) => event.pid === pid && event.tid === tid);
  return traceEvents.filter(isOnPage).reduce((most, { tdur = 0 }) => Math.max(most, tdur / 1_000), 0);
}

/** The first run may load the reader, and is not counted. */
async function measure(name, content) {
  await hold(page, [[name, content]]);
  await run();
  const runs = [];
  while (runs.length < RUNS) runs.push(await run());
  const median = (key) => Math.round(runs.map((one) => one[key]).sort((a, b) => a - b)[RUNS >> 1]);
  return {
    file: name,
    "median ms": median("ms"),
    "longest task ms": Math.round(await longestTask()),
    "progress steps": median("steps"),
  };
}

const table = [await measure("CV, a PDF of 2 pages", pages(2))];
for (const [kind, unit, count, make] of KINDS) {
  const small = await measure(`${kind}, ${count / 10} ${unit}`, make(count / 10));
  const large = await measure(`${kind}, ${count} ${unit}`, make(count));
  table.push(small, { ...large, "times a tenth": Number((large["median ms"] / small["median ms"]).toFixed(1)) });
}
console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, medians of ${RUNS} runs`);
console.table(table);
console.log("The aims: the CV under 300 ms, no task over 50 ms, and at most 12 times a tenth.");
await browser.close();
await site.close();
