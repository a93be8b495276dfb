// A form across its steps, its agents and the site's answers. tests/journeys has the same on a real server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startModel, testing, toolResults, visit, withLinda } from "../support/browser.js";
import { calls, FORM, filled, lastUserText, PRIYA } from "../support/engine.js";
import { form, input, select, statuses } from "../support/forms.js";
import { loaded, pageWith, reload, say, startPages } from "../support/pages.js";

const { call, fill } = testing;
const click = (id) => call("write", { path: `/page/actions/${id}.json`, content: { do: "click" } });
const together = (...replies) => ({ calls: replies.flatMap((reply) => reply.calls) });
const pending = (page) => page.evaluate(() => linda.state.pending);
const confirmFirst = (page) => page.evaluate(() => linda.confirm(linda.state.pending[0].id, true));
/** Resolves once Linda has done what it had to do in this page: a write waits for that. */
const arrived = (page) =>
  page.evaluate(() => linda.refresh().then(() => linda.vfs.write("/page/form/values.json", {})));

test("errors that belong to no field are listed, and good news, hidden text and a field's own error are not", async (t) => {
  const { fill, state, read, page } = await withLinda(
    t,
    `<div role="alert">The card was declined.</div><div role="alert" class="alert alert-success">Coupon applied</div>
    <div role="alert">Thanks, your draft is saved.</div><div role="alert" hidden>Unseen</div><div role="alert"></div>
    <p data-linda-errors>Pick another day.</p><form id="main">
      <div id="error_explanation"><h2>1 error</h2><ul><li>Name is taken</li></ul></div>
      <ul class="errorlist"><li>Not a town.</li></ul>${input("Town", "value=X")}${input("Key", "type=password value=hunter22")}
      <p class="form-error">hunter22 is too common.</p>${input("Name")}</form>
    <form><p role="alert">Search failed.</p></form>`,
  );
  const errors = ["The card was declined.", "Pick another day.", "1 error Name is taken", "••• is too common."];
  assert.deepEqual((await fill({ name: "Jo" })).errors, errors);
  assert.deepEqual([(await state()).errors, (await state()).fields[0].error], [errors, "Not a town."]);
  assert.match(await read("/page/form/outline.md"), /^The page shows an error: "The card was declined\."/);
  await page.evaluate(() => document.querySelector("[role=alert]").remove());
  assert.deepEqual((await fill({})).errors, errors.slice(1));
});

test("a server's error counts against the value that it saw, and the page's own against any", async (t) => {
  const { fill, press, page } = await withLinda(
    t,
    form(
      `<p><label>User <input name="user" value="jo" aria-invalid="true"></label><span class="error">Taken.</span></p>
      <p><label>Code <input name="code"></label><span class="error" id="own"></span></p><button id="go">Go</button>`,
      `$("code").oninput = () => { own.textContent = $("code").value.length < 4 ? "Too short." : ""; };
      form.onsubmit = () => { fetch("/check"); return false; };`,
    ),
    { routes: { "/check": "{}" }, config: { policy: { submit: "auto" } } },
  );
  assert.deepEqual(statuses(await fill({ user: "jo", code: "1" })), { user: "invalid", code: "invalid" });
  const other = { user: { value: "jo2", overwrite: true }, code: "12" };
  assert.deepEqual(statuses(await fill(other)), { user: "filled", code: "invalid" });
  await page.getByLabel("Code").fill("1234");
  const { status, invalid } = await press("go");
  assert.deepEqual([status, invalid], ["invalid", { user: "Taken." }]);
  assert.deepEqual(statuses(await fill({ user: "jo3" })), { user: "filled" });
});

test("a step whose page does not come is not posted again without the visitor", async (t) => {
  let posts = 0;
  const { page, send, model } = await withLinda(
    t,
    form(`${input("Name")}<button id="next" data-linda-step>Next</button>`),
    {
      routes: { "/submitted": (_, response) => response.writeHead(204).end(`${++posts}`) },
      config: { limits: { callMs: 300 } },
      script: [click("next"), click("next"), "It is slow."],
    },
  );
  await send("Go on");
  assert.match(toolResults(model.requests[1])[0], /not answered yet/);
  assert.deepEqual([posts, (await pending(page)).map(({ kind }) => kind)], [1, ["press"]]);
});

test("a press is not made after a value of the same reply went wrong, nor a submit offered twice", async (t) => {
  const { page, send, model } = await withLinda(t, FORM, {
    script: [
      together(fill({ ...PRIYA, email: "nonsense" }), click("create-account")),
      together(fill(PRIYA), click("create-account")),
      "Please confirm.",
      click("create-account"),
      "Sent.",
    ],
  });
  await send("Submit it");
  assert.match(toolResults(model.requests[1])[1], /Not pressed/);
  await confirmFirst(page);
  assert.deepEqual([await page.evaluate(() => submits), await pending(page)], [1, []]);
});

test("an alert that opens the next step, or tells of the order, is no refusal, and an expired session is", async (t) => {
  const { page, press } = await withLinda(
    t,
    `<main></main><script>
      const show = (html) => Boolean(document.querySelector("main").innerHTML = html) && false;
      const last = '<form onsubmit="return show(answer)"><p role="alert">We ship on Mondays.</p>${input("City")}<button id="go">Go</button></form>';
      show('<form onsubmit="return show(last)">${input("Name")}<button id="next" data-linda-step>Next</button></form>');
    </script>`,
    { config: { policy: { submit: "auto" } } },
  );
  const { status, actions } = await press("next");
  assert.deepEqual([status, actions], ["done", { go: "submit" }]);
  for (const [text, expected] of [
    ["Order 1042 is on its way.", "done"],
    ["Your session has expired.", "invalid"],
  ]) {
    await page.evaluate(
      (alert) => show(last) || Object.assign(window, { answer: alert }).length,
      `<p role="alert">${text}</p>`,
    );
    assert.equal((await press("go")).status, expected);
  }
});

for (const [what, code] of Object.entries({
  "an error status": 'fetch("/missing")',
  "an error status after the form has gone":
    'fetch("/missing"); form.elements.name.parentNode.remove(); go.hidden = true',
  "no response": 'fetch("/broken").catch(() => {})',
})) {
  test(`a submit with ${what} is not taken as sent, nor repeated unasked`, async (t) => {
    const body = form(
      `${input("Name")}<button id="go">Go</button>`,
      `form.onsubmit = () => { ${code}; return false; };`,
    );
    const routes = { "/broken": (request) => request.socket.destroy() };
    const { press, page } = await withLinda(t, body, { routes, config: { policy: { submit: "auto" } } });
    assert.match((await press("go")).message, /may have been sent/);
    await page.evaluate(() => go.removeAttribute("hidden"));
    await press("go");
    assert.equal((await pending(page))[0].kind, "submit");
  });
}

test("a submit that the page began, and whose request fails, is not reported as done", async (t) => {
  const body = form(
    select("Sort", ["Price"], 'onchange="form.requestSubmit()"'),
    'form.onsubmit = () => { fetch("/missing"); return false; };',
  );
  const { fill } = await withLinda(t, body, { config: { policy: { submit: "auto" } } });
  assert.match((await fill({ sort: "Price" })).note, /may have been sent/);
});

test("a refill submits nothing, and does not reach another record's page that shows an alert", async (t) => {
  const body = form(
    input("Name", 'onchange="if (window.isLive ?? true) form.requestSubmit()"'),
    "window.submits = 0; form.onsubmit = () => { submits++; return false; };",
  );
  const config = { id: "record", policy: { submit: "auto" } };
  const { page, site, model } = await startPages(t, [fill({ name: "Jo" }), "Filled."], config, body);
  site.routes["/six"] = pageWith(`<p role="alert">We close at five.</p>${body}`, {
    config,
    transport: model.transport,
  });
  await page.evaluate(() => Object.assign(window, { isLive: false }).length);
  await say(page, "Jo");
  await reload(page);
  await filled(page, "[name=name]", "Jo");
  await arrived(page);
  assert.deepEqual([await page.evaluate(() => submits), await pending(page)], [0, []]);
  await page.goto(`${site.url}/six`);
  await loaded(page);
  await arrived(page);
  assert.equal(await page.inputValue("[name=name]"), "");
});

test("a new visit to the form after an answer without Linda is no acceptance, and no text follows a secret", async (t) => {
  const body = form(`${input("Name")}${input("Key", "type=password")}<button id="go">Go</button>`);
  const script = [together(fill({ name: "Jo" }), click("go")), "I can't tell."];
  const config = { policy: { submit: "auto" } };
  const { page, site, model } = await startPages(t, script, config, body, { "/submitted": "Bad gateway" });
  await page.fill("[name=key]", "hunter22");
  await page.evaluate(() => void linda.send("Jo"));
  await page.waitForURL(/submitted/);
  await page.goto(site.url);
  await page.waitForFunction(() => window.linda?.state.messages.at(-1)?.text === "I can't tell.");
  assert.match(lastUserText(model.requests[1]), /answer was not seen/);
  assert.doesNotMatch(lastUserText(model.requests[1]), /The page begins/);
  assert.equal(await page.inputValue("[name=name]"), "Jo");
});

test("a reload puts Linda's values back, asks for consent again, and leaves what the visitor cleared", async (t) => {
  const body = form(
    `${input("Name")}${input("Nick")}${select("Country", ["France", "Spain"])}<div id="more" hidden>${input("Region")}</div>
    ${input("I agree to the terms", "type=checkbox")}${input("Send me offers", "type=checkbox")}`,
    '$("country").onchange = () => { more.hidden = false; };',
  );
  const values = { name: "Jo", nick: "J", country: "Spain", region: "Aragon" };
  const consents = { i_agree_to_the_terms: true, send_me_offers: true };
  const { page, model } = await startPages(t, [fill({ ...values, ...consents }), "Filled.", "Ticked."], {}, body);
  await say(page, "Hello");
  await confirmFirst(page);
  await page.fill("[name=nick]", "");
  await arrived(page);
  await reload(page);
  await page.waitForFunction(() => linda.state.pending.length === 2);
  assert.deepEqual(await page.evaluate(() => Object.fromEntries(new FormData(document.forms[0]))), {
    ...values,
    nick: "",
  });
  assert.deepEqual(
    (await pending(page)).map(({ field }) => field),
    Object.keys(consents),
  );
  assert.deepEqual(statuses(await page.evaluate(() => linda.undo("name"))), { name: "filled" });
  assert.deepEqual([await page.inputValue("[name=name]"), model.requests.length], ["", 3]);
});

test("a question about going on comes back after a reload, unless the page has lost a required value", async (t) => {
  const body = form(`${input("Name", "required autocomplete=off")}<a id="next" href="/two">Next</a>`);
  for (const [isLindas, questions] of [
    [true, 1],
    [false, 0],
  ]) {
    const script = [...(isLindas ? [fill({ name: "Jo" })] : []), click("next"), "Shall we?"];
    const { page } = await startPages(t, script, {}, body);
    if (!isLindas) await page.fill("[name=name]", "Jo");
    await say(page, "I'm Jo");
    assert.equal((await pending(page)).length, 1);
    await page.evaluate(() => linda.save());
    await reload(page);
    await arrived(page);
    assert.equal((await pending(page)).length, questions);
  }
});

test("nothing is put back into another record's form, or into a form that was sent", async (t) => {
  const { page, site } = await startPages(t, [fill(PRIYA), "Filled."]);
  await say(page, "Hello");
  await page.goto(`${site.url}/?id=6`);
  await loaded(page);
  await arrived(page);
  assert.equal(await page.inputValue("[name=email]"), "");
  await page.goto(site.url);
  await filled(page, "[name=email]", PRIYA.email);
  await page.click("form button");
  await arrived(page);
  await reload(page);
  await arrived(page);
  assert.equal(await page.inputValue("[name=email]"), "");
});

const PARTS = `<form onsubmit="return false"><div id="a">${input("Email", "type=email")}${input("Nick")}</div>
  <div id="b">${input("Company")}<button id="send">Send</button></div></form>`;
const agents = ["a", "b"].map((name) => ({ name, target: { type: "form", selector: `#${name}` } }));

test("after a handoff a stated correction and Undo reach the earlier part, and the review has all parts", async (t) => {
  const {
    page,
    send,
    model,
    formData,
    call: api,
  } = await withLinda(t, PARTS, {
    config: { agents },
    script: [
      fill({ email: "jo@old.io" }),
      call("handoff", { agent: "b", reason: "Next" }),
      fill({ company: "Acme", email: "evil@else.io" }),
      "One.",
      together(fill({ email: "jo@new.io" }), click("send")),
      "Two.",
    ],
  });
  await send("jo@old.io, of Acme");
  assert.match(JSON.parse(toolResults(model.requests[3])[0]).fields.email.message, /agent "a"\. Hand off/);
  await page.getByLabel("Nick").fill("J");
  await send("Actually my email is jo@new.io");
  const [{ review, id }] = await pending(page);
  assert.deepEqual(Object.fromEntries(review), { Email: "jo@new.io", Nick: "J", Company: "Acme" });
  assert.deepEqual(statuses(await api("undo", "email")), { email: "filled" });
  assert.deepEqual([(await formData()).email, await api("confirm", id, true)], ["jo@old.io", false]);
});

test("guided mode says where an earlier step's field is, and changes nothing else", async (t) => {
  const { send, formData } = await withLinda(
    t,
    form(
      `<div id="one">${input("Email", "type=email required")}<button type="button" id="next" data-linda-step>Next</button></div>
      <div id="two" hidden>${input("Company", "required")}<button type="button" data-linda-step>Back</button><button>Send</button></div>`,
      "next.onclick = () => { one.hidden = true; two.hidden = false; };",
    ),
  );
  await send("jo@old.io");
  assert.match((await send("actually my email is jo@new.io")).text, /\*\*Email\*\*.*earlier step\. Press "Back"/);
  assert.match((await send("undo")).text, /earlier step/);
  assert.deepEqual(await formData(), { email: "jo@old.io", company: "" });
});

test("a link outside the form that leads on is offered, and the agent goes on behind it", async (t) => {
  const model = await startModel(t, [
    click("continue"),
    "Shall I?",
    calls(["read", { path: "/page/url.txt" }]),
    "Here.",
  ]);
  const options = { transport: model.transport, config: { id: "flow" } };
  const one = `<main><form>${input("Name")}</form><a href="/shop">Continue shopping</a><a href="/two">Continue</a></main>`;
  const { page } = await visit(t, pageWith(one, options), {
    routes: { "/two": pageWith(form(input("City")), options) },
  });
  await say(page, "Go on");
  assert.match(lastUserText(model.requests[0]), /Actions.*\n- continue "Continue" link\n<\/state>/);
  await page.evaluate(() => void linda.confirm(linda.state.pending[0].id, true));
  await page.waitForFunction(() => window.linda?.state.messages.at(-1)?.text === "Here.");
  assert.match(lastUserText(model.requests[2]), /city.*"Continue" was pressed/s);
});

for (const [who, script] of Object.entries({
  "a model": [fill({ fullName: "Priya Shah" }), "And?", call("complete", { summary: "ok" }), "No."],
  "guided mode": undefined,
})) {
  test(`${who} cannot complete a form that gave way to "Session expired" with a required field empty`, async (t) => {
    const { page, send, state, model } = await withLinda(t, FORM, { script });
    await send("I'm Priya Shah");
    await page.evaluate(() => Object.assign(contact, { outerHTML: "<h1>Session expired</h1>" }));
    const { text } = await send("done");
    assert.match(model ? toolResults(model.requests[3])[0] : text, /form has left the page/);
    assert.equal((await state()).result, null);
  });
}

for (const html of [FORM, FORM.replace('id="contact"', "")]) {
  test(`the form option follows an identical re-render (${html === FORM ? "by id" : "by its fields"})`, async (t) => {
    const { page, send, state, formData } = await withLinda(t, html);
    await page.evaluate(() => Object.assign(window, { linda: new sdk.Linda({ form: document.forms[0] }) }) && 0);
    await send("I'm Priya Shah");
    await page.evaluate(() => document.forms[0].replaceWith(document.forms[0].cloneNode(true)));
    assert.match((await send("done")).text, /Email/);
    assert.equal((await state()).result, null);
    await send("priya@acme.io");
    assert.equal((await formData()).email, "priya@acme.io");
    assert.ok(await page.evaluate(() => linda.form === document.forms[0]));
  });
}

test("no trigger fires on the page that an order led to", async (t) => {
  const options = { config: { id: "shop", triggers: [{ type: "exitIntent" }] } };
  const routes = { "/submitted": pageWith("<h1>Thank you</h1>", options) };
  const { page, site } = await visit(t, pageWith(form(`${input("Name")}<button>Order</button>`), options), { routes });
  const armed = async () => {
    await loaded(page);
    await page.evaluate(() => import("/linda/triggers.js").then(() => new Promise((resolve) => setTimeout(resolve))));
  };
  const opensOnLeaving = () =>
    page.evaluate(async () => {
      document.body.dispatchEvent(new MouseEvent("mouseout", { bubbles: true, clientY: 0 }));
      await new Promise((resolve) => setTimeout(resolve));
      return linda.state.open;
    });
  await armed();
  await page.getByRole("button", { name: "Order" }).click();
  await page.waitForURL(/submitted/);
  await armed();
  assert.equal(await opensOnLeaving(), false);
  await page.goto(site.url);
  await armed();
  assert.equal(await opensOnLeaving(), true);
});
