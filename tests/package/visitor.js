// What a visitor does in every set-up, and the servers that the built apps run on.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { browser } from "../support/browser.js";
import { pdf } from "../support/documents.js";
import { chatOf, filled, INTRODUCTION, PRIYA } from "../support/engine.js";
import { page as pageOf, startSite } from "../support/site.js";

export const CSP = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
export const TRUSTED_TYPES = `${CSP}; require-trusted-types-for 'script'; trusted-types linda`;

/** How a gzipped copy of a file starts, in base64. */
const GZIP = "H4sIAAAAAAA";
const PHONE = "+1 416 555 0142";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };
/** A dev server compiles while the visitor waits. */
const PATIENCE_MS = 120_000;

/** The sign-up form as plain HTML, with the script tag. */
export const plainPage = (script) =>
  pageOf(`<script src="${script}"></script>
    <form data-linda>
      <label>Full name <input name="fullName" autocomplete="name" required></label>
      <label>Email <input name="email" type="email" required></label>
      <label>Phone <input name="phone" type="tel" required></label>
    </form>`).replace("data:,", "/icon.svg");

/** The files of a folder by their paths, under `prefix`. */
export function filesIn(folder, prefix = "") {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(
    names.map((name) => [`${prefix}/${name.replaceAll("\\", "/")}`, readFileSync(join(folder, name))]),
  );
}

/** A server that has these files and no others, and sends `headers` with each. */
export async function host(t, files, headers = {}) {
  const all = { "/icon.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>', ...files };
  const route = ([path, body]) => [
    path.replace(/index\.html$/, ""),
    (_, response) =>
      response
        .writeHead(200, { ...headers, "content-type": TYPES[extname(path)] ?? "application/octet-stream" })
        .end(body),
  ];
  const site = await startSite(Object.fromEntries(Object.entries(all).map(route)));
  t.after(site.close);
  return site.url;
}

/** `complaints` collects what the page threw, logged as an error, or had refused by its CSP. */
export async function open(t, url) {
  const context = await (await browser()).newContext();
  t.after(() => context.close());
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const [complaints, requested, scripts] = [[], [], []];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  context.on("request", (request) => requested.push(request.url()));
  page.on("response", (response) => {
    // The body of one that was cancelled, or was a worker's, is gone.
    if (response.request().resourceType() === "script") scripts.push(response.text().catch(() => ""));
  });
  await page.goto(url);
  return { page, complaints, requested, scripts };
}

/**
 * Fills the form by chat, has a PDF parsed, searches with the regex module, and loads a skill and a browser mount.
 * With `losesFiles`, the bundler has left the package's files behind, so their copies in JS must load, and else not.
 */
export async function signUp(t, url, { losesFiles = false } = {}) {
  const { page, complaints, requested, scripts } = await open(t, url);
  const chat = chatOf(page);
  await chat.open();
  await chat.box.waitFor();
  await page.evaluate(() => Linda.get("form").ready);
  await chat.say(INTRODUCTION);
  await filled(page, "[name=email]", PRIYA.email);

  const buffer = pdf([["Contact details", `Phone: ${PHONE}`]]);
  await page
    .locator("linda-chat input[type=file]")
    .setInputFiles({ name: "me.pdf", mimeType: "application/pdf", buffer });
  await chat.box.press("Enter");
  await page.waitForFunction(() => {
    const { status, messages } = Linda.get("form").state;
    return !["loading", "working"].includes(status) && messages.some(({ files }) => files.length);
  });
  const unread = await page.evaluate(() => Linda.get("form").state.messages.flatMap(({ unread }) => unread ?? []));
  assert.deepEqual(unread, []);
  assert.deepEqual(await page.evaluate(() => Object.fromEntries(new FormData(document.forms[0]))), {
    ...PRIYA,
    phone: PHONE,
  });

  const hits = await page.evaluate(() => Linda.get("form").vfs.grep("^Phone: \\+\\d", "/user"));
  assert.deepEqual(
    hits.map(({ text }) => text),
    [`Phone: ${PHONE}`],
  );

  const [skill, locale] = await page.evaluate(() => {
    const config = { id: "extras", skills: ["address-verify"], mounts: [{ path: "/browser/locale", type: "locale" }] };
    const { vfs } = new Linda({ config });
    return Promise.all([vfs.read("/skills/installed/address-verify/SKILL.md"), vfs.ls("/browser/locale")]);
  });
  assert.match(skill, /name: address-verify/);
  assert.ok(locale.length);

  assert.equal(
    (await Promise.all(scripts)).some((text) => text.includes(GZIP)),
    losesFiles,
    "whether a copy loaded",
  );
  assert.deepEqual(
    complaints.filter((text) => !(losesFiles && /status of 404/.test(text))),
    [],
  );
  assert.deepEqual(
    requested.filter((address) => !/^(blob:)?http:\/\/127\.0\.0\.1:/.test(address)),
    [],
  );
}
