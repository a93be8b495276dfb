// A read through the relay: the official client, stdio, `linda mcp`, its WebSocket, and the engine in Chromium.
// Run `npm run build` first.
import assert from "node:assert/strict";
import { availableParallelism, cpus, loadavg } from "node:os";
import { servingPage, startDesktop, TOKEN } from "../mcp/relay.js";
import { launchChromium } from "../support/chromium.js";
import { projectFile } from "../support/engine.js";
import { startSite } from "../support/site.js";

const WARM_UP = 100;
const READS = 500;
const MAX_MEDIAN_MS = 10;
const PATH = "/page/form/values.json";

const undos = [];
const owner = { after: (undo) => undos.push(undo) };
const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)];

async function timed(work) {
  const start = performance.now();
  assert.match(await work(), /fullName/);
  return performance.now() - start;
}

try {
  const first = await startDesktop(owner);
  const second = await startDesktop(owner, { port: first.port, era: "stateless" });
  const [body] = /<main>.*<\/main>/s.exec(projectFile("tests/fixtures/signup.html"));
  const site = await startSite({ "/": servingPage({ body, relay: { url: first.url, token: TOKEN } }) });
  const browser = await launchChromium();
  undos.push(site.close, () => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.evaluate(() => started);

  const inPage = (path) => {
    const start = performance.now();
    return linda.vfs.read(path).then(() => performance.now() - start);
  };
  const ways = {
    "In the page, with no relay": () => page.evaluate(inPage, PATH),
    "The read tool": () => timed(async () => (await first.use("read", { path: PATH })).text),
    "resources/read": () =>
      timed(async () => (await first.client.readResource({ uri: `linda://${PATH}` })).contents[0].text),
    "The read tool, through a second relay": () => timed(async () => (await second.use("read", { path: PATH })).text),
  };
  const times = Object.keys(ways).map(() => []);
  // The ways alternate, so that other load on the machine falls on all alike.
  for (let round = -WARM_UP; round < READS; round++)
    for (const [index, read] of Object.values(ways).entries()) {
      const ms = await read();
      if (round >= 0) times[index].push(ms);
    }

  console.log(
    `${cpus()[0].model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`,
  );
  console.log(`${READS} reads each of ${PATH}, on a form of 12 fields`);
  for (const [index, name] of Object.keys(ways).entries()) {
    const [median, p95] = [0.5, 0.95].map((share) => quantile(times[index], share));
    const ratio = (median / quantile(times[0], 0.5)).toFixed(1);
    console.log(`${name}: median ${median.toFixed(2)} ms (${ratio} times the page's own), p95 ${p95.toFixed(2)} ms`);
    if (median >= MAX_MEDIAN_MS) process.exitCode = 1;
  }
  if (process.exitCode) console.error(`A median is over the budget of ${MAX_MEDIAN_MS} ms.`);
} finally {
  for (const undo of undos.reverse()) await undo();
}
