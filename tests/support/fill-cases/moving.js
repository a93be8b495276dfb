import assert from "node:assert/strict";
import { allAre, form, input, select, statuses } from "../forms.js";

export const moving = {
  async "conditional fields appear, fill in the same batch, and go"(open) {
    const { fill, formData } = await open(
      form(
        `${input("Business", "type=checkbox")}<fieldset hidden disabled>${input("VAT", "required")}${input("Firm")}</fieldset>`,
        `$("business").onchange = ({ target }) => {
          const part = form.querySelector("fieldset");
          part.hidden = part.disabled = !target.checked;
        };`,
      ),
    );
    const receipt = await fill({ firm: "Acme", business: true });
    assert.deepEqual(await formData(), { business: "on", vat: "", firm: "Acme" });
    const { name, label, type } = receipt.appeared[0];
    assert.deepEqual([name, label, type, receipt.missing], ["vat", "VAT", "text", ["vat"]]);
    const { removed, missing } = await fill({ business: false });
    assert.deepEqual([removed, missing], [["vat", "firm"], []]);
  },

  async "selects that load from a server, one after the other, fill in one batch"(open) {
    const later = (html) => (_, response) => setTimeout(() => response.end(html), 150);
    const { fill, formData } = await open(
      form(
        select("Country", ["Canada"]) + select("Region", [], "disabled") + select("Town", []),
        `for (const [from, to] of [["country", "region"], ["region", "town"]])
          $(from).onchange = async () => {
            $(to).innerHTML = await (await fetch("/" + to)).text();
            $(to).disabled = false;
          };`,
      ),
      {
        routes: {
          "/region": later("<option></option><option>Ontario"),
          "/town": later("<option></option><option>Ottawa"),
        },
      },
    );
    const values = { town: "Ottawa", region: "Ontario", country: "Canada" };
    assert.deepEqual(statuses(await fill(values)), allAre("filled", values));
    assert.deepEqual(await formData(), values);
  },

  async "a field that a later one wipes is written again"(open) {
    const { fill, formData } = await open(
      form(input("Zip") + select("Country", ["Canada"]), `$("country").onchange = () => { $("zip").value = ""; };`),
    );
    const values = { zip: "K1A 0B1", country: "Canada" };
    assert.deepEqual(statuses(await fill(values)), allAre("filled", values));
    assert.deepEqual(await formData(), values);
  },

  async "errors are the page's own, and count only while they are shown"(open) {
    const { page, fill } = await open(
      form(
        `${input("One", 'aria-describedby="e1"')}<p id="e1" class="invalid-feedback" hidden>One is short</p>
        ${input("Two", 'aria-errormessage="e2"')}<p id="e2" hidden>Two is short</p>
        <div><label>Three <input name="three"></label><span id="e3" role="alert" hidden>Three is short</span></div>
        ${input("Four")}`,
        `window.invalidEvents = 0;
        form.addEventListener("invalid", () => invalidEvents++, true);
        form.addEventListener("focusout", ({ target }) => {
          const isFine = target.value.length > 2;
          if (target.name === "four") return target.setCustomValidity(isFine ? "" : "Four is short");
          if (target.name === "two") target.setAttribute("aria-invalid", !isFine);
          ({ one: e1, two: e2, three: e3 })[target.name].hidden = isFine;
        });`,
      ),
    );
    const { fields } = await fill({ one: "x", two: "x", three: "x", four: "x" });
    assert.deepEqual(
      Object.values(fields),
      ["One", "Two", "Three", "Four"].map((name) => ({ status: "invalid", value: "x", message: `${name} is short` })),
    );
    const fine = { one: "long", two: "long", three: "long", four: "long" };
    assert.deepEqual(statuses(await fill(fine)), allAre("filled", fine));
    assert.equal(await page.evaluate(() => invalidEvents), 0);
  },

  async "a server's verdict is waited for while the page says that it is busy"(open) {
    const { fill } = await open(
      form(
        `<div>${input("Handle")}<span role="alert" id="verdict"></span></div>`,
        `$("handle").onblur = async ({ target }) => {
          target.setAttribute("aria-busy", true);
          verdict.textContent = await (await fetch("/check")).text();
          target.removeAttribute("aria-busy");
        };`,
      ),
      { routes: { "/check": (_, response) => setTimeout(() => response.end("Taken"), 400) } },
    );
    assert.deepEqual((await fill({ handle: "priya" })).fields.handle, {
      status: "invalid",
      value: "priya",
      message: "Taken",
    });
  },

  async "repeated rows keep their names when one is added or removed"(open) {
    const { page, fill, press, names } = await open(
      form(
        `<div id="rows"><p><input name="guest[]" aria-label="Guest"></p></div><button type="button" id="add" data-linda-step>Add</button>`,
        `add.onclick = () => rows.insertAdjacentHTML("beforeend", '<p><input name="guest[]" aria-label="Guest"></p>');`,
      ),
    );
    const [first] = await names();
    const second = (await press("add")).appeared[0].name;
    const third = (await press("add")).appeared[0].name;
    await fill({ [first]: "Ann", [second]: "Bo" });
    await page.evaluate(() => rows.firstElementChild.remove());
    assert.deepEqual(await names(), [second, third]);
    await fill({ [third]: "Cy" });
    assert.deepEqual(await page.evaluate(() => new FormData(document.forms[0]).getAll("guest[]")), ["Bo", "Cy"]);
  },

  async "fields in nested shadow roots and slots fill, and the host hears it"(open) {
    const { page, fill, field } = await open(
      form(
        `<x-outer><span slot="caption">Your city</span></x-outer>`,
        `const outer = form.firstElementChild.attachShadow({ mode: "open" });
        outer.innerHTML = '<x-inner><slot name="caption"></slot></x-inner>';
        outer.firstChild.attachShadow({ mode: "open" }).innerHTML = '<label><slot></slot><input name="city"></label>';
        form.addEventListener("input", (event) => { window.state = event.composedPath()[0].value; });`,
      ),
    );
    assert.equal((await field("city")).label, "Your city");
    assert.equal((await fill({ city: "Leeds" })).fields.city.status, "filled");
    assert.equal(await page.evaluate(() => state), "Leeds");
  },

  async "fields in a same-origin frame fill"(open) {
    const inner = form(input("City") + select("Plan", ["Pro"]) + input("Gift", "type=checkbox"));
    const { page, fill, names } = await open(form(`${input("Name")}<iframe src="/inner" height="300"></iframe>`), {
      routes: { "/inner": inner },
    });
    assert.deepEqual(await names(), ["name", "city", "plan", "gift"]);
    await fill({ city: "Leeds", plan: "Pro", gift: true });
    const sent = await page.evaluate(() => Object.fromEntries(new FormData(frames[0].document.forms[0])));
    assert.deepEqual(sent, { city: "Leeds", plan: "Pro", gift: "on" });
  },

  async "a select that submits is stopped until the visitor agrees"(open) {
    const { page, fill, call, state } = await open(
      form(
        select("Sort", ["Price"], 'onchange="form.requestSubmit()"'),
        "window.submits = 0; form.onsubmit = () => { submits++; return false; };",
      ),
    );
    await fill({ sort: "Price" });
    assert.equal(await page.evaluate(() => submits), 0);
    await call("confirm", (await state()).pending[0].id, true);
    assert.equal(await page.evaluate(() => submits), 1);
  },
};
