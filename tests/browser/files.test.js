// The visitor's files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withLinda } from "../support/browser.js";
import { chatOf, FORM, filled, lastUserText } from "../support/engine.js";

const TEXT = "Name: José Müller\nCompany: Café “Zoë” – €5\n";
const utf16 = (text) => Buffer.from(text, "utf16le");

/** Sends each `[name, content, type]` as a file of one message. */
const sendFiles = (page, files) =>
  page.evaluate(
    (given) =>
      linda.send("", { files: given.map(([name, bytes, type]) => new File([new Uint8Array(bytes)], name, { type })) }),
    files.map(([name, content, type]) => [name, [...Buffer.from(content)], type]),
  );

test("text is read the same however it was saved", async (t) => {
  const saved = {
    utf8: TEXT,
    bom: `\ufeff${TEXT}`,
    crlf: TEXT.replaceAll("\n", "\r\n"),
    cr: TEXT.replaceAll("\n", "\r"),
    ctrlZ: `${TEXT}\x1a`,
    utf16le: utf16(`\ufeff${TEXT}`),
    utf16be: utf16(`\ufeff${TEXT}`).swap16(),
    coloured: TEXT.replace(/^\w+/gm, "\x1b[1;31m$&\x1b[0m"),
  };
  const { page, read } = await withLinda(t, FORM, { script: ["Thanks."] });
  await sendFiles(page, [["replaced", `${TEXT}\ufffd`], ...Object.entries(saved)]);
  assert.equal(await read("/user/files/1/parsed/text.md"), `${TEXT}\ufffd`);
  for (const [index, name] of Object.keys(saved).entries())
    assert.equal(await read(`/user/files/${index + 2}/parsed/text.md`), TEXT, name);
});

test("the model is told where a file is, or why it was not read, and gets no text unasked", async (t) => {
  const { page, model, read } = await withLinda(t, FORM, { script: ["Thanks."] });
  await sendFiles(page, [
    ["me.txt", TEXT, "text/plain"],
    ["empty.txt", ""],
    ["cv.txt", "%PDF-1.7\n1 0 obj", "text/plain"],
    ["photo.png", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex")],
  ]);
  assert.match(await read("/user/files/1/info.md"), /me\.txt.*text\/plain.*\d+ bytes/s);
  assert.match(await read("/user/files/2/info.md"), /not read: it is empty/);
  for (const id of [3, 4]) {
    assert.match(await read(`/user/files/${id}/info.md`), /damaged/);
    assert.equal((await read(`/user/files/${id}/parsed/text.md`)).error.code, "ENOENT");
  }
  assert.match(lastUserText(model.requests[0]), /\/user\/files\/1 \(me\.txt\).*\/user\/files\/3.*damaged/s);
  assert.doesNotMatch(JSON.stringify(model.requests), /Müller/);
});

test("a parser is chosen by type or extension, and one that fails, hangs or gives no text is a reason", async (t) => {
  const { page, read } = await withLinda(t, FORM, { script: ["Thanks."], config: { limits: { callMs: 2_000 } } });
  await page.evaluate(() => {
    linda.parser("application/pdf", async ({ name }) => `By type: ${name}`);
    linda.parser(".docx", () => "By extension");
    linda.parser("docx", () => "Undone")();
    linda.parser("bad", () => Promise.reject(new Error("it needs a password")));
    linda.parser("void", () => {});
    linda.parser("slow", () => new Promise(() => {}));
  });
  const names = ["CV.DOCX", "a.bad", "a.void", "a.slow"];
  await sendFiles(page, [["cv", "\0", "application/pdf"], ...names.map((name) => [name, "\0"])]);
  assert.equal(await read("/user/files/1/parsed/text.md"), "By type: cv");
  assert.equal(await read("/user/files/2/parsed/text.md"), "By extension");
  assert.match(await read("/user/files/3/info.md"), /needs a password/);
  assert.match(await read("/user/files/4/info.md"), /gave no text/);
  assert.match(await read("/user/files/5/info.md"), /too long/);
});

test("a vetoed or oversized file has a reason and no text, and too many files are refused", async (t) => {
  const { page, call, read } = await withLinda(t, FORM, { script: ["Thanks."] });
  const code = await page.evaluate(async () => {
    linda.on("onFileUpload", ({ file }) => ({ veto: file.name === "no.txt", reason: "Not that one" }));
    const sizes = { "no.txt": 5, "long.txt": 10_000_001, "huge.txt": 25_000_001 };
    await linda.send("", { files: Object.entries(sizes).map(([name, size]) => new File(["z".repeat(size)], name)) });
    return linda.send("", { files: Array(21).fill(new File(["z"], "a.txt")) }).catch((error) => error.code);
  });
  assert.match(await read("/user/files/1/info.md"), /Not that one/);
  assert.match(await read("/user/files/2/info.md"), /10 MB of text/);
  assert.match(await read("/user/files/3/info.md"), /25 MB/);
  assert.deepEqual([await call("vfs.grep", "zzz", "/user"), code], [[], "MESSAGE_TOO_LONG"]);
});

test("a file can be picked, dropped or pasted in the chat, and guided mode fills from it", async (t) => {
  const { page, state } = await withLinda(t, FORM);
  const chat = chatOf(page);
  await page.evaluate(() => linda.attach().open());
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), chat.button("Attach a file").click()]);
  await chooser.setFiles({ name: "picked.txt", mimeType: "text/plain", buffer: Buffer.from(TEXT) });
  await chat.box.evaluate((box) => {
    const holding = (name) => {
      const data = new DataTransfer();
      data.items.add(new File(["Email: jose@example.com"], name));
      return data;
    };
    box.dispatchEvent(new DragEvent("drop", { dataTransfer: holding("dropped.txt"), bubbles: true }));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData: holding("pasted.txt") }));
  });
  await chat.button("Remove: pasted.txt").click();
  await chat.button("Send").click();
  await filled(page, "[name=email]", "jose@example.com");
  await filled(page, "[name=fullName]", "José Müller");
  assert.deepEqual((await state()).messages[0].files, ["picked.txt", "dropped.txt"]);
});
