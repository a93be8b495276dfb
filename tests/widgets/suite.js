// The same demands on every library, judged by what its application holds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { build } from "esbuild";
import { withLinda } from "../support/browser.js";
import { FIELDS } from "./fields.js";

const POPUPS = `:is([role=listbox],[role=option],[role=menu],[role=grid],[aria-expanded=true],[aria-label*=" 15, "]):not([aria-expanded=false] *)`;

async function bundle(app) {
  const { outputFiles } = await build({
    entryPoints: { app: fileURLToPath(new URL(`apps/${app}`, import.meta.url)) },
    outdir: "/",
    write: false,
    bundle: true,
    format: "esm",
    jsx: "automatic",
    conditions: ["production", "module"],
    define: { "process.env.NODE_ENV": '"production"', "process.env": "{}", ngDevMode: "false" },
    loader: { ".png": "dataurl", ".webp": "dataurl", ".svg": "dataurl" },
  });
  return { "/app.css": "", ...Object.fromEntries(outputFiles.map(({ path, text }) => [path, text])) };
}

/** The application, under a box that stands for the chat, on a page that is long enough to scroll. */
async function openApp(t, routes, path = "/") {
  const session = await withLinda(
    t,
    `<input id="chat" aria-label="Chat"><div id="app" style="max-width: 600px; margin: 300px 0 100vh"></div>
    <script type="module" src="/app.js"></script>`,
    { routes, path, head: `<link rel="stylesheet" href="/app.css">`, script: [{ text: "Thanks." }] },
  );
  const { page } = session;
  await page.waitForFunction(
    () =>
      window.held &&
      document.querySelector("form")?.checkVisibility({ checkOpacity: true }) &&
      !document
        .getAnimations()
        .some(({ playState, effect }) => playState === "running" && effect.getTiming().iterations < 2),
  );
  const fields = await Promise.all((await session.names()).map(session.field));
  return {
    ...session,
    fields,
    nameOf: (key) => fields.find(({ label }) => label === FIELDS[key].label)?.name ?? key,
    held: async () => JSON.parse(await page.evaluate(() => JSON.stringify(held()))),
  };
}

const sorted = (value) => (Array.isArray(value) ? value.toSorted() : value);

/** Writes one batch. Each of `writes` is `[key, written, held afterwards]`. */
async function assertWrite(app, writes, status) {
  const receipt = await app.fill(Object.fromEntries(writes.map(([key, value]) => [app.nameOf(key), value])));
  const held = await app.held();
  const faults = writes.flatMap(([key, , wanted]) => {
    const outcome = receipt.fields?.[app.nameOf(key)];
    const isHeld = isDeepStrictEqual(sorted(held[key]), sorted(wanted));
    if (isHeld && outcome?.status === status) return [];
    const kind = outcome?.status === "filled" ? "FALSE RECEIPT" : "wrong";
    return `${kind} ${key}: holds ${JSON.stringify(held[key])}, receipt ${JSON.stringify(outcome ?? receipt)}`;
  });
  assert.ok(!faults.length, faults.join("\n"));
  assert.deepEqual([receipt.note, receipt.appeared ?? [], receipt.removed ?? []], [undefined, [], []]);
}

async function assertManners({ page, state, errors }) {
  // A pop-up that is fading out has been closed.
  await page.locator(POPUPS).filter({ visible: true }).first().waitFor({ state: "hidden", timeout: 3_000 });
  const seen = await page.evaluate(() => [document.activeElement.id, scrollY, !!window.wasSubmitted]);
  assert.deepEqual(seen, ["chat", 0, false], "the focus, the scroll position, and whether it submitted");
  assert.deepEqual([(await state()).pending, await errors()], [[], []]);
}

async function assertUpload(app) {
  await app.page.evaluate(() =>
    linda.send("My CV", { files: [new File(["Priya Raman"], "cv.txt", { type: "text/plain" })] }),
  );
  const [{ name: id }] = await app.call("vfs.ls", "/user/files");
  const name = app.nameOf("resume");
  assert.equal((await app.fill({ [name]: `/user/files/${id}` })).fields[name].status, "pending");
  assert.equal((await app.held()).resume, undefined);
  await app.call("confirm", (await app.state()).pending[0].id, true);
  await app.page.waitForFunction(() => held().resume === "cv.txt", null, { timeout: 10_000 });
  assert.deepEqual((await app.field(name)).value, ["cv.txt"]);
}

/** `names` are the application's fields in page order. `dialog` are those to try again in the library's modal dialog. */
export function library(app, names, { dialog } = {}) {
  const keys = names.split(" ");
  const round = (index, some = keys) =>
    some.filter((key) => FIELDS[key].writes.length).map((key) => [key, ...FIELDS[key].writes[index]]);
  const wrong = (some, held) =>
    some.filter((key) => FIELDS[key].wrong).map((key) => [key, FIELDS[key].wrong, held[key]]);

  test(app, async (t) => {
    const routes = await bundle(app);
    const form = await openApp(t, routes);
    await form.page.focus("#chat");

    await t.test("each widget is one field, with its label", () =>
      assert.equal(form.fields.map(({ label }) => label).join(" | "), keys.map((key) => FIELDS[key].label).join(" | ")),
    );
    await t.test("empty widgets read as empty", () => {
      const emptyOf = (label) => Object.values(FIELDS).find((field) => field.label === label)?.empty ?? "";
      const isEmpty = ({ label, value }) => String(value || "") === emptyOf(label);
      assert.deepEqual(
        form.fields.filter((field) => !isEmpty(field)).map(({ label, value }) => [label, value]),
        [],
      );
    });
    await t.test("one write fills them all", () => assertWrite(form, round(0), "filled"));
    await t.test("filling keeps its manners", () => assertManners(form));
    await t.test("a second write replaces the values", () => assertWrite(form, round(1), "filled"));
    if (wrong(keys, {}).length) {
      await t.test("a wrong option is rejected, and the old value stays", async () =>
        assertWrite(form, wrong(keys, await form.held()), "rejected"),
      );
    }
    await t.test("replacing and rejecting keep their manners", () => assertManners(form));
    if (keys.includes("resume")) await t.test("a file is attached once the visitor agrees", () => assertUpload(form));
    if (dialog) {
      await t.test("a modal dialog stays open", async (t) => {
        const modal = await openApp(t, routes, "/?dialog");
        await assertWrite(modal, round(0, dialog.split(" ")), "filled");
        await assertWrite(modal, wrong(dialog.split(" "), await modal.held()), "rejected");
        assert.equal((await modal.held()).isOpen, true);
      });
    }
  });
}
