// What the owner is told when a provider fails, and what the visitor can do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testing, withLinda } from "../support/browser.js";
import { closedUrl, FORM, KEY, lindaProxy, listen, ROUTES, toNodeHandler, withVendor } from "../support/vendors.js";

const refusal = (status, error) => ({ status, body: { error } });
const BAD_KEY = refusal(401, { code: "invalid_api_key", message: `Incorrect API key provided: ${KEY}` });
const FINAL = {
  openai: [
    [BAD_KEY, "BAD_KEY", /apiKey/],
    [refusal(400, { code: "model_not_found", message: "No such model." }), "UNKNOWN_MODEL", /"the-model".*model/],
    [refusal(429, { code: "insufficient_quota", message: "Over quota." }), "NO_CREDIT", /credit/],
    [refusal(400, { message: "Unsupported parameter: top_k" }), "REQUEST_REJECTED", /transport\.options.*top_k/],
  ],
  anthropic: [
    [refusal(401, { type: "authentication_error", message: "invalid x-api-key" }), "BAD_KEY", /apiKey/],
    [refusal(404, { type: "not_found_error", message: "model: the-model" }), "UNKNOWN_MODEL", /"the-model"/],
    [refusal(400, { message: "Your credit balance is too low." }), "NO_CREDIT", /credit/],
  ],
  ollama: [[refusal(404, "model 'the-model' not found"), "UNKNOWN_MODEL", /ollama pull the-model/]],
};

for (const route of ROUTES) {
  for (const [provider, cases] of Object.entries(FINAL)) {
    test(`each final refusal by ${provider} has its code and cure, and is sent once, ${route}`, async (t) => {
      const { send, vendor, errors } = await withVendor(t, [], { provider, route });
      for (const [index, [reply, code, cure]] of cases.entries()) {
        vendor.push(reply);
        const { error } = await send("Hello");
        assert.deepEqual([error.code, error.retryable, vendor.requests.length], [code, false, index + 1]);
        assert.match(error.message, cure);
        assert.doesNotMatch(error.message, /Zq81vX/);
        assert.deepEqual((await errors()).slice(index), [error]);
      }
    });
  }

  test(`an Ollama that is not running is named, ${route}`, async (t) => {
    const { send } = await withVendor(t, [], { provider: "ollama", route, baseUrl: await closedUrl() });
    const { error } = await send("Hello");
    assert.deepEqual([error.code, error.retryable], ["OLLAMA_NOT_RUNNING", true]);
    assert.match(error.message, /ollama serve/);
  });
}

test("a server that cannot be reached is a network failure", async (t) => {
  const { send } = await withVendor(t, [], { baseUrl: await closedUrl() });
  const { error } = await send("Hello");
  assert.deepEqual([error.code, error.retryable], ["NETWORK", true]);
  assert.match(error.message, /transport\.baseUrl/);
});

for (const [provider, cure] of Object.entries({ ollama: /OLLAMA_ORIGINS/, groq: /CORS.*proxy/ })) {
  test(`a CORS refusal by ${provider} is told from a server that is down`, async (t) => {
    const { send } = await withVendor(t, [], { provider, cors: false });
    const { error } = await send("Hello");
    assert.deepEqual([error.code, error.retryable], ["CORS_REFUSED", false]);
    assert.match(error.message, cure);
  });
}

test("a proxy on another origin refuses the page until allowOrigins lists it", async (t) => {
  const model = await testing.scriptedModel(["Hi."]);
  t.after(model.close);
  const proxyFor = (allowOrigins) =>
    toNodeHandler(lindaProxy({ provider: "openai-compatible", model: "m", baseUrl: model.url, allowOrigins }));
  let handler = proxyFor([]);
  const url = await listen(t, (request, response) => handler(request, response));
  const { send, call, site } = await withLinda(t, FORM, { transport: { mode: "proxy", url } });
  const { error } = await send("Hello");
  assert.equal(error.code, "CORS_REFUSED");
  assert.match(error.message, /allowOrigins/);
  handler = proxyFor([site.url]);
  assert.deepEqual(await call("retry"), { text: "Hi." });
});

test("a transport.url with no proxy behind it says so", async (t) => {
  for (const url of ["/missing", "/"]) {
    const { send } = await withLinda(t, FORM, { transport: { mode: "proxy", url } });
    assert.match((await send("Hello")).error.message, /not a Linda proxy/);
  }
});

async function withChat(t, script) {
  const linda = await withVendor(t, script);
  await linda.page.evaluate(() => window.linda.attach().open());
  const chat = linda.page.getByRole("dialog");
  const say = async (text) => {
    await chat.getByRole("textbox").fill(text);
    await chat.getByRole("textbox").press("Enter");
  };
  return { ...linda, chat, say };
}

test("the visitor sees a plain sentence, and Try again goes on with their message", async (t) => {
  const { chat, say, vendor, formData, state } = await withChat(t, [BAD_KEY, testing.fill({ name: "Ada" }), "Done."]);
  await say("Call me Ada");
  const alert = chat.getByRole("alert");
  assert.match(await alert.innerText(), /^The assistant can’t answer right now/);
  assert.doesNotMatch(await chat.innerText(), /key|401|transport/i);
  await alert.getByRole("button", { name: "Try again" }).click();
  await chat.getByText("Done.").waitFor();
  assert.equal(await alert.count(), 0);
  assert.equal((await formData()).name, "Ada");
  assert.equal(vendor.requests[1].raw, vendor.requests[0].raw);
  assert.equal((await state()).messages.filter(({ role }) => role === "user").length, 1);
});

test("going on without AI fills the form from all that the visitor had said", async (t) => {
  const { page, chat, say, vendor, formData, state } = await withChat(t, [BAD_KEY, BAD_KEY]);
  await say("My name is Ada Okafor");
  await chat.getByRole("alert").waitFor();
  await say("My email is ada@harbour.example");
  await page.waitForFunction(() => errors.length === 2);
  await chat.getByRole("button", { name: "Go on without AI" }).click();
  await page.waitForFunction(() => linda.state.messages.at(-1).role === "assistant");
  assert.deepEqual(await formData(), { name: "Ada Okafor", email: "ada@harbour.example" });
  assert.equal((await state()).guided, true);
  assert.equal(vendor.requests.length, 2);
  await chat.getByText("Guided form helper").waitFor();
});

test("guided mode takes over in the middle of a turn, and keeps what the model wrote", async (t) => {
  const { send, call, formData } = await withVendor(t, [testing.fill({ name: "Ada Okafor" }), BAD_KEY]);
  await send("Okafor, Ada. Reach me at ada@harbour.example");
  await call("retry", { guided: true });
  assert.deepEqual(await formData(), { name: "Ada Okafor", email: "ada@harbour.example" });
});
