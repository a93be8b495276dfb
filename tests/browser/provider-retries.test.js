// Retries, stalls, stopping, and a context that is too long.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing } from "../support/browser.js";
import { ROUTES, withVendor } from "../support/vendors.js";

const { fill } = testing;
const TOO_LONG = { status: 400, body: { error: { code: "context_length_exceeded", message: "Too many tokens." } } };

/** Notes the waits between attempts in `window.waits`. Those up to `skipUpTo` ms then take no time. */
const noteWaits = (page, skipUpTo = 20_000) =>
  page.evaluate((skipUpTo) => {
    const { fetch, setTimeout } = window;
    let hasFailed = false;
    window.waits = [];
    window.fetch = async (...args) => {
      const response = await fetch(...args);
      hasFailed = !response.ok;
      return response;
    };
    window.setTimeout = (run, ms, ...rest) => {
      // The default stall limit is the only other long timer while a request fails.
      const isWait = hasFailed && ms > 300 && ms !== 60_000;
      if (isWait) waits.push(ms);
      return setTimeout(run, isWait && ms <= skipUpTo ? 0 : ms, ...rest);
    };
  }, skipUpTo);

const countWrites = (page) =>
  page.evaluate(() => {
    window.writes = [];
    linda.on("afterFieldFill", ({ field }) => void writes.push(field));
  });

test("an overloaded provider is tried four times, with waits that double", async (t) => {
  const { page, send, vendor, errors } = await withVendor(
    t,
    [529, 500, 408, 503].map((status) => ({ status })),
  );
  await noteWaits(page);
  const { error } = await send("Hello");
  assert.deepEqual([error.code, error.retryable], ["PROVIDER_UNAVAILABLE", true]);
  assert.equal(vendor.requests.length, 4);
  assert.equal(new Set(vendor.requests.map(({ raw }) => raw)).size, 1);
  const waits = await page.evaluate(() => waits);
  assert.equal(waits.length, 3);
  for (const [index, full] of [500, 1000, 2000].entries()) {
    assert.ok(waits[index] >= full * 0.75 && waits[index] <= full, `${waits}`);
  }
  assert.equal((await errors()).length, 1);
});

for (const route of ROUTES) {
  test(`retry-after sets the wait, unless it is too long to sit out, ${route}`, async (t) => {
    const limited = (headers) => ({ status: 429, headers });
    const script = [limited({ "retry-after": "7" }), limited({ "retry-after-ms": "1234" }), "Hi."];
    const { page, send, vendor, errors } = await withVendor(t, script, { route });
    await noteWaits(page);
    assert.deepEqual(await send("Hello"), { text: "Hi." });
    assert.deepEqual(await page.evaluate(() => waits), [7000, 1234]);
    assert.deepEqual(await errors(), []);

    vendor.push(limited({ "retry-after": "3600" }));
    assert.equal((await send("Again")).error.code, "RATE_LIMITED");
    vendor.push({ status: 500, headers: { "x-should-retry": "false" } });
    assert.equal((await send("And again")).error.code, "PROVIDER_UNAVAILABLE");
    assert.equal(vendor.requests.length, 5);
  });

  test(`a dropped connection is tried again, and is not taken for a CORS refusal, ${route}`, async (t) => {
    const hangUp = { hangUp: true };
    const { send } = await withVendor(t, [hangUp, "One.", hangUp, hangUp, "Two."], { route });
    assert.deepEqual(await send("Hello"), { text: "One." });
    assert.deepEqual(await send("Again"), { text: "Two." });
  });

  test(`a stalled stream times out, and its request is ended, ${route}`, async (t) => {
    const config = { limits: { stallMs: 2000 } };
    const { send, vendor } = await withVendor(t, [{ hold: true }], { route, config });
    const { error } = await send("Hello");
    assert.deepEqual([error.code, error.retryable], ["STREAM_STALLED", true]);
    assert.match(error.message, /limits\.stallMs/);
    await vendor.until(() => vendor.requests.every(({ isAborted }) => isAborted));
    assert.ok(vendor.requests.length <= 1);
  });

  test(`stop() ends the provider's request and runs none of its calls, ${route}`, async (t) => {
    const script = [{ text: "Let me", ...fill({ name: "Ada" }), hold: true }, "Here again."];
    const { call, send, vendor, untilShown, formData, errors } = await withVendor(t, script, { route });
    const turn = send("I'm Ada");
    await untilShown("Let me");
    await call("stop");
    assert.equal((await turn).error.code, "ABORTED");
    await vendor.until(() => vendor.requests[0].isAborted);
    assert.deepEqual(await send("Go on"), { text: "Here again." });
    assert.equal((await formData()).name, "");
    assert.deepEqual(await errors(), []);
  });

  test(`a reply that breaks after its text is replaced by retry(), which repeats no write, ${route}`, async (t) => {
    const script = [fill({ name: "Ada" }), { text: "Thanks, A", hold: true }, "Thanks, Ada."];
    const { page, call, send, vendor, untilShown, said, state } = await withVendor(t, script, { route });
    await countWrites(page);
    const turn = send("I'm Ada");
    await untilShown("Thanks, A");
    vendor.requests[1].cut();
    assert.equal((await turn).error.code, "STREAM_BROKEN");
    assert.equal(vendor.requests.length, 2, "text that was shown is never sent for again in silence");

    assert.deepEqual(await call("retry"), { text: "Thanks, Ada." });
    assert.deepEqual(await said(), ["Thanks, Ada."]);
    assert.equal(vendor.requests[2].raw, vendor.requests[1].raw);
    assert.deepEqual(await page.evaluate(() => writes), ["name"]);
    const { messages, error } = await state();
    assert.deepEqual([messages.flatMap(({ fills }) => fills.map(({ field }) => field)), error], [["name"], null]);
  });
}

test("stop() ends the wait before a retry", async (t) => {
  const { page, call, send, vendor } = await withVendor(t, [{ status: 429, headers: { "retry-after": "29" } }, "Hi."]);
  await noteWaits(page);
  const turn = send("Hello");
  await page.waitForFunction(() => waits.length > 0);
  await call("stop");
  assert.equal((await turn).error.code, "ABORTED");
  assert.equal(vendor.requests.length, 1);
});

test("the calls of a stream that never ended are not run, and the silent retry writes once", async (t) => {
  const script = [{ ...fill({ name: "Wrong" }), hold: true }, fill({ name: "Ada" }), { status: 503 }, "Done."];
  const { page, send, vendor, formData, said } = await withVendor(t, script);
  await countWrites(page);
  const turn = send("I'm Ada");
  await vendor.until(() => vendor.requests.length === 1);
  vendor.requests[0].cut();
  await turn;
  assert.deepEqual([await said(), (await formData()).name], [["Done."], "Ada"]);
  assert.deepEqual(await page.evaluate(() => writes), ["name"]);
});

for (const route of ROUTES) {
  test(`a context that is too long is compacted and sent again, ${route}`, async (t) => {
    const script = [
      { seal: "SEAL-1", ...testing.call("read", { path: "/VFS.md" }) },
      "Your name?",
      fill({ name: "Ada" }),
      TOO_LONG,
      "Thanks.",
    ];
    const { page, send, vendor, errors } = await withVendor(t, script, { route, provider: "anthropic" });
    await countWrites(page);
    await send("Good morning");
    assert.deepEqual(await send("Call me Ada"), { text: "Thanks." });
    const [refused, compacted] = vendor.requests.slice(3).map(({ raw }) => raw);
    assert.ok(compacted.length < refused.length);
    assert.match(compacted, /Good morning.*Your name\?.*Call me Ada/);
    assert.doesNotMatch(compacted, /SEAL/);
    assert.deepEqual([await page.evaluate(() => writes), await errors()], [["name"], []]);
  });
}

test("a context that is still too long fails after one compaction", async (t) => {
  const { send, vendor } = await withVendor(t, [TOO_LONG, TOO_LONG, TOO_LONG]);
  assert.equal((await send("Hello")).error.code, "CONTEXT_TOO_LONG");
  assert.equal(vendor.requests.length, 2);
});
