import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Webhook } from "standardwebhooks";
import { deferred, post, recorder, start, statusOf } from "./helpers.js";

const secret = (fill) => `whsec_${Buffer.alloc(32, fill).toString("base64")}`;
const EVENT = { id: "evt_1", event: "onComplete", timestamp: 1, conversationId: "c1", payload: { name: "Zoë 李" } };

async function relay(t, answer, target = {}, options = {}) {
  const receiver = await recorder(t, answer);
  const webhooks = { crm: { url: `${receiver.url}/hook`, secret: secret(1), ...target } };
  const proxy = await start(t, { webhooks, ...options });
  return { ...proxy, base: proxy.url, url: `${proxy.url}?relay=crm`, received: receiver.calls };
}

test("the receiver can verify the exact bytes, and its verdict comes back", async (t) => {
  const { url, received } = await relay(t, (response) => response.end('{"veto":true,"reason":"Taken"}'));
  const sent = JSON.stringify(EVENT, null, 3);
  const response = await post(url, sent, { cookie: "visitor", "webhook-signature": "v1,visitor" });
  assert.deepEqual(await response.json(), { veto: true, reason: "Taken" });
  const [{ body, headers }] = received;
  assert.equal(body, sent);
  assert.equal(headers["webhook-id"], EVENT.id);
  assert.doesNotMatch(JSON.stringify(headers), /visitor|sk-test/);
  assert.deepEqual(new Webhook(secret(1)).verify(body, headers), EVENT);
  assert.throws(() => new Webhook(secret(2)).verify(body, headers));
});

test("during rotation either secret verifies", async (t) => {
  const { url, received } = await relay(t, undefined, { secret: [secret(1), secret(2)] });
  await statusOf(post(url, EVENT));
  for (const fill of [1, 2]) new Webhook(secret(fill)).verify(received[0].body, received[0].headers);
});

test("the receiver's status comes back, and its body only if that is JSON", async (t) => {
  const { url } = await relay(t, (response, { json }) => response.writeHead(json.payload).end("Error at db.js:12"));
  for (const status of [200, 204, 410, 500]) {
    const response = await post(url, { ...EVENT, payload: status });
    assert.deepEqual([response.status, await response.text()], [status, ""]);
  }
});

test("a receiver that stalls, redirects or says too much is a failure", async (t) => {
  const stalls = await relay(t, () => {}, { timeoutMs: 20 });
  assert.equal(await statusOf(post(stalls.url, EVENT)), 504);
  const redirects = await relay(t, (response) => response.writeHead(307, { location: "/other" }).end());
  assert.equal(await statusOf(post(redirects.url, EVENT)), 502);
  assert.equal(redirects.received.length, 1);
  const rambles = await relay(t, (response) => response.end(" ".repeat(501)), {}, { limits: { bodyBytes: 500 } });
  assert.equal(await statusOf(post(rambles.url, EVENT)), 502);
});

test("unknown names, bad ids and unauthorized visitors reach no receiver", async (t) => {
  const authorize = ({ headers }) => !headers.has("x-stranger");
  const { base, url, received, calls } = await relay(t, undefined, {}, { authorize });
  for (const name of ["other", "constructor", ""])
    assert.equal(await statusOf(post(`${base}?relay=${name}`, EVENT)), 404);
  for (const id of [undefined, 1, "", "a.b", "a\nb"]) assert.equal(await statusOf(post(url, { ...EVENT, id })), 400);
  assert.equal(await statusOf(post(url, EVENT, { "x-stranger": "1" })), 401);
  assert.deepEqual([received, calls], [[], []]);
});

test("webhooks have a budget of their own", async (t) => {
  const now = Date.now();
  t.mock.method(Date, "now", () => now);
  const { base, url } = await relay(t, undefined, {}, { limits: { requestsPerDay: 1 } });
  const statuses = [];
  for (const to of [base, base, url, url]) statuses.push(await statusOf(post(to, to === url ? EVENT : undefined)));
  assert.deepEqual(statuses, [200, 429, 200, 429]);
});

test("a delivery outlives the page", async (t) => {
  const arrived = deferred();
  const { handler, url } = await relay(t, arrived.resolve);
  const leave = new AbortController();
  const request = new Request(url, { method: "POST", body: JSON.stringify(EVENT), signal: leave.signal });
  const pending = handler(request);
  const receiver = await arrived.promise;
  leave.abort();
  await once(receiver.writeHead(202).end(), "close");
  assert.deepEqual([request.signal.aborted, (await pending).status], [true, 202]);
});
