import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import test from "node:test";
import { form, input } from "../support/forms.js";
import { assertAccessible, call, example, fill, withSkill } from "./skill-support.js";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const open = (t, body) => withSkill(t, "signature-capture", form(body));

test("a drawn signature goes to the form as an image, with its hash in the record", async (t) => {
  const { page, turn, card, button, answer, complete } = await open(
    t,
    input("Signature", 'type=file data-linda-hint="I confirm the above."'),
  );
  await turn("I'll sign.", call("signature_request", {}));
  const pad = card("Signature").getByRole("img");
  await pad.click();
  await button("Signature", "Sign").click();
  await card("Signature").getByText("There is no signature yet.").waitFor();
  await assertAccessible(page);

  await pad.hover({ position: { x: 30, y: 40 } });
  const { x, y } = await pad.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 40, { steps: 4 });
  await page.mouse.up();
  await answer(() => button("Signature", "Sign").click());
  const { bytes, type, inked } = await page.evaluate(async () => {
    const [file] = document.querySelector("input").files;
    const image = await createImageBitmap(file);
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const inked = pen.getImageData(0, 0, image.width, image.height).data.filter((level) => level < 30).length;
    return { bytes: [...new Uint8Array(await file.arrayBuffer())], type: file.type, inked };
  });
  assert.ok(type === "image/png" && inked > 1000);
  const [{ signedAt, ...record }] = (await complete()).signatures;
  assert.deepEqual(record, {
    field: "signature",
    statement: "Signature\nI confirm the above.",
    method: "drawn",
    sha256: sha256(Buffer.from(bytes)),
  });
  assert.equal(new Date(signedAt).toISOString(), signedAt);
});

test("a typed name signs by keyboard alone, and its record goes when it is changed", async (t) => {
  const { page, turn, card, answer, complete, formData } = await open(t, input("Signature") + input("Signature date"));
  await turn("I'll sign.", call("signature_request", {}));
  await card("Signature").getByLabel("Type your full name").focus();
  await page.keyboard.type(" Ada  Example");
  await answer(() => page.keyboard.press("Enter"));
  assert.equal((await formData()).signature, "Ada Example");
  assert.equal((await complete()).signatures[0].sha256, sha256("Ada Example"));
  await page.fill("[name=signature]", "Someone Else");
  assert.equal(await complete(), undefined);
});

test("the model cannot sign", async (t) => {
  const { page, turn, forge, complete, formData, state } = await open(
    t,
    input("Signature") + input("Sign here", "type=file") + input("Name"),
  );
  const path = await page.evaluate(() => linda.addFile(new File(["x"], "scan.png", { type: "image/png" })));
  const { fields } = await turn("Sign for me.", fill({ signature: "Ada Example", sign_here: path, name: "Ada" }));
  assert.deepEqual(
    Object.values(fields).map(({ status }) => status),
    ["blocked", "blocked", "filled"],
  );
  assert.match(fields.signature.message, /Only the visitor can sign/);
  assert.match(await forge(example("signature-capture")), /own tools/);
  assert.equal(await complete({ "signature-capture": example("signature-capture") }), undefined);
  assert.deepEqual([(await formData()).signature, (await state()).pending], ["", []]);
});

test("with no field for it, the image is in the result", async (t) => {
  const { turn, card, button, answer, complete } = await open(t, input("Name"));
  await turn("I'll sign.", call("signature_request", {}));
  await card("Your signature").getByLabel("Or type your full name").fill("山田 太郎");
  await answer(() => button("Your signature", "Sign").click());
  const [{ image, sha256: hash, method }] = (await complete()).signatures;
  assert.deepEqual([method, sha256(Buffer.from(image.split(",")[1], "base64"))], ["typed", hash]);
});
