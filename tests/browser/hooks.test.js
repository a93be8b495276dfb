// The 19 hooks: what each is given, what it can do, and what a bad handler cannot break.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing, toolResults, withLinda } from "../support/browser.js";
import { assertValidHistory, calls, FORM, lastUserText, PRIYA } from "../support/engine.js";
import { PAYLOAD_KEYS } from "../support/hooks.js";

const { call, fill } = testing;
const SKILL = { name: "vat", files: { "SKILL.md": "---\nname: vat\ndescription: Checks VAT\n---\nThe body." } };
const CONFIG = { policy: { submit: "auto" }, agents: [{ name: "sales", skills: [SKILL] }, { name: "support" }] };
const READ_SKILL = call("read", { path: "/skills/installed/vat/SKILL.md" });
const COMPLETE = call("complete", { summary: "A lead" });
const HANDOFF = call("handoff", { agent: "support", reason: "A bug" });
const submitCall = async (run) => {
  const [{ name }] = await run("vfs.ls", "/page/actions");
  return call("write", { path: `/page/actions/${name}`, content: { do: "click" } });
};
const codes = async (errors) => (await errors()).map(({ code }) => code);
/** Adds a handler that always gives `verdict`. */
const answer = (page, event, verdict) =>
  page.evaluate(([name, given]) => void linda.on(name, () => given), [event, verdict]);

test("all 19 hooks fire, each with its payload", async (t) => {
  const { page, model, call: run } = await withLinda(t, FORM, { script: [], config: CONFIG });
  const broken = call("broken");
  model.push(fill(PRIYA), READ_SKILL, broken, await submitCall(run), COMPLETE, HANDOFF, "Bye.");
  const heard = await page.evaluate(
    async ([events, config, transport]) => {
      const first = {};
      const armed = new Promise((resolve) => {
        config.agents[0].triggers = [resolve];
      });
      const own = new sdk.Linda({ config, transport });
      for (const event of events)
        own.on(event, (payload) => {
          first[event] ??= payload;
        });
      own.tool("broken", { description: "", handler: () => Promise.reject(new Error("Broken")) });
      own.attach();
      const fire = await armed;
      await fire();
      await own.send("Hi", { files: [new File(["cv"], "cv.txt", { type: "text/plain" })] });
      own.close();
      await new Promise(requestAnimationFrame);
      return JSON.parse(JSON.stringify(first));
    },
    [Object.keys(PAYLOAD_KEYS), CONFIG, model.transport],
  );
  for (const [event, keys] of Object.entries(PAYLOAD_KEYS))
    assert.deepEqual(Object.keys(heard[event] ?? {}).sort(), keys.toSorted(), event);
  const file = { name: "cv.txt", type: "text/plain", size: 2 };
  assert.deepEqual(heard.onUserMessage, { text: "Hi", files: [file] });
  assert.deepEqual(heard.onFileUpload, { file, text: "cv" });
  assert.deepEqual(heard.onTriggerFire, { trigger: { type: "custom" }, agent: "sales" });
  assert.deepEqual(heard.onHandoff, { from: "sales", to: "support", reason: "A bug" });
  assert.deepEqual(heard.onAgentMessage, { text: "Bye.", agent: "support" });
  const fillOf = { field: "fullName", value: "Priya Shah", previous: "", status: "filled", source: "agent" };
  assert.deepEqual(heard.afterFieldFill, fillOf);
  assert.deepEqual(heard.beforeSubmit.data, { ...PRIYA, company: "" });
  assert.deepEqual(Object.keys(heard.beforeTransport.request), ["system", "messages", "tools"]);
  assert.ok(heard.onCapabilitiesChange.capabilities.tools.includes("broken"));
});

test("a veto stops the deed, and its reason reaches the model", async (t) => {
  const {
    page,
    model,
    call: run,
    send,
    state,
    fill: write,
    formData,
  } = await withLinda(t, FORM, {
    script: [],
    config: CONFIG,
  });
  await write(PRIYA);
  const deeds = {
    beforeFieldFill: fill({ company: "Acme" }),
    onSkillActivate: READ_SKILL,
    beforeSubmit: await submitCall(run),
    onComplete: COMPLETE,
    onHandoff: HANDOFF,
    onToolCall: call("write", { path: "/scratchpad/a", content: "x" }),
  };
  for (const [event, step] of Object.entries(deeds)) {
    await answer(page, event, { veto: true, reason: `Refused by ${event}` });
    model.push(step, "Sorry.");
    await send("Go");
    assert.match(toolResults(model.requests.at(-1))[0], new RegExp(`Refused by ${event}`));
  }
  const { agent, result } = await state();
  assert.deepEqual([agent, result, (await formData()).company], ["sales", null, ""]);
  assert.deepEqual([await page.evaluate(() => window.submits), await run("vfs.ls", "/scratchpad")], [undefined, []]);
  assert.doesNotMatch(JSON.stringify(model.requests), /The body/);
});

for (const event of ["onUserMessage", "beforeTransport"]) {
  test(`a veto in ${event} sends nothing`, async (t) => {
    const { page, model, send, errors } = await withLinda(t, FORM, { script: [] });
    await answer(page, event, { veto: true, reason: "Closed today" });
    assert.deepEqual((await send("Hi")).error, { code: "VETOED", message: "Closed today", retryable: false });
    assert.deepEqual([model.requests, await errors()], [[], []]);
  });
}

test("the model is told of a value that onUserMessage sets with no event", async (t) => {
  const { page, model, send } = await withLinda(t, FORM, { script: ["Noted."] });
  await page.evaluate(() => {
    linda.on("onUserMessage", () => {
      document.querySelector("[name=company]").value = "Northwind";
    });
  });
  await send("Hi");
  assert.match(lastUserText(model.requests[0]), /Northwind/);
});

test("onOpen is told the first agent, and its veto keeps the chat shut", async (t) => {
  const { page } = await withLinda(t, FORM, { config: CONFIG });
  const seen = await page.evaluate(async () => {
    let agent;
    const undo = linda.on("onOpen", (payload) => {
      agent = payload.agent;
      return { veto: true };
    });
    const vetoed = [await linda.open(), linda.state.open];
    undo();
    return [agent, ...vetoed, await linda.open()];
  });
  assert.deepEqual(seen, ["sales", false, false, true]);
});

test("each mutation takes effect", async (t) => {
  const script = [call("write", { path: "/scratchpad/asked", content: "x" }), fill(PRIYA), COMPLETE, "raw reply"];
  const { page, model, read, state, formData } = await withLinda(t, FORM, { script });
  const reply = await page.evaluate(() => {
    const mutate = (event, change) => linda.on(event, async (payload) => ({ mutation: change(payload) }));
    mutate("onUserMessage", () => ({ text: "Reworded" }));
    mutate("onFileUpload", () => ({ text: "Redacted" }));
    mutate("beforeTransport", ({ request }) => ({ request: { ...request, system: "Replaced" } }));
    mutate("onToolCall", ({ args }) => ({ args: { ...args, path: args.path?.replace("asked", "moved") } }));
    mutate("beforeFieldFill", ({ value }) => ({ value: value.toUpperCase() }));
    mutate("onComplete", ({ data }) => ({ data: { name: data.fullName } }));
    mutate("onAgentMessage", () => ({ text: "Polished" }));
    return linda.send("Original", { files: [new File(["Confidential"], "a.txt")] });
  });
  assert.doesNotMatch(JSON.stringify(model.requests), /Original|Confidential/);
  assert.match(lastUserText(model.requests[0]), /Reworded$/);
  assert.equal(model.requests[3].messages[0].content, "Replaced");
  assert.deepEqual([await read("/scratchpad/moved"), await read("/user/files/1/parsed/text.md")], ["x", "Redacted"]);
  assert.equal((await formData()).fullName, "PRIYA SHAH");
  const { result, messages } = await state();
  assert.deepEqual([result, reply.text, messages.at(-1).text], [{ name: "PRIYA SHAH" }, "Polished", "Polished"]);
});

test("handlers run in order, mutations chain, and the first veto wins", async (t) => {
  const { page } = await withLinda(t, FORM);
  const [seen, outcome] = await page.evaluate(async () => {
    const log = [];
    const on = (verdict) =>
      linda.on("beforeFieldFill", async (payload) => {
        log.push(payload.value);
        await new Promise(requestAnimationFrame);
        return verdict(payload);
      });
    on(({ value }) => ({ mutation: { value: `${value}1`, field: "email" } }));
    on((payload) => void Object.assign(payload, { value: "edited in place" }));
    on(({ value }) => ({ mutation: { value: `${value}2` } }));
    on(({ field, source }) => ({ veto: true, reason: `first ${field} ${source}` }));
    on(() => ({ veto: true, reason: "second" }));
    return [log, (await linda.vfs.write("/page/form/values.json", { company: "A" })).fields.company];
  });
  assert.deepEqual(seen, ["A", "A1", "A1", "A12"]);
  assert.equal(outcome.status, "blocked");
  assert.match(outcome.message, /first company api/);
});

test("beforeFieldFill gets strings, one call for each option", async (t) => {
  const box = (value) => `<label><input type="checkbox" name="topics" value="${value}">${value}</label>`;
  const form = `<form><fieldset><legend>Topics</legend>${["a", "b", "c"].map(box).join("")}</fieldset>
    <label>Seats <input name="seats" type="number"></label><label><input type="checkbox" name="dark">Dark mode</label></form>`;
  const { page } = await withLinda(t, form);
  const seen = await page.evaluate(async () => {
    const log = [];
    linda.on("beforeFieldFill", ({ value, rawValue }) => void log.push([value, rawValue]));
    await linda.vfs.write("/page/form/values.json", { topics: ["a", "c"], seats: 5, dark: true });
    return log;
  });
  assert.deepEqual(
    seen.map(([value]) => value),
    ["a", "c", "5", "true"],
  );
  assert.deepEqual(seen[0][1], ["a", "c"]);
});

test("a handler that throws, hangs or mutates to nonsense is a veto, and goes to onError", async (t) => {
  const config = { limits: { hookMs: 200 } };
  const { page, errors, formData } = await withLinda(t, FORM, { config });
  const { fields } = await page.evaluate(() => {
    const faults = {
      fullName: () => Promise.reject(new Error("The owner's own business")),
      email: () => new Promise(() => {}),
      company: () => ({ mutation: { value: { not: "text" } } }),
    };
    linda.on("beforeFieldFill", ({ field }) => faults[field]());
    return linda.vfs.write("/page/form/values.json", { fullName: "A", email: "a@b.co", company: "C" });
  });
  for (const { status, message } of Object.values(fields)) {
    assert.equal(status, "blocked");
    assert.doesNotMatch(message, /own business/);
  }
  assert.deepEqual(await codes(errors), ["HOOK_FAILED", "HOOK_TIMEOUT", "HOOK_FAILED"]);
  assert.deepEqual(Object.values(await formData()), ["", "", ""]);
});

test("hooks with no say can neither hold up a turn nor end it, and a failure in onError is only logged", async (t) => {
  const config = { limits: { hookMs: 3_600_000 } };
  const { page, send, errors } = await withLinda(t, FORM, { script: [fill(PRIYA), "Done."], config });
  await page.evaluate(() => {
    for (const event of ["onStreamDelta", "afterTransport", "afterFieldFill", "onStateChange"]) {
      linda.on(event, () => new Promise(() => {}));
      linda.on(event, () => ({ veto: true }));
    }
    for (const event of ["onAgentMessage", "onError"]) linda.on(event, () => Promise.reject(new Error("Oops")));
  });
  assert.deepEqual(await send("Hi"), { text: "Done." });
  assert.deepEqual(await codes(errors), ["HOOK_FAILED"]);
});

test("with ui.stream false, no text shows before onAgentMessage has seen it", async (t) => {
  const { page } = await withLinda(t, FORM, { script: ["A rather long raw reply"], config: { ui: { stream: false } } });
  const shown = await page.evaluate(async () => {
    const texts = new Set();
    linda.subscribe(({ messages }) => texts.add(messages[1]?.text));
    linda.on("onAgentMessage", () => new Promise(requestAnimationFrame).then(() => ({ mutation: { text: "Safe" } })));
    await linda.send("Hi");
    return [...texts].filter(Boolean);
  });
  assert.deepEqual(shown, ["Safe"]);
});

test("onComplete keeps its id, and after a time-out only the visitor tries again", async (t) => {
  const script = [fill(PRIYA), COMPLETE, COMPLETE, "It timed out.", COMPLETE, "Saved."];
  const { page, send, state } = await withLinda(t, FORM, { script, config: { limits: { hookMs: 200 } } });
  await page.evaluate(() => {
    window.ids = [];
    linda.on("onComplete", ({ id }) => (ids.push(id) === 1 ? new Promise(() => {}) : undefined));
  });
  await send("Hi");
  assert.equal(await page.evaluate(() => ids.length), 1);
  await send("Try again");
  const [first, ...rest] = await page.evaluate(() => ids);
  assert.deepEqual([rest, (await state()).status], [[first], "complete"]);
});

test("a write inside a handler runs at once, to depth 4", async (t) => {
  const { page, formData } = await withLinda(t, FORM);
  const log = await page.evaluate(async () => {
    const outcomes = [];
    const write = (company) => linda.vfs.write("/page/form/values.json", { company });
    linda.on("beforeFieldFill", async ({ value }) => {
      outcomes.push(
        await write(`${value}+`).then(
          ({ fields }) => fields.company.status,
          ({ code }) => code,
        ),
      );
    });
    await write("A");
    return outcomes;
  });
  assert.deepEqual(log.slice(1), Array(4).fill("filled"));
  assert.match(log[0], /^E[A-Z]+$/);
  assert.equal((await formData()).company, "A");
});

test("a handler that awaits send() times out with a message that says why", async (t) => {
  const script = [call("ls", { path: "/" }), "One.", "Two."];
  const { page, send, errors } = await withLinda(t, FORM, { script, config: { limits: { hookMs: 200 } } });
  await page.evaluate(() => void linda.on("onToolCall", () => (window.inner = linda.send("Inner"))));
  assert.deepEqual([await send("Hi"), await page.evaluate(() => inner)], [{ text: "One." }, { text: "Two." }]);
  assert.match((await errors())[0].message, /waiting for its own turn/);
});

const PLACES = [
  ...["onUserMessage", "beforeTransport", "onStreamDelta", "afterTransport", "onToolCall", "beforeFieldFill"],
  ...["afterFieldFill", "onComplete", "onAgentMessage", "onStateChange", "mount", "tool", "focus", "input"],
];

for (const action of ["send", "stop", "reset", "destroy", "write", "undo", "unmount"]) {
  test(`${action} from inside any hook, mount, tool or page listener leaves Linda working`, async (t) => {
    const work = calls(
      ["read", { path: "/host/m/a" }],
      ["own", {}],
      ["write", { path: "/page/form/values.json", content: PRIYA }],
      ["complete", { summary: "" }],
    );
    const step = ({ messages }) => (messages.at(-1).content.endsWith("Work") ? { text: "On it.", ...work } : "Fine.");
    const { page, model } = await withLinda(t, "", { script: Array(200).fill(step) });
    for (const place of PLACES) {
      const outcome = await page.evaluate(reenter, { place, action, form: FORM, transport: model.transport });
      const expected = { wasCalled: true, errors: [], next: action === "destroy" ? "DESTROYED" : "Fine." };
      assert.deepEqual(outcome, expected, place);
    }
    model.requests.forEach(assertValidHistory);
  });
}

/** In the page: runs one turn, during which `action` is done once from `place`. */
async function reenter({ place, action, form, transport }) {
  document.body.innerHTML = form;
  const own = new sdk.Linda({ transport, config: { persist: false } });
  const errors = [];
  let inner;
  const actions = {
    send: () => own.send("Inner"),
    stop: () => own.stop(),
    reset: () => own.reset(),
    destroy: () => own.destroy(),
    write: () => own.vfs.write("/page/form/values.json", { company: "Acme" }),
    undo: () => own.undo(),
    unmount: () => unmount(),
  };
  const from = (here) => () => {
    if (here !== place || inner) return "";
    inner = Promise.resolve();
    inner = Promise.resolve(actions[action]()).catch(({ code }) => errors.push(code));
    // `send` would wait for its own turn.
    return action === "send" ? "" : inner.then(() => "");
  };
  const unmount = own.mount("/host/m", { ls: () => [], read: from("mount") });
  own.tool("own", { description: "", handler: from("tool") });
  own.on("onError", ({ error }) => void errors.push(error.message));
  await own.ready;
  if (/[A-Z]/.test(place)) own.on(place, from(place));
  document.forms[0].email.addEventListener(place, from(place));
  await own.send("Work").catch(({ code }) => code === "ABORTED" || errors.push(code));
  await inner;
  const next = await own.send("Next").then(
    ({ text }) => text,
    ({ code }) => code,
  );
  own.destroy();
  return { wasCalled: !!inner, errors, next };
}
