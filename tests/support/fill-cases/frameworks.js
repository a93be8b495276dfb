import assert from "node:assert/strict";
import { allAre, form, input, statuses, withLibrary } from "../forms.js";

/** `render` is the body of a component with `state` and `set(name, value)`. The page's state is `window.state`. */
const reactApp = (initial, render) => `<div id="app"></div><script>
  function App() {
    const [state, setState] = React.useState(${JSON.stringify(initial)});
    const set = (name, value) => setState((old) => ({ ...old, [name]: value }));
    const bind = (name) => ({ name, "aria-label": name, value: state[name], onChange: (e) => set(name, e.target.value) });
    React.useEffect(() => { window.state = state; });
    return h("form", null, ${render});
  }
  createRoot(app).render(h(App));
</script>`;

async function openReact(open, initial, render) {
  const opened = await open(reactApp(initial, render), withLibrary("react"));
  await opened.page.waitForFunction(() => window.state);
  return { ...opened, appState: () => opened.page.evaluate(() => state) };
}

export const frameworks = {
  async "React's state holds every controlled value"(open) {
    const { fill, appState } = await openReact(
      open,
      { name: "", bio: "", plan: "", day: "", level: "1", gift: false, size: "", late: "" },
      `h("input", bind("name")), h("textarea", bind("bio")),
      h("select", bind("plan"), h("option"), h("option", { value: "pro" }, "Pro")),
      h("input", { ...bind("day"), type: "date" }), h("input", { ...bind("level"), type: "range" }),
      h("input", { ...bind("gift"), type: "checkbox", checked: state.gift, onChange: (e) => set("gift", e.target.checked) }),
      ["s", "l"].map((value) => h("input", { ...bind("size"), key: value, type: "radio", value, checked: state.size === value })),
      h("input", { name: "late", onBlur: (e) => set("late", e.target.value) })`,
    );
    const values = {
      name: "Priya",
      bio: "a\nb",
      plan: "pro",
      day: "2027-03-01",
      level: "40",
      gift: true,
      size: "l",
      late: "x",
    };
    assert.deepEqual(statuses(await fill(values)), allAre("filled", values));
    assert.deepEqual(await appState(), values);
  },

  async "a value that React refuses is failed, and one that it reformats is reported as shown"(open) {
    const { fill, appState } = await openReact(
      open,
      { frozen: "", upper: "", off: false },
      `h("input", { ...bind("frozen"), onChange() {} }),
      h("input", { ...bind("upper"), onChange: (e) => set("upper", e.target.value.toUpperCase()) }),
      h("input", { name: "off", type: "checkbox", checked: false, onChange() {} })`,
    );
    const receipt = await fill({ frozen: "x", upper: "sw1a 1aa", off: true });
    assert.deepEqual(statuses(receipt), { frozen: "failed", upper: "filled", off: "failed" });
    assert.equal(receipt.fields.upper.value, "SW1A 1AA");
    assert.deepEqual(await appState(), { frozen: "", upper: "SW1A 1AA", off: false });
  },

  async "inputs that React rebuilds at each change keep their names and values"(open) {
    const { fill, appState, names } = await openReact(
      open,
      { first: "", last: "" },
      `["first", "last"].map((name) => h("input", { ...bind(name), name: undefined, key: Math.random() }))`,
    );
    const values = { first: "Priya", last: "Shah" };
    assert.deepEqual(statuses(await fill(values)), allAre("filled", values));
    assert.equal((await fill({ first: "Anna" })).fields.first.status, "filled");
    assert.deepEqual([await appState(), await names()], [{ first: "Anna", last: "Shah" }, ["first", "last"]]);
  },

  async "Vue's model holds every value, with .lazy and .number too"(open) {
    const { page, fill } = await open(
      `<form id="app"><input name="name" v-model.lazy="name"><input name="seats" type="number" v-model.number="seats">
        <select name="days" multiple v-model="days"><option>Mon</option><option>Tue</option></select>
        <label v-for="one in ['a', 'b', 'c']"><input type="checkbox" name="tags" :value="one" v-model="tags">{{ one }}</label>
      </form><script>
        window.state = Vue.reactive({ name: "", seats: "", days: [], tags: [] });
        Vue.createApp({ setup: () => state }).mount("#app");
      </script>`,
      withLibrary("vue"),
    );
    const values = { name: "Priya", seats: 25, days: ["Mon", "Tue"], tags: ["a", "c"] };
    assert.deepEqual(statuses(await fill(values)), allAre("filled", values));
    assert.deepEqual(JSON.parse(await page.evaluate(() => JSON.stringify(state))), values);
  },

  async "a value that late hydration wipes is written again"(open) {
    const { page, fill } = await open(
      form(
        input("Name"),
        `form.addEventListener("input", () => requestAnimationFrame(() => {
          form.innerHTML = ${JSON.stringify(input("Name"))};
          form.oninput = ({ target }) => { window.state = target.value; };
        }), { once: true });`,
      ),
    );
    assert.equal((await fill({ name: "Priya" })).fields.name.status, "filled");
    assert.equal(await page.evaluate(() => state), "Priya");
  },

  async "a mask with its own buffer, which reads `which`, is typed into"(open) {
    const { page, fill } = await open(
      form(
        input("Phone", "type=tel"),
        `window.buffer = "";
        const show = () => { $("phone").value = buffer.replace(/(...)(...)(.+)/, "($1) $2-$3"); };
        $("phone").onblur = show;
        $("phone").onkeydown = ({ which }) => { if (which === 8) buffer = ""; };
        $("phone").onkeypress = (event) => {
          event.preventDefault();
          if (event.which >= 48 && event.which <= 57) buffer += String.fromCharCode(event.which);
          show();
        };`,
      ),
    );
    const { fields } = await fill({ phone: "415-555-0132" });
    assert.deepEqual(fields.phone, { status: "filled", value: "(415) 555-0132" });
    assert.equal(await page.evaluate(() => buffer), "4155550132");
  },

  async "an editor with its own model holds the text"(open) {
    const { page, fill } = await open(
      form(
        `<div id="bio" contenteditable role="textbox" aria-label="Bio" style="min-height:3em"></div>`,
        `window.model = "";
        bio.addEventListener("beforeinput", (event) => {
          event.preventDefault();
          bio.textContent = model = event.data ?? "";
        });`,
      ),
    );
    assert.equal((await fill({ bio: "Hello there" })).fields.bio.status, "filled");
    assert.equal(await page.evaluate(() => model), "Hello there");
  },
};
