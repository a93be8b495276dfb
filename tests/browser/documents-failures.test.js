// Files that cannot be read, and readers that cannot load or do not end.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withLinda } from "../support/browser.js";
import { docx, hold, paragraph, parse, pdf, photo, png, xlsx, zip } from "../support/documents.js";
import { FORM, lastUserText } from "../support/engine.js";

const CV = pdf([["Name: Priya"]]);
const cut = (bytes) => bytes.subarray(0, bytes.length / 2);
const KEY = `<${"ab".repeat(32)}>`;

/** Changes a field of each record in an archive's directory. */
function restated(archive, change) {
  const bytes = Buffer.from(archive);
  for (let at = bytes.indexOf("PK\x01\x02"); at >= 0; at = bytes.indexOf("PK\x01\x02", at + 1))
    change(bytes.subarray(at));
  return bytes;
}

const entries = (count) => zip(Object.fromEntries(Array.from({ length: count }, (_, index) => [`${index}.txt`, "x"])));

test("each file that cannot be read has a plain reason, and the next is read", async (t) => {
  const { page } = await withLinda(t, FORM);
  const locked = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${KEY} /U ${KEY} >> /ID [${KEY} ${KEY}]`;
  const cases = [
    ["locked.pdf", pdf([["Secret"]], { trailer: locked }), /needs a password/],
    ["locked.zip", restated(zip({ "a.txt": "x" }), (record) => record.writeUInt16LE(1, 8)), /needs a password/],
    ["cut.pdf", "%PDF-1.7\n1 0 obj", /damaged/],
    ["cut.docx", cut(docx(paragraph("Hello"))), /damaged/],
    ["cut.xlsx", cut(xlsx({ A: [["x"]] })), /damaged/],
    ["bad.xlsx", zip({ "xl/workbook.xml": "<workbook><sheets>" }), /damaged/],
    ["cut.xls", Buffer.from("d0cf11e0a1b11ae1", "hex"), /damaged/],
    ["cut.png", png(9, 9).subarray(0, 20), /damaged/],
    ["empty.pdf", "", /it is empty/],
    ["blank.txt", "\ufeff \r\n", /it is empty/],
    ["blank.xlsx", xlsx({ A: [] }), /it is empty/],
    ["blank.zip", zip({}), /it is empty/],
    ["blank.docx", docx("<w:p/>"), /has no text/],
    ["scan.pdf", pdf([{ jpeg: await photo(page, ["Scanned"]) }]), /has no text, and pictures or scans are not read/],
    ["tool.pdf", "MZ\x90\0\x03\0", /not a kind of file/],
    ["slides.pptx", zip({ "ppt/presentation.xml": "<p/>" }), /not a kind of file/],
    ["photo.heic", "\0\0\0\x18ftypheic\0\0\0\0", /as a JPEG or PNG/],
    ["many.zip", entries(1_001), /more than 1,000 entries/],
    ["big.zip", restated(entries(2), (record) => record.writeUInt32LE(50_000_001, 24)), /more than 100 MB/],
    ["big.docx", restated(docx(""), (record) => record.writeUInt32LE(30_000_000, 24)), /more than 100 MB/],
    ["understated.xlsx", restated(xlsx({ A: [["x"]] }), (record) => record.writeUInt32LE(9, 24)), /damaged/],
  ];
  for (const [name, content, reason] of cases) {
    const { info, text } = await parse(page, name, content);
    assert.match(info, reason, name);
    assert.equal(text, undefined, name);
  }
  assert.equal((await parse(page, "cv.pdf", CV)).text, "Name: Priya\n");
  assert.match((await parse(page, "full.zip", entries(1_000))).text, /# 999\.txt\nx\n$/);
});

test("a parser that fails on a scanned page costs only that page", async (t) => {
  const { page } = await withLinda(t, FORM);
  await page.evaluate(() => linda.parser("image/*", () => Promise.reject(new Error("the service is down"))));
  const scan = { jpeg: await photo(page, ["Scanned"]) };
  assert.match((await parse(page, "a.pdf", pdf([["Typed"], scan]))).text, /^Typed\n.*No text was read/s);
  assert.match((await parse(page, "b.pdf", pdf([scan]))).info, /the service is down/);
});

test("the chat and the model get the reason, and the conversation goes on", async (t) => {
  const { page, model, send } = await withLinda(t, FORM, { script: ["Please type it.", "Thanks."] });
  await hold(page, [["cv.pdf", cut(CV)]]);
  await page.evaluate(async () => {
    await linda.attach().open();
    await linda.send("Here", { files });
  });
  await page.getByRole("log").getByText("it is damaged or incomplete").waitFor();
  assert.match(lastUserText(model.requests[0]), /cv\.pdf.*damaged/);
  assert.equal((await send("Priya")).text, "Thanks.");
});

test("a worker that hangs is ended at the time limit, and a new one reads the next file", async (t) => {
  const routes = { "/linda/pdf-worker.js": 'onmessage = () => { for (;;); }; postMessage("ready");' };
  const { page, site } = await withLinda(t, FORM, { routes });
  await parse(page, "warm.txt", "Hello");
  await page.clock.install();
  const started = page.waitForEvent("worker");
  const reading = parse(page, "cv.pdf", CV);
  const closed = (await started).waitForEvent("close");
  await page.clock.fastForward(30_000);
  assert.match((await reading).info, /took too long/);
  await closed;
  delete site.routes["/linda/pdf-worker.js"];
  assert.equal((await parse(page, "cv.pdf", CV)).text, "Name: Priya\n");
});

test("a reader that does not load is the site's fault, and loads when it is back", async (t) => {
  const { page, site } = await withLinda(t, FORM);
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  for (const file of ["files-worker.js", "documents_bg.wasm", "pdf-worker.js"]) {
    await t.test(file, async () => {
      site.routes[`/linda/${file}`] = (_, response) => response.writeHead(503).end();
      assert.match((await parse(page, "cv.pdf", CV)).info, /reader did not load/);
      assert.match(logged.at(-1), /Serve all of dist/);
      delete site.routes[`/linda/${file}`];
    });
  }
  assert.equal((await parse(page, "cv.pdf", CV)).text, "Name: Priya\n");
});
