import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { withLinda } from "../support/browser.js";
import { form, input } from "../support/forms.js";
import { root } from "../support/site.js";
import { call, example, fill, withSkill } from "./skill-support.js";

const NAMES = readdirSync(`${root}/skills`);
const FORM = form(input("Email") + input("Card number"));

test("a page downloads the skills that it names, and no others", async (t) => {
  const chunks = ({ site }) => NAMES.filter((name) => site.requested.some((path) => path.includes(name)));
  const plain = await withLinda(t, FORM, { script: [fill({ email: "a@example.com" }), "Done."] });
  await plain.send("a@example.com");
  assert.deepEqual(
    plain.site.requested.filter((path) => /skills|checks/.test(path)),
    [],
  );

  const paying = await withSkill(t, "payment-intake", FORM);
  await paying.turn("Pay.", call("payment_collect", {}));
  assert.deepEqual(chunks(paying), ["payment-intake"]);
});

test("each skill's folder is served whole, and its example fits its schema", async (t) => {
  const {
    call: api,
    read,
    model,
    send,
    errors,
  } = await withLinda(t, FORM, { script: ["Hi."], config: { skills: NAMES } });
  await send("Hello.");
  const [{ tools, messages }] = model.requests;
  assert.equal(NAMES.length, 8);
  for (const name of NAMES) {
    const [folder, text] = [`/skills/installed/${name}`, readFileSync(`${root}/skills/${name}/SKILL.md`, "utf8")];
    assert.equal((await read(`${folder}/SKILL.md`)).trim(), text.trim());
    assert.ok(
      text.startsWith(`---\nname: ${name}\n`) && messages[0].content.includes(/^description: (.*)/m.exec(text)[1]),
    );
    for (const [, link] of text.matchAll(/\]\((.*?)\)/g)) assert.ok(JSON.parse(await read(`${folder}/${link}`)), link);
    for (const [, tool] of text.matchAll(/`([a-z]+_[a-z]+)`/g))
      assert.ok(
        tools.some((one) => one.function.name === tool),
        tool,
      );
    assert.equal((await api("vfs.write", `${folder}/result.json`, example(name)))?.error, undefined, name);
  }
  assert.deepEqual(await errors(), []);
});

test("a misspelled name is an error that names the nearest", async (t) => {
  const { send } = await withLinda(t, FORM, { config: { skills: ["payment-intake", "resume-intak"] } });
  const { error } = await send("Hello.");
  assert.deepEqual([error.code, error.retryable], ["SKILL_INVALID", false]);
  assert.match(error.message, /"resume-intak"\. Did you mean "resume-intake"\?/);
});

test("a veto of onSkillActivate keeps the card away", async (t) => {
  const setUp = () => linda.on("onSkillActivate", () => ({ veto: true, reason: "Not here." })) && 0;
  const { turn, state } = await withSkill(t, "payment-intake", FORM, { setUp });
  assert.match(await turn("Pay.", call("payment_collect", {})), /Not here/);
  assert.deepEqual((await state()).pending, []);
});

test("checks that fail to load are tried again", async (t) => {
  const routes = { "/linda/checks_bg.wasm": (_, response) => response.writeHead(503).end() };
  const { turn, site } = await withSkill(t, "payment-intake", FORM, { routes });
  assert.match(await turn("Pay.", call("payment_collect", {})), /checks did not load/);
  delete site.routes["/linda/checks_bg.wasm"];
  assert.equal((await turn("Again.", call("payment_collect", {}))).status, "pending");
});

test("a card works under a strict CSP, in the page's language and the owner's words", async (t) => {
  const policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src *; img-src data:; require-trusted-types-for 'script'";
  const { page, turn, button, answer } = await withSkill(
    t,
    "signature-capture",
    `<form>${input("Unterschrift", "type=file")}</form>`,
    {
      lang: "de",
      head: `<meta http-equiv="content-security-policy" content="${policy}">`,
      config: { ui: { strings: { "signature-capture.sign": "Signieren" } } },
      setUp: () => {
        window.violations = [];
        addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
      },
    },
  );
  await turn("Los.", call("signature_request", {}));
  await page.getByLabel("Oder den vollen Namen eintippen").fill("Ada Example");
  assert.match(await answer(() => button("Unterschrift", "Signieren").click()), /signed/);
  assert.deepEqual(await page.evaluate(() => violations), []);
});
