// Documents that other people's programs wrote. `expected.json` says what each must give.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { withLinda } from "../support/browser.js";
import { parse } from "../support/documents.js";

const folder = join(process.env.LINDA_TEST_DATA, "documents");
const expected = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
const REASONS = { encrypted: /needs a password/, "no-text": /has no text/ };

/** Without what Markdown, or a font's shaping, adds. */
const plain = (text) =>
  text
    .normalize("NFKC")
    .replace(/[\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff\\*_~`]/g, "")
    .replace(/[\s|]+/g, " ");

test("public documents give their text or their refusal, under any name", async (t) => {
  const { page } = await withLinda(t, "<form></form>");
  for (const [path, { about, contains = [], absent = [], refusal }] of Object.entries(expected)) {
    await t.test(`${path}: ${about}`, async () => {
      const bytes = readFileSync(join(folder, path));
      const { info, text } = await parse(page, basename(path), bytes);
      assert.equal((await parse(page, "upload.txt", bytes, "text/plain")).text, text);
      if (refusal) return assert.deepEqual([text, REASONS[refusal].test(info)], [undefined, true], info);
      assert.ok(text, info);
      for (const part of contains) assert.ok(plain(text).includes(plain(part)), `No "${part}" in:\n${text}`);
      for (const part of absent) assert.ok(!plain(text).includes(plain(part)), `"${part}" is in the text`);
    });
  }
});
