// The readers' workers in Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { docx, paragraph, parse, pdf, photo, xlsx } from "../support/documents.js";
import { page as pageOf, startSite } from "../support/site.js";

test("each reader runs, and a scan is drawn for a parser", async (t) => {
  const site = await startSite({ "/": pageOf("<form></form>") });
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.LINDA_FIREFOX });
  t.after(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.evaluate(async () => {
    window.linda = new (await import("/linda/index.js")).Linda({ config: { mounts: [{ type: "opfs" }] } });
    linda.parser("image/*", async (file) => `${(await createImageBitmap(file)).height} high`);
  });
  for (const [content, text] of [
    [pdf([["Name: Zoë"]]), "Name: Zoë\n"],
    [pdf([{ jpeg: await photo(page, ["Scanned"]) }]), "2800 high\n"],
    [docx(paragraph("Zoë")), "Zoë\n"],
    [xlsx({ A: [[new Date("1990-03-07")]] }), "## A\n1990-03-07\n"],
  ]) {
    const read = await parse(page, "upload", content, "");
    assert.equal(read.text, text, read.info);
  }
  const moved = await page.evaluate(async () => {
    await linda.vfs.write("/browser/opfs/a/note", "Kept");
    await linda.vfs.mv("/browser/opfs/a", "/browser/opfs/b");
    return linda.vfs.read("/browser/opfs/b/note");
  });
  assert.equal(moved, "Kept");
});
