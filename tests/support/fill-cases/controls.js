import assert from "node:assert/strict";
import { allAre, form, group, input, select, statuses } from "../forms.js";

const TYPED = {
  text: "Zoë O'Neil 李",
  email: "priya@acme.io",
  tel: "+44 20 7946 0958",
  url: "https://acme.io/a?b=c",
  search: "blue shoes",
  number: "12.5",
  range: "70",
  date: "2027-03-01",
  time: "14:30",
  "datetime-local": "2027-03-01T14:30",
  month: "2027-03",
  week: "2027-W09",
  color: "#1a2b3c",
};

export const controls = {
  async "every type of input fills"(open) {
    const inputs = Object.keys(TYPED).map((type) => input(type, `type="${type}" step="any"`));
    const { fill, formData } = await open(form(inputs.join("")));
    assert.deepEqual(statuses(await fill(TYPED)), allAre("filled", TYPED));
    assert.deepEqual(await formData(), TYPED);
  },

  async "text areas, lists and groups fill, and an array replaces a selection"(open) {
    const { page, fill } = await open(
      form(`<label>Notes <textarea name="notes"></textarea></label>${input("Gift", "type=checkbox")}
        ${select("Plan", ['<optgroup label="Paid"><option value="p">Pro</option></optgroup>'])}
        ${select("Days", ["Mon", "Tue", "Wed"], "multiple")}
        ${group("radio", "Size", ["Small", "Large"])}${group("checkbox", "Extras", ["Bag", "Box", "Bow"])}`),
    );
    const sent = () => page.evaluate(() => [...new FormData(document.forms[0])].map((pair) => pair.join("=")).join());
    const values = {
      notes: "a\nb",
      gift: true,
      plan: "Pro",
      days: ["Mon", "Wed"],
      size: "Large",
      extras: ["Bag", "Bow"],
    };
    assert.deepEqual(statuses(await fill(values)), allAre("filled", values));
    assert.equal(await sent(), "notes=a\nb,gift=on,plan=p,days=Mon,days=Wed,size=large,extras=bag,extras=bow");
    await fill({ notes: "", gift: false, plan: null, days: ["Tue"], size: "small", extras: ["Box"] });
    assert.equal(await sent(), "notes=,plan=,days=Tue,size=small,extras=box");
  },

  async "the page hears focus, input, change and blur, once each and in page order"(open) {
    const { page, fill } = await open(
      form(
        input("First") + select("Second", ["A"]) + input("Third", "type=checkbox"),
        `window.heard = [];
        for (const type of ["focusin", "input", "change", "focusout"])
          form.addEventListener(type, ({ target }) => heard.push(target.name + " " + type));`,
      ),
    );
    await fill({ third: true, second: "A", first: "x" });
    const events = (name) => ["focusin", "input", "change", "focusout"].map((type) => `${name} ${type}`);
    assert.deepEqual(await page.evaluate(() => heard), ["first", "second", "third"].flatMap(events));
  },

  async "a checkbox's handler runs only when its state must change"(open) {
    const { page, fill } = await open(form(input("Gift", 'type=checkbox onclick="clicks++"'), "window.clicks = 0"));
    await fill({ gift: true });
    assert.equal((await fill({ gift: true })).fields.gift.status, "filled");
    assert.equal(await page.evaluate(() => clicks), 1);
  },

  async "an invisible checkbox is a field when its label is on show"(open) {
    const { fill, formData, names } = await open(
      form(`<input type="checkbox" id="a" name="gift" style="display:none"><label for="a">Gift wrap</label>
        <label><input type="checkbox" name="rush" style="opacity:0;position:absolute;width:0"> Rush</label>
        <label hidden><input type="checkbox" name="unseen"> Unseen</label>`),
    );
    assert.deepEqual(await names(), ["gift", "rush"]);
    await fill({ gift: true, rush: true });
    assert.deepEqual(await formData(), { gift: "on", rush: "on" });
  },

  async "controls that shadow the form's own properties are ordinary fields"(open) {
    const shadowing =
      `action id elements submit name children length matches closest style hidden parentElement parentNode
      childNodes nodeType localName querySelectorAll getAttribute getRootNode shadowRoot ownerDocument assignedSlot
      getBoundingClientRect checkVisibility firstElementChild`.split(/\s+/);
    const { page, fill, read } = await open(
      `<form>${shadowing.map((name) => `<p><label>A ${name} <input name="${name}"></label>`).join("")}</form>`,
    );
    const values = Object.fromEntries(shadowing.map((name) => [name, `my ${name}`]));
    assert.deepEqual(statuses(await fill(values)), allAre("filled", values));
    assert.deepEqual(await page.evaluate(() => Object.fromEntries(new FormData(document.forms[0]))), values);
    assert.match(await read("/page/text.md"), /A childNodes \[field childNodes\]/);
  },

  async "a receipt tells each outcome truly"(open) {
    const { fill, formData } = await open(
      form(
        input("Name") +
          input("Zip", 'pattern="\\d{5}"') +
          input("Code", "maxlength=10") +
          input("Locked", "disabled") +
          input("Fixed", "readonly value=same") +
          input("Secret", "type=password") +
          input("Terms", "type=checkbox required") +
          input("Stubborn", `oninput="value = ''"`) +
          input("City", "required"),
      ),
    );
    const values = { name: "Priya", zip: "12", code: "12345678901", locked: "x", fixed: "x", secret: "x" };
    const receipt = await fill({ ...values, terms: true, stubborn: "x", nmae: "x" });
    assert.deepEqual(statuses(receipt), {
      name: "filled",
      zip: "invalid",
      code: "rejected",
      locked: "rejected",
      fixed: "rejected",
      secret: "blocked",
      terms: "pending",
      stubborn: "failed",
      nmae: "rejected",
    });
    assert.match(receipt.fields.code.message, /at most 10/);
    assert.match(receipt.fields.nmae.message, /"name"/);
    assert.deepEqual(receipt.missing, ["zip", "terms", "city"]);
    const sent = { name: "Priya", zip: "12", code: "", fixed: "same", secret: "", stubborn: "", city: "" };
    assert.deepEqual(await formData(), sent);
  },

  async "a value shorter than minlength is invalid, as if it had been typed"(open) {
    const { fill } = await open(form(input("Handle", "minlength=5")));
    const { fields, missing } = await fill({ handle: "abc" });
    assert.deepEqual([fields.handle.status, missing], ["invalid", ["handle"]]);
    assert.match(fields.handle.message, /5/);
    assert.equal((await fill({ handle: "abcde" })).fields.handle.status, "filled");
  },

  async "undo restores one field, or the whole last write"(open) {
    const { fill, call, formData } = await open(
      form(
        input("Name") +
          select("Plan", ["Free", "Pro"]) +
          group("radio", "Size", ["S", "L"]) +
          input("Gift", "type=checkbox"),
      ),
    );
    await fill({ name: "Priya" });
    await fill({ name: "Anna", plan: "Pro", size: "L", gift: true });
    await call("undo", "plan");
    assert.deepEqual(await formData(), { name: "Anna", plan: "", size: "l", gift: "on" });
    await call("undo");
    assert.deepEqual(await formData(), { name: "Priya", plan: "" });
  },
};
