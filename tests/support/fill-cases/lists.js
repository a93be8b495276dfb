import assert from "node:assert/strict";
import { form } from "../forms.js";

/** Suggests towns from a server, and submits on Enter. The page's state is `window.chosen`. */
const SUGGESTING = form(
  `<label>Town <input id="box" role="combobox" aria-autocomplete="list" aria-controls="rows" aria-expanded="false"></label>
  <ul id="rows" role="listbox" hidden></ul><button>Go</button>`,
  `Object.assign(window, { chosen: "", submits: 0 });
  const show = (isOpen) => { rows.hidden = !isOpen; box.setAttribute("aria-expanded", isOpen); };
  form.onsubmit = () => { submits++; return false; };
  box.oninput = async () => {
    const typed = box.value.toLowerCase();
    const towns = (await (await fetch("/towns")).json()).filter((town) => typed && town.toLowerCase().startsWith(typed));
    if (typed !== box.value.toLowerCase() || !typed) return;
    rows.innerHTML = towns.map((town) => '<li role="option">' + town).join("");
    show(true);
  };
  box.onkeydown = ({ key }) => key === "Enter" ? form.requestSubmit() : key === "Escape" && show(false);
  box.onblur = () => { box.value = chosen; show(false); };
  rows.onmousedown = () => false;
  rows.onclick = ({ target }) => { box.value = chosen = target.textContent; show(false); };`,
);
const routes = { "/towns": (_, response) => setTimeout(() => response.end('["Leeds Castle", "Leeds", "York"]'), 200) };
const outcome = (page) => page.evaluate(() => [chosen, box.value, rows.hidden, submits, linda.state.pending.length]);

export const lists = {
  async "a suggestion from a server is waited for and chosen"(open) {
    const { page, fill } = await open(SUGGESTING, { routes });
    assert.deepEqual((await fill({ box: "leeds" })).fields.box, { status: "filled", value: "Leeds" });
    assert.deepEqual(await outcome(page), ["Leeds", "Leeds", true, 0, 0]);
  },

  async "with no suggestion that fits, nothing is chosen, left open or submitted"(open) {
    const { page, fill } = await open(SUGGESTING, { routes });
    assert.equal((await fill({ box: "Paris" })).fields.box.status, "rejected");
    assert.deepEqual(await outcome(page), ["", "", true, 0, 0]);
  },

  async "a list that opens on pointerdown, at the end of the body, is picked from and closed"(open) {
    const { page, fill } = await open(
      form(
        `<button type="button" id="plan" role="combobox" aria-label="Plan" aria-controls="rows" aria-expanded="false">Choose…</button>`,
        `plan.onpointerdown = ({ pointerType }) => {
          if (pointerType !== "mouse") return;
          document.body.insertAdjacentHTML("beforeend", '<ul id="rows" role="listbox"><li role="option">Free<li role="option">Pro</ul>');
          plan.setAttribute("aria-expanded", true);
          rows.onpointerup = ({ target }) => {
            plan.textContent = window.chosen = target.textContent;
            plan.setAttribute("aria-expanded", false);
            rows.remove();
          };
        };`,
      ),
    );
    assert.equal((await fill({ plan: "pro" })).fields.plan.status, "filled");
    assert.deepEqual(await page.evaluate(() => [chosen, !!window.rows]), ["Pro", false]);
  },
};
