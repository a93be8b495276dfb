// The members of the `Linda` class.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing, toolResults, withLinda } from "../support/browser.js";
import {
  assertValidHistory,
  chatOf,
  enginePath,
  FORM,
  INTRODUCTION,
  lastUserText,
  PRIYA,
  until,
} from "../support/engine.js";

const { call, fill } = testing;
const STALL = { text: "Let me see", fault: "stall" };
const texts = ({ messages }) => messages.map(({ text }) => text);
const streaming = (page) => page.waitForFunction(() => linda.state.messages.some((message) => message.streaming));

test("without attach() it is headless, and guided mode names no value twice", async (t) => {
  const { page, site, send, state, formData } = await withLinda(t, FORM);
  const { text } = await send(INTRODUCTION);
  assert.deepEqual(await formData(), { ...PRIYA, company: "Acme" });
  assert.match(text, /filled in 3 fields/);
  assert.doesNotMatch(text, /priya@acme/);
  const fills = (await state()).messages.flatMap((message) => message.fills);
  assert.deepEqual(fills.map(({ value }) => value).sort(), ["Acme", "Priya Shah", "priya@acme.io"]);
  assert.equal(await page.locator("linda-chat").count(), 0);
  assert.ok(!site.requested.includes("/linda/chat.js"));
});

test("attach({chatButton: false}) shows no launcher, and open() and close() work", async (t) => {
  const { page, call: run, state } = await withLinda(t, FORM);
  await page.evaluate(() => void linda.attach({ chatButton: false }).attach());
  assert.equal(await chatOf(page).button("Fill by chat").count(), 0);
  assert.equal(await run("open"), true);
  await page.getByRole("dialog").waitFor();
  await run("close");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  assert.equal((await state()).open, false);
});

test("state is a frozen snapshot, and subscribe follows it until it is undone", async (t) => {
  const { page, state } = await withLinda(t, FORM, { script: [fill(PRIYA), "Done.", "Again."] });
  const seen = await page.evaluate(async () => {
    const [before, statuses] = [linda.state, []];
    const isStable = before === linda.state;
    linda.subscribe(() => {
      throw new Error("A listener's fault must not reach the others.");
    });
    const stop = linda.subscribe(({ status }) => statuses.at(-1) === status || statuses.push(status));
    await linda.ready;
    await linda.send("Hi");
    await new Promise(requestAnimationFrame);
    stop();
    await linda.send("More");
    const isFrozen = [linda.state, linda.state.messages[0], linda.state.fields[0]].every(Object.isFrozen);
    return { isStable, isFrozen, before: before.messages, statuses };
  });
  assert.deepEqual([seen.isStable, seen.isFrozen, seen.before], [true, true, []]);
  assert.deepEqual([seen.statuses[0], ...seen.statuses.slice(-2)], ["loading", "working", "idle"]);
  assert.equal(seen.statuses.filter((status) => status === "working").length, 1);
  const now = await state();
  assert.deepEqual(texts(now), ["Hi", "Done.", "More", "Again."]);
  assert.deepEqual(now.progress, { filled: 2, total: 3, missing: 0 });
  assert.deepEqual([now.agent, now.pending, now.usage.requests], ["linda", [], 3]);
  assert.ok(now.usage.inputTokens > 0 && now.usage.outputTokens > 0);

  await page.getByLabel("Company").fill("Acme");
  await page.waitForFunction(() => linda.state.fields[2].value === "Acme" && linda.state.progress.filled === 3);
});

test("messages sent during a turn wait, and are answered in order", async (t) => {
  const { page, model, state } = await withLinda(t, FORM, { script: [fill(PRIYA), "One.", "Two.", "Three."] });
  const replies = await page.evaluate(() => Promise.all(["1", "2", "3"].map((text) => linda.send(text))));
  assert.deepEqual(replies, [{ text: "One." }, { text: "Two." }, { text: "Three." }]);
  assert.deepEqual(texts(await state()), ["1", "One.", "2", "Two.", "3", "Three."]);
  assert.equal(lastUserText(model.requests[2]), "2");
});

const STOPS = {
  "stop()": () => linda.stop(),
  "close()": () => linda.close(),
  "the signal": () => controller.abort("a reason that is no Error"),
};
for (const [name, stop] of Object.entries(STOPS)) {
  test(`${name} aborts the request, keeps what was said, and the next message works`, async (t) => {
    const { page, model, send, state, errors } = await withLinda(t, FORM, { script: [STALL, "Here."] });
    await page.evaluate(() => {
      window.controller = new AbortController();
      window.turn = linda.send("Hi", { signal: controller.signal }).catch(({ code }) => code);
    });
    await streaming(page);
    await page.evaluate(stop);
    assert.equal(await page.evaluate(() => turn), "ABORTED");
    await until(() => model.aborted === 1);
    const { status, messages } = await state();
    assert.deepEqual([status, messages[1].text, messages[1].streaming], ["idle", "Let me see", false]);
    assert.deepEqual(await send("Hello?"), { text: "Here." });
    assert.deepEqual(await errors(), []);
  });
}

test("a signal that is aborted while its message waits sends nothing, and leaves the running turn alone", async (t) => {
  const { page, model } = await withLinda(t, FORM, { script: ["One.", "Three."] });
  const outcomes = await page.evaluate(() => {
    const controller = new AbortController();
    const turns = [linda.send("1"), linda.send("2", { signal: controller.signal }), linda.send("3")];
    controller.abort();
    return Promise.all(turns.map((turn) => turn.catch(({ code }) => code)));
  });
  assert.deepEqual(outcomes, [{ text: "One." }, "ABORTED", { text: "Three." }]);
  assert.equal(lastUserText(model.requests[1]), "3");
});

test("stopping among tool calls aborts the tool's signal, runs no later call, and leaves a valid history", async (t) => {
  const reply = { calls: [call("ls", { path: "/" }), call("slow"), fill(PRIYA)].flatMap(({ calls }) => calls) };
  const { page, model, send, formData } = await withLinda(t, FORM, { script: [reply, "Fine."] });
  const outcome = await page.evaluate(async () => {
    let signal;
    const handler = (_, options) => {
      signal = options.signal;
      linda.stop();
      return new Promise(() => {});
    };
    linda.tool("slow", { description: "Never ends", handler });
    return [await linda.send("Hi").catch(({ code }) => code), signal.aborted];
  });
  assert.deepEqual(outcome, ["ABORTED", true]);
  await send("Go on");
  assertValidHistory(model.requests[1]);
  assert.equal(model.requests[1].messages.filter(({ role }) => role === "tool").length, 3);
  assert.equal((await formData()).email, "");
});

test("reset() ends the turn and the queue, erases the conversation, and leaves the form", async (t) => {
  const script = [fill(PRIYA), call("write", { path: "/scratchpad/a", content: "x" }), STALL, "New."];
  const { page, model, call: run, send, state, formData } = await withLinda(t, FORM, { script });
  await page.evaluate(async () => {
    await linda.vfs.write("/conversation/memory/a", "x");
    const files = [new File(["cv"], "cv.txt")];
    window.turns = [linda.send("Old words", { files }), linda.send("Queued")].map((turn) =>
      turn.catch(({ code }) => code),
    );
  });
  await streaming(page);
  await run("reset");
  assert.deepEqual(await page.evaluate(() => Promise.all(turns)), ["ABORTED", "ABORTED"]);
  const now = await state();
  assert.deepEqual([now.messages, now.usage.requests, now.status], [[], 0, "idle"]);
  for (const path of ["/scratchpad", "/conversation/memory", "/user/files"])
    assert.deepEqual(await run("vfs.ls", path), []);
  assert.equal((await formData()).email, PRIYA.email);
  assert.deepEqual(await run("retry"), { text: "" });
  await send("Hi");
  assert.doesNotMatch(JSON.stringify(model.requests.at(-1)), /Old words|Queued|Let me see/);
});

test("reset() is not stopped by a close() or reset() behind it, and does not wait for a load", async (t) => {
  const { page, send, read, state } = await withLinda(t, FORM);
  await send(INTRODUCTION);
  await page.evaluate(() => Promise.all([linda.reset(), linda.reset(), linda.close()]));
  assert.deepEqual([(await state()).messages, await read("/conversation/messages.jsonl")], [[], ""]);

  const stuck = await withLinda(t, FORM, { routes: { [enginePath()]: () => {} } });
  await stuck.page.evaluate(() => void linda.send("Hi"));
  await stuck.page.waitForFunction(() => linda.state.status === "loading");
  assert.equal(await stuck.call("reset"), undefined);
  assert.deepEqual((await stuck.state()).messages, []);
});

test("a vfs call's signal aborts it, and the handler's signal too", async (t) => {
  const { page } = await withLinda(t, FORM);
  const outcome = await page.evaluate(async () => {
    const controller = new AbortController();
    let signal;
    const read = (_, options) => {
      signal = options.signal;
      controller.abort();
      return new Promise(() => {});
    };
    linda.mount("/host/m", { ls: () => [], read });
    return [await linda.vfs.read("/host/m/a", { signal: controller.signal }).catch(({ code }) => code), signal.aborted];
  });
  assert.deepEqual(outcome, ["ABORTED", true]);
});

test("widget() drives a control that Linda does not know", async (t) => {
  const { page, fill: write } = await withLinda(t, '<form><div class="stars" data-value="0">★★★★★</div></form>');
  await page.evaluate(() => {
    linda.widget({
      match: ".stars",
      read: ({ dataset }) => ({ name: "rating", label: "Rating", type: "number", value: dataset.value }),
      write: ({ dataset }, value) => Object.assign(dataset, { value }),
    });
  });
  assert.equal((await write({ rating: 4 })).fields.rating.status, "filled");
  assert.equal(await page.getAttribute(".stars", "data-value"), "4");
});

test("destroy() ends the turn, removes the chat, and refuses every later call", async (t) => {
  const { page, model, call: run } = await withLinda(t, FORM, { script: [STALL] });
  await page.evaluate(() => {
    window.turn = linda
      .attach()
      .send("Hi")
      .catch(({ code }) => code);
  });
  await streaming(page);
  await run("destroy");
  await run("destroy");
  assert.equal(await page.evaluate(() => turn), "ABORTED");
  await until(() => model.aborted === 1);
  assert.equal(await page.locator("linda-chat").count(), 0);
  assert.equal(await page.evaluate(() => sdk.Linda.get("form")), undefined);
  for (const [method, ...args] of [["send", "Hi"], ["vfs.ls", "/"], ["undo"], ["reset"]])
    assert.equal((await run(method, ...args))?.error.code, "DESTROYED", method);
  await page.evaluate(() => new sdk.Linda().send("priya@acme.io"));
  assert.equal(await page.getByLabel("Email").inputValue(), PRIYA.email);
});

test("undo() restores one field, or all that the last turn changed", async (t) => {
  const script = [fill({ company: "Acme" }), "A.", fill({ ...PRIYA, company: "Initech" }), "B."];
  const { call: run, send, formData } = await withLinda(t, FORM, { script });
  await send("1");
  await send("2");
  await run("undo", "email");
  assert.deepEqual(await formData(), { fullName: "Priya Shah", email: "", company: "Initech" });
  await run("undo");
  assert.deepEqual(await formData(), { fullName: "", email: "", company: "Acme" });
  assert.equal((await run("undo", "nothing")).fields.nothing.status, "rejected");
});

test("confirm() answers a pending entry once, and the model hears the answer as its next turn", async (t) => {
  const { page, model, call: run, send, state, fill: write } = await withLinda(t, FORM, { script: [] });
  await write(PRIYA);
  const [{ name }] = await run("vfs.ls", "/page/actions");
  model.push(call("write", { path: `/page/actions/${name}`, content: { do: "click" } }), "Confirm, please.", "Sent.");
  assert.deepEqual(await send("Submit it"), { text: "Confirm, please." });
  const [{ id, kind, text }] = (await state()).pending;
  assert.deepEqual([kind, typeof text, await page.evaluate(() => window.submits)], ["submit", "string", undefined]);
  assert.deepEqual([await run("confirm", id, true), await run("confirm", id, true)], [true, false]);
  assert.equal(await page.evaluate(() => submits), 1);
  assert.equal(texts(await state()).at(-1), "Sent.");
  assert.equal(model.requests.length, 3);
});

test("on(), mount() and tool() each return their undo", async (t) => {
  const { page, model } = await withLinda(t, FORM, { script: [call("ping"), "A.", call("ping"), "B."] });
  const seen = await page.evaluate(async () => {
    const heard = [];
    const undos = [
      linda.on("onUserMessage", ({ text }) => void heard.push(text)),
      linda.mount("/host/a", new sdk.InMemoryMount()),
      linda.tool("ping", { description: "Pings", handler: () => "pong" }),
    ];
    await linda.send("1");
    const before = await linda.vfs.ls("/host");
    for (const undo of [...undos, ...undos]) undo();
    const after = await linda.vfs.ls("/host");
    await linda.send("2");
    return [heard, before.length, after.length];
  });
  assert.deepEqual(seen, [["1"], 1, 0]);
  assert.deepEqual(toolResults(model.requests[1]), ["pong"]);
  assert.match(toolResults(model.requests[3])[0], /No tool ping/);
});

test("wrong arguments give INVALID_ARGUMENT", async (t) => {
  const { page, errors } = await withLinda(t, FORM);
  const codes = await page.evaluate(async () => {
    const attempts = [
      () => linda.on("onCompleted", () => {}),
      () => linda.on("onComplete"),
      () => linda.mount("/host/a", {}),
      () => linda.tool("a", {}),
      () => linda.parser("pdf"),
      () => linda.send("  "),
      () => linda.send(),
      () => linda.send("Hi", { files: [null] }),
    ];
    const codeOf = async (attempt) => attempt();
    const results = await Promise.all(attempts.map((attempt) => codeOf(attempt).catch(({ code }) => code)));
    for (const name of ["read", "two words"]) linda.tool(name, { description: "", handler() {} });
    linda.mount("/", new sdk.InMemoryMount());
    await linda.ready;
    return results;
  });
  assert.deepEqual(codes, Array(8).fill("INVALID_ARGUMENT"));
  const reported = (await errors()).map(({ code }) => code);
  assert.deepEqual(reported, ["INVALID_ARGUMENT", "INVALID_ARGUMENT", "EINVAL"]);
});

test("with consent required, nothing is sent until the visitor agrees", async (t) => {
  const config = { policy: { consent: "required" } };
  const { page, model, call: run, send } = await withLinda(t, FORM, { script: ["Hello.", "Again."], config });
  const chat = chatOf(page);
  await page.evaluate(() => linda.attach().open());
  await chat.say("Hi");
  await chat.button("No").click();
  await chat.alert.getByText("Nothing was sent").waitFor();
  assert.equal(model.requests.length, 0);

  await chat.button("Try again").click();
  await chat.button("Agree").click();
  await chat.log.getByText("Hello.").waitFor();
  assert.deepEqual(await send("More"), { text: "Again." });

  await run("consent", false);
  const refused = send("After withdrawing");
  await chat.button("Agree").waitFor();
  await run("consent", false);
  assert.equal((await refused).error.code, "CONSENT_REQUIRED");
  assert.equal(model.requests.length, 2);
});

test("consent(true) from the page spares the question, and withdrawing it ends the running turn", async (t) => {
  const config = { policy: { consent: "required" } };
  const { page, model, call: run, send } = await withLinda(t, FORM, { script: [fill(PRIYA), "Never."], config });
  await page.evaluate(() => linda.on("beforeFieldFill", () => linda.consent(false)));
  await run("consent", true);
  assert.equal((await send("Hi")).error?.code, "ABORTED");
  assert.equal(model.requests.length, 1);
});
