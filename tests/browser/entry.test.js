// The ways in: the script tag, the ES module and the demo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { startModel, testing, toolResults, visit, withLinda } from "../support/browser.js";
import { chatOf, contactForm, FORM, INTRODUCTION, PRIYA, projectFile } from "../support/engine.js";
import { dist, page as pageOf, root } from "../support/site.js";

const TAG = '<script src="/linda/linda.js"></script>';
const SIGNUP = JSON.parse(projectFile("tests/fixtures/signup.json"));
const assets = (site) => site.requested.filter((path) => path.startsWith("/linda/"));
const modelAttributes = ({ url }) =>
  `data-linda-provider="openai-compatible" data-linda-model="m" data-linda-base-url="${url}"`;
const imported = (options) =>
  `<script type="module">import { Linda } from "/linda/index.js"; new Linda(${JSON.stringify(options)}).attach();</script>`;

const WAYS = {
  "script tag": (model) => TAG + contactForm(`data-linda ${model ? modelAttributes(model) : ""}`),
  import: (model) => FORM + imported({ transport: model?.transport }),
};

for (const [way, html] of Object.entries(WAYS)) {
  for (const hasModel of [false, true]) {
    test(`${way}, ${hasModel ? "with a model" : "guided"}: the visitor talks and the form fills`, async (t) => {
      const model = hasModel ? await startModel(t, [testing.fill({ ...PRIYA, company: "Acme" }), "Done."]) : undefined;
      const { page } = await visit(t, pageOf(html(model)));
      const chat = chatOf(page);
      await chat.open();
      await chat.say(INTRODUCTION);
      await chat.button("Undo: Email").waitFor();
      const data = await page.evaluate(() => Object.fromEntries(new FormData(document.forms[0])));
      assert.deepEqual(data, { ...PRIYA, company: "Acme" });
      assert.equal(await page.getByText("AI assistant").count(), hasModel ? 1 : 0);
    });
  }
}

async function fillSignup(t, html, routes) {
  const model = await startModel(t, [testing.fill(SIGNUP.values), "All done."]);
  const { page } = await visit(t, html, { routes });
  await page.locator("#notes").waitFor();
  await page.evaluate(
    async ([transport, message]) => {
      const { Linda } = await import("/linda/index.js");
      await new Linda({ transport }).send(message);
    },
    [model.transport, SIGNUP.message],
  );
  assert.equal(model.requests.length, 2);
  const first = JSON.stringify(model.requests[0]);
  for (const name of [...Object.keys(SIGNUP.values), "Enterprise"]) assert.ok(first.includes(name), name);
  const statuses = Object.values(JSON.parse(toolResults(model.requests[1])[0]).fields).map(({ status }) => status);
  assert.deepEqual(statuses, Array(12).fill("filled"));
  return page;
}

test("the sign-up form fills 12 of 12 in two requests", async (t) => {
  const page = await fillSignup(t, projectFile("tests/fixtures/signup.html"));
  const data = await page.evaluate(() => Object.fromEntries(new FormData(document.forms[0])));
  assert.deepEqual(data, { ...SIGNUP.values, seats: "25", sampleData: "on" });
});

test("the same form, controlled by React, has 12 of 12 in React's state", async (t) => {
  const { outputFiles } = await build({
    entryPoints: [`${root}/tests/fixtures/signup-react.js`],
    bundle: true,
    write: false,
  });
  const html = pageOf('<div id="app"></div><script src="/app.js"></script>');
  const page = await fillSignup(t, html, { "/app.js": outputFiles[0].text });
  assert.deepEqual(await page.evaluate(() => window.reactState), { ...SIGNUP.values, seats: "25" });
});

test("at page load only linda.js is fetched, and nothing is stored", async (t) => {
  const { page, site } = await visit(t, pageOf(TAG + contactForm("data-linda")));
  await chatOf(page).button("Fill by chat").waitFor();
  await page.getByLabel("Full name").fill("By hand");
  await page.waitForLoadState("networkidle");
  assert.deepEqual(site.requested, ["/", "/linda/linda.js"]);
  assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length + document.cookie.length), 0);
});

test("importing, new Linda() and registering touch nothing in the page", async (t) => {
  const { page, site } = await visit(t, pageOf(FORM));
  const effects = await page.evaluate(async () => {
    const seen = [];
    const globals = new Set(Object.keys(window));
    const html = document.documentElement.outerHTML;
    for (const [owner, name] of [
      [EventTarget.prototype, "addEventListener"],
      [MutationObserver.prototype, "observe"],
      [CustomElementRegistry.prototype, "define"],
      [window, "setTimeout"],
      [window, "fetch"],
    ])
      owner[name] = () => seen.push(name);
    const { Linda, InMemoryMount } = await import("/linda/index.js");
    const linda = new Linda({ config: "/config.json" });
    linda.on("onComplete", () => {});
    linda.mount("/host/notes", new InMemoryMount());
    linda.tool("noop", { description: "Nothing", handler() {} });
    await new Promise(requestAnimationFrame);
    if (html !== document.documentElement.outerHTML) seen.push("DOM");
    return [...seen, ...Object.keys(window).filter((key) => !globals.has(key))];
  });
  assert.deepEqual(effects, []);
  assert.deepEqual(site.requested, ["/", "/linda/index.js"]);
});

test("the module is safe on a server", async () => {
  const globals = Object.keys(globalThis);
  const { Linda, onExitIntent } = await import(pathToFileURL(`${dist}/index.js`));
  const linda = new Linda({ config: { triggers: [onExitIntent()] } });
  linda.on("onComplete", () => {})();
  assert.equal(linda.state.status, "idle");
  linda.destroy();
  assert.deepEqual(Object.keys(globalThis), globals);
});

test("window.Linda is the class with the module's exports, and a second tag changes nothing", async (t) => {
  const { page } = await visit(t, pageOf(TAG + contactForm("data-linda") + TAG));
  const absent = await page.evaluate(async () =>
    Object.keys(await import("/linda/index.js")).filter((name) => !(name in Linda)),
  );
  assert.deepEqual(absent, []);
  assert.ok(await page.evaluate(() => Linda.get("#contact") instanceof Linda));
  assert.equal(await page.locator("linda-chat").count(), 1);
});

test("each of several forms has its own instance and conversation, on one engine", async (t) => {
  const form = (id) => `<form id="${id}" data-linda><label>Email <input name="email" type="email"></label></form>`;
  const { page, site } = await visit(t, pageOf(`${TAG}${form("a")}${form("b")}<form id="c"></form>`));
  const seen = await page.evaluate(async () => {
    await Promise.all([Linda.get("#a").send("a@acme.io"), Linda.get(document.forms.b).send("b@acme.io")]);
    const said = (id) => Linda.get(id).state.messages[0].text;
    return [a.email.value, b.email.value, said("#a"), said("#b"), Linda.get("#c"), Linda.get("#none")];
  });
  assert.deepEqual(seen, ["a@acme.io", "b@acme.io", "a@acme.io", "b@acme.io", undefined, undefined]);
  assert.equal(new Set(assets(site)).size, assets(site).length, "a file was fetched twice");
  const [first, second] = await chatOf(page).button("Fill by chat").all();
  await first.click({ trial: true });
  await second.click({ trial: true });
  await first.click();
  await chatOf(page).button("Send").click({ trial: true });
});

test("forms that are added, rendered anew and removed are followed", async (t) => {
  const { page } = await visit(t, pageOf(`${TAG}<main></main>`));
  const render = (html) => page.locator("main").evaluate((main, text) => main.setHTMLUnsafe(text), html);
  await render(contactForm("data-linda"));
  await chatOf(page).button("Fill by chat").waitFor();
  await page.evaluate(() => {
    window.first = Linda.get("#contact");
    return first.send("My name is Priya Shah");
  });

  await render(contactForm("data-linda"));
  assert.ok(await page.evaluate(() => Linda.get("#contact") === first));
  await page.evaluate(() => first.send("priya@acme.io"));
  assert.equal(await page.getByLabel("Email").inputValue(), "priya@acme.io");

  await render("");
  await page.locator("linda-chat").waitFor({ state: "detached" });
  assert.equal(await page.evaluate(() => first.send("Hello").catch(({ code }) => code)), "DESTROYED");
});

for (const source of ["/config.json", "#settings"]) {
  test(`data-linda-config="${source}" is read, and data-linda-id beside it is the flow's id`, async (t) => {
    const config = JSON.stringify({
      id: "shared",
      persona: "A pirate",
      triggers: [{ type: "fieldFocus", selector: "[name=email]" }],
    });
    const form = contactForm(`data-linda data-linda-id="own" data-linda-config="${source}"`);
    const html = pageOf(`${TAG}${form}<script type="application/json" id="settings">${config}</script>`);
    const { page } = await visit(t, html, { routes: { "/config.json": config } });
    assert.equal(await page.evaluate(() => Linda.get("form").vfs.read("/config/persona.md")), "A pirate");
    // The id shows in the key under which a fired trigger is remembered.
    const key = await page.waitForFunction(() => {
      document.forms[0].company.focus();
      document.forms[0].email.focus();
      return sessionStorage.key(0);
    });
    assert.match(await key.jsonValue(), /:own:/);
  });
}

test("Linda.get in an inline script does not miss a config or a chat that comes later in the page", async (t) => {
  // The blocking script gives the parser a pause, as a slow network would.
  const html = pageOf(`${TAG}${contactForm('data-linda data-linda-config="#settings"')}
    <script>errors = []; Linda.get("form").on("onError", ({ error }) => errors.push(error.code))</script>
    <script src="/pause.js"></script>
    <script type="application/json" id="settings">{"ui": {"title": "Ada"}}</script><aside><linda-chat></linda-chat></aside>`);
  const { page } = await visit(t, html, { routes: { "/pause.js": ";" } });
  await page.locator("aside").getByRole("region", { name: "Ada" }).waitFor();
  assert.deepEqual(await page.evaluate(() => errors), []);
});

test("data-linda-key goes to the provider, and data-linda-assets says where the files are", async (t) => {
  let authorization;
  const routes = {
    "/v1/chat/completions": (request, response) => {
      authorization = request.headers.authorization;
      response.writeHead(401).end("{}");
    },
    "/bundle.js": projectFile(`${dist}/linda.js`),
  };
  const form = contactForm(`data-linda data-linda-key="sk-test" ${modelAttributes({ url: "/v1" })}`);
  const { page } = await visit(t, pageOf(`<script src="/bundle.js" data-linda-assets="/linda"></script>${form}`), {
    routes,
  });
  const code = await page.evaluate(() =>
    Linda.get("form")
      .send("Hi")
      .catch(({ code }) => code),
  );
  assert.deepEqual([code, authorization], ["BAD_KEY", "Bearer sk-test"]);
});

test("Linda.get finds an instance whose target is named by a fetched config's agent", async (t) => {
  const config = JSON.stringify({ agents: [{ name: "sales", target: { type: "form", selector: "#contact" } }] });
  const { page } = await withLinda(t, `<form id="search"></form>${FORM}`, {
    config: "/config.json",
    routes: { "/config.json": config },
  });
  const found = await page.evaluate(async () => {
    await linda.attach().ready;
    return [sdk.Linda.get("#contact") === linda, sdk.Linda.get("#search")];
  });
  assert.deepEqual(found, [true, undefined]);
});
