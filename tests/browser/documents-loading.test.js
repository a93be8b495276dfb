// What each kind of file downloads, where its workers may start, and what is shown meanwhile.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { visit, withLinda } from "../support/browser.js";
import { docx, hold, paragraph, parse, pdf, xlsx } from "../support/documents.js";
import { FORM } from "../support/engine.js";
import { dist, page as pageOf, startSite } from "../support/site.js";

const CV = pdf([["Name: Priya"]]);
const READERS = /^\/linda\/(files|documents|sheets|pdf|ocr)/;
const TRUSTED_TYPES = "require-trusted-types-for 'script'; trusted-types linda";

const serving = (body, type, headers) => (_, response) =>
  response.writeHead(200, { "content-type": type, ...headers }).end(body);

/** The scripts and wasm of the package, with these headers. */
const packageWith = (headers) =>
  Object.fromEntries(
    readdirSync(dist)
      .filter((name) => /\.(js|wasm)$/.test(name))
      .map((name) => [
        `/linda/${name}`,
        serving(
          readFileSync(`${dist}/${name}`),
          name.endsWith(".js") ? "text/javascript" : "application/wasm",
          headers,
        ),
      ]),
  );

async function readUnder(t, policy, { origin = "", routes } = {}) {
  const html = pageOf(`${FORM}<script src="${origin}/linda/linda.js"></script>`);
  const { page } = await visit(t, serving(html, "text/html", { "content-security-policy": policy }), { routes });
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  await page.evaluate(() => {
    window.linda = new Linda();
  });
  return { logged, ...(await parse(page, "cv.pdf", CV)) };
}

test("each kind of file downloads only its own reader, once, and a page with none downloads nothing", async (t) => {
  const { page, site, send } = await withLinda(t, FORM);
  const loaded = () =>
    site.requested
      .splice(0)
      .flatMap((path) => (READERS.test(path) ? path.slice(7) : []))
      .sort();
  await send("priya@acme.io");
  assert.deepEqual(loaded(), []);
  await parse(page, "a.txt", "Hello");
  assert.deepEqual(loaded(), ["documents_bg.wasm", "files-worker.js", "files.js"]);
  await parse(page, "a.docx", docx(paragraph("Hello")));
  assert.deepEqual(loaded(), []);
  await parse(page, "a.pdf", CV);
  await parse(page, "b.pdf", CV);
  assert.deepEqual(loaded(), ["pdf-worker.js"]);
  await parse(page, "a.xlsx", xlsx({ A: [["x"]] }));
  assert.deepEqual(loaded(), ["sheets_bg.wasm"]);
});

test("a PDF is read under a strict CSP with Trusted Types, which its workers have too", async (t) => {
  const policy = `default-src 'self'; img-src data:; script-src 'self' 'wasm-unsafe-eval'; ${TRUSTED_TYPES}`;
  const { text, logged } = await readUnder(t, policy, { routes: packageWith({ "content-security-policy": policy }) });
  assert.deepEqual([text, logged], ["Name: Priya\n", []]);
});

test("from another origin a worker needs blob:, and the console says so", async (t) => {
  const cdn = await startSite(packageWith({ "access-control-allow-origin": "*" }));
  t.after(cdn.close);
  const policy = `default-src ${cdn.url} 'wasm-unsafe-eval'; img-src data:; ${TRUSTED_TYPES}`;
  assert.equal((await readUnder(t, `${policy}; worker-src blob:`, { origin: cdn.url })).text, "Name: Priya\n");
  const { info, logged } = await readUnder(t, policy, { origin: cdn.url });
  assert.match(info, /reader did not load/);
  assert.match(logged.at(-1), /needs worker-src blob:/);
});

test("a long PDF, table or sheet shows its progress, and is read to the end", async (t) => {
  const { page } = await withLinda(t, FORM);
  const rows = Array.from({ length: 20_000 }, (_, row) => [`Person ${row}`, row * 7919]);
  const pages = Array.from({ length: 60 }, (_, index) => [`Leaf ${index + 1}`]);
  for (const [file, end] of [
    [["long.pdf", pdf(pages)], "## Page 60\nLeaf 60\n"],
    [["long.csv", rows.join("\n")], "| Person 19999 | 158372081 |\n"],
    [["long.xlsx", xlsx({ People: rows })], "| Person 19999 | 158372081 |\n"],
  ]) {
    await hold(page, [file]);
    const { shares, text, after } = await page.evaluate(async () => {
      const shares = new Set();
      const stop = linda.subscribe(({ reading }) => reading && shares.add(reading.done / reading.total));
      const text = await linda.vfs.read(`${await linda.addFile(files[0])}/parsed/text.md`);
      stop();
      return { shares: [...shares], text, after: linda.state.reading };
    });
    assert.ok(shares.filter((share) => share > 0 && share < 1).length >= 3, `${file[0]}: ${shares}`);
    assert.deepEqual([shares, text.endsWith(end), after], [shares.toSorted((a, b) => a - b), true, null]);
  }
});
