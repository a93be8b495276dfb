// Webhooks that do not block: in order, at least once, whatever happens to the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withReceiver } from "../support/receiver.js";

const HOOK = { event: "onUserMessage", headers: { authorization: "Bearer page-token" } };
/** So long a wait that only another page, or this one closing, sends the event again. */
const LATER = () => ({ status: 503, headers: { "retry-after": "300" } });

const stored = (page) => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key !== "linda:stored"));
const untilLeft = (page, count) =>
  page.waitForFunction(
    (left) => Object.keys(localStorage).filter((key) => key !== "linda:stored").length === left,
    count,
  );
const untilEmpty = (page) => untilLeft(page, 0);
const textsOf = (events) => events.map(({ payload }) => payload.text);
const attach = (page, config) =>
  page.evaluate(async (config) => {
    const { Linda } = await import("/linda/index.js");
    window.linda = new Linda({ config }).attach();
  }, config);

test("a failed delivery is tried again with the same body, and later events wait their turn", async (t) => {
  const { page, receiver, send, errors } = await withReceiver(t, [HOOK]);
  receiver.answer = () => ({ status: [500, 429][receiver.events.length - 1] ?? 204 });
  await send("One");
  await send("Two");
  await untilEmpty(page);
  assert.deepEqual(textsOf(receiver.events), ["One", "One", "One", "Two"]);
  assert.equal(new Set(receiver.events.map(({ raw }) => raw)).size, 2);
  assert.deepEqual(await errors(), []);
});

test("a refusal is final, is reported, and holds up nothing", async (t) => {
  const answer = ({ payload }) => ({ status: payload.text === "One" ? 422 : 204 });
  const { page, receiver, send, errors } = await withReceiver(t, [HOOK], { answer });
  await send("One");
  await send("Two");
  await untilEmpty(page);
  assert.deepEqual(textsOf(receiver.events), ["One", "Two"]);
  const [{ code, message }, ...others] = await errors();
  assert.deepEqual([code, others], ["WEBHOOK_FAILED", []]);
  assert.match(message, /onUserMessage.*422/);
});

const RETURNS = {
  "a reload": async (page) => {
    await page.reload();
    return page;
  },
  "the page being closed": async (page) => {
    const [context, url] = [page.context(), page.url()];
    await page.close();
    const next = await context.newPage();
    await next.goto(url);
    return next;
  },
};
for (const [name, comeBack] of Object.entries(RETURNS)) {
  test(`the outbox outlives ${name}, with the same ids and no stored header`, async (t) => {
    const { page, receiver, send, config } = await withReceiver(t, [HOOK], { answer: LATER });
    await send("One");
    await send("Two");
    await receiver.until(() => receiver.events.length);
    const entries = await stored(page);
    assert.doesNotMatch(JSON.stringify(entries), /page-token/);
    assert.ok(entries.every(([key]) => key.startsWith("linda:outbox:1:")));
    const bodies = entries.map(([, value]) => JSON.parse(value)).sort((a, b) => a.created - b.created);

    const next = await comeBack(page);
    const delivered = [];
    receiver.answer = (event) => (event.headers.authorization === "Bearer new" ? void delivered.push(event) : LATER());
    await attach(next, { ...config, hooks: [{ ...config.hooks[0], headers: { authorization: "Bearer new" } }] });
    await untilEmpty(next);
    assert.deepEqual(textsOf(delivered), ["One", "Two"]);
    assert.deepEqual(
      delivered.map(({ raw }) => raw),
      bodies.map(({ body }) => body),
    );
    assert.equal(delivered[0].id, receiver.events[0].id);
  });
}

test("what is waiting gets a last try as the page goes, even with persist: false", async (t) => {
  const { page, receiver, send } = await withReceiver(t, [HOOK], { answer: LATER, config: { persist: false } });
  await send("One");
  await send("Two");
  assert.deepEqual(await stored(page), []);
  await page.goto("about:blank");
  await receiver.until(() => textsOf(receiver.events).includes("Two"));
});

test("a backlog of state changes does not crowd out the last try of a real event", async (t) => {
  const answer = ({ event }) => (event === "onStateChange" ? "silence" : LATER());
  const { page, receiver, send } = await withReceiver(t, [{ event: "onStateChange" }, HOOK], { answer });
  const long = "word ".repeat(1000);
  for (const text of ["One", "Two", "Three", "Four"]) await send(`${text} ${long}`);
  await page.goto("about:blank");
  await receiver.until(() => receiver.of("onUserMessage").some(({ payload }) => payload.text.startsWith("Four")));
});

test("nothing is stored before the visitor's first message", async (t) => {
  const { page, receiver, call } = await withReceiver(t, [{ event: "onOpen" }], { answer: LATER });
  await call("open");
  await receiver.until(() => receiver.events.length);
  assert.deepEqual(await stored(page), []);
});

test("a stored event goes only to the address that it was meant for", async (t) => {
  const { page, site, receiver, send } = await withReceiver(t, [{ ...HOOK, url: "hook" }], { answer: LATER });
  await send("One");
  const elsewhere = [];
  site.routes["/other/"] = site.routes["/"];
  site.routes["/other/hook"] = async (request, response) => {
    elsewhere.push(JSON.parse(Buffer.concat(await request.toArray())));
    response.end();
  };
  await receiver.until(() => receiver.events.length);
  await page.goto(`${site.url}/other/`);
  await attach(page, { hooks: [{ ...HOOK, url: "hook" }] });
  await page.evaluate(() => linda.send("Two"));
  await page.waitForFunction(() => !JSON.stringify(localStorage).includes("Two"));
  assert.deepEqual(textsOf(elsewhere), ["Two"]);
});

test("old and damaged entries are swept, and a newer format is left alone", async (t) => {
  const { page, receiver, send, config } = await withReceiver(t, [HOOK], { answer: LATER });
  await send("Old");
  await page.reload();
  await page.evaluate(() => {
    const [[key, value]] = Object.entries(localStorage).filter(([name]) => name.includes("outbox"));
    localStorage[key] = JSON.stringify({ ...JSON.parse(value), created: Date.now() - 25 * 3_600_000 });
    localStorage["linda:outbox:1:damaged"] = "{";
    localStorage["linda:outbox:2:newer"] = "{";
  });
  receiver.answer = () => {};
  await attach(page, config);
  await untilLeft(page, 1);
  assert.deepEqual(await stored(page), [["linda:outbox:2:newer", "{"]]);
});

test("with storage blocked, the outbox works in memory", async (t) => {
  const { page, receiver, send } = await withReceiver(t, [HOOK]);
  receiver.answer = () => ({ status: receiver.events.length === 1 ? 503 : 204 });
  await page.evaluate(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    });
  });
  await send("One");
  await receiver.until(() => receiver.events.length === 2);
  assert.deepEqual(textsOf(receiver.events), ["One", "One"]);
});
