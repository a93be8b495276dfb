// The real engine and language data, served as an owner would serve them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { withLinda } from "../support/browser.js";
import { hold, parse, pdf, photo, png } from "../support/documents.js";
import { FORM } from "../support/engine.js";
import { dist } from "../support/site.js";

const installed = (path) => readFileSync(new URL(`node_modules/${path}`, import.meta.url));
const model = (language) => installed(`@tesseract.js-data/${language}/4.0.0_best_int/${language}.traineddata.gz`);
const SERVED = {
  "/ocr/tesseract-core-simd-lstm.js": installed("tesseract.js-core/tesseract-core-simd-lstm.js"),
  "/ocr/tesseract-core-simd-lstm.wasm": installed("tesseract.js-core/tesseract-core-simd-lstm.wasm"),
  "/ocr/eng.traineddata.gz": model("eng"),
  // As it arrives from a server that takes `.gz` for a content encoding.
  "/ocr/deu.traineddata.gz": gunzipSync(model("deu")),
};
const LINES = ["Name: Priya Patel", "Email: priya@example.com", "Company: Acme Limited"];
const POLICY =
  "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'; trusted-types linda";

async function withOcr(t, languages, { routes, ...options } = {}) {
  const config = { limits: { callMs: 120_000 } };
  const linda = await withLinda(t, FORM, { config, routes: { ...SERVED, ...routes }, ...options });
  await linda.page.evaluate(async (given) => {
    const { ocr } = await import("/linda/ocr.js");
    linda.parser("image/*", ocr({ assetsUrl: "/ocr", languages: given }));
  }, languages);
  return linda;
}

const linesOf = ({ text, info }) => text?.split("\n").filter(Boolean) ?? info;

test("a photo fills the form, under a strict CSP, and the engine loads only for it", async (t) => {
  const worker = (_, response) =>
    response
      .writeHead(200, { "content-type": "text/javascript", "content-security-policy": POLICY })
      .end(readFileSync(`${dist}/ocr-worker.js`));
  const head = `<meta http-equiv="content-security-policy" content="${POLICY}">`;
  const { page, site, formData } = await withOcr(t, undefined, { head, routes: { "/linda/ocr-worker.js": worker } });
  await parse(page, "typed.pdf", pdf([LINES]));
  assert.ok(!site.requested.some((path) => /^\/ocr|ocr-worker/.test(path)));
  await hold(page, [["card.jpg", (await photo(page, LINES)).bytes, "image/jpeg"]]);
  await page.evaluate(() => linda.send("", { files }));
  const { fullName, email } = await formData();
  assert.deepEqual([fullName, email], ["Priya Patel", "priya@example.com"]);
});

test("pictures of any kind and way up, and the scanned pages of a PDF, are read", async (t) => {
  const { page } = await withOcr(t);
  for (const options of [{ type: "image/webp" }, { degrees: 2 }, { degrees: 90 }, { degrees: 180 }, { degrees: 270 }])
    assert.deepEqual(
      linesOf(await parse(page, "photo", (await photo(page, LINES, options)).bytes)),
      LINES,
      JSON.stringify(options),
    );
  const mixed = pdf([["Typed cover"], { jpeg: await photo(page, LINES) }]);
  assert.deepEqual(linesOf(await parse(page, "scan.pdf", mixed)), ["Typed cover", "## Page 2", ...LINES]);
  assert.match(linesOf(await parse(page, "wall.png", png(600, 400))), /no text could be made out/);
});

test("each language that is named is used", async (t) => {
  const { page } = await withOcr(t, ["deu", "eng"]);
  const lines = ["Name: Jürgen Müller", "Straße: Große Brücke 12"];
  assert.deepEqual(
    linesOf(await parse(page, "brief.png", (await photo(page, lines, { type: "image/png" })).bytes)),
    lines,
  );
});

test("a language that is not served is named in the console, and bad options throw at once", async (t) => {
  const { page } = await withOcr(t, ["fra"]);
  const logged = page.waitForEvent("console", (message) => message.text().startsWith("Linda"));
  assert.match(linesOf(await parse(page, "a.png", png(9, 9))), /reader did not load/);
  assert.match((await logged).text(), /fra\.traineddata\.gz answered 404/);
  const { ocr } = await import(`${dist}/ocr.js`);
  assert.throws(() => ocr(), /needs assetsUrl/);
  assert.throws(() => ocr({ assetsUrl: "/ocr/", languages: "eng" }), /as a list/);
});
