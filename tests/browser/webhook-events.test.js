// `config.hooks`: the envelope, every event, verdicts, consent and the signed relay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Webhook } from "standardwebhooks";
import { testing } from "../support/browser.js";
import { PAYLOAD_KEYS } from "../support/hooks.js";
import { createReceiver, withReceiver } from "../support/receiver.js";
import { closedUrl, listen, ROUTES, withVendor } from "../support/vendors.js";

const { call, fill } = testing;
const VALUES = { name: "Ada", email: "ada@harbour.example" };

for (const blocking of [false, true]) {
  test(`all 19 events arrive in their envelope, with no secret (blocking: ${blocking})`, async (t) => {
    const skill = { name: "tips", files: { "SKILL.md": "---\nname: tips\ndescription: Tips\n---\nBe kind." } };
    const agents = [
      { name: "first", skills: [skill], triggers: [{ type: "fieldFocus", selector: "[name=name]" }] },
      { name: "second" },
    ];
    const script = [
      call("read", { path: "/skills/installed/tips/SKILL.md" }),
      call("handoff", { agent: "second", reason: "forms" }),
      fill(VALUES),
      call("complete", { summary: "Signed up" }),
      call("write", { path: "/page/actions/send.json", content: { do: "click" } }),
      "All done.",
      { status: 401 },
    ];
    const body = `<form onsubmit="return false"><input name="name" aria-label="Name"><input name="email" aria-label="Email">
      <input name="pin" type="password" aria-label="Password" value="hunter2-secret"><button>Send</button></form>`;
    const hooks = Object.keys(PAYLOAD_KEYS).map((event) => ({ event, blocking, headers: { "x-site": "shop" } }));
    const config = { agents, policy: { submit: "auto" } };
    const { page, receiver, send } = await withReceiver(t, hooks, { script, body, config });

    await page.evaluate(() => void linda.attach());
    await page.waitForFunction(() => {
      // The triggers are armed a moment after attach().
      document.activeElement.blur();
      document.querySelector("[name=name]").focus();
      return linda.state.open;
    });
    await page.evaluate(() => linda.send("I'm Ada", { files: [new File(["Hello"], "note.txt")] }));
    await send("Thanks");
    await page.evaluate(() => linda.close());
    await receiver.until(() => Object.keys(PAYLOAD_KEYS).every((event) => receiver.of(event).length));

    for (const { raw, headers, event, payload, timestamp } of receiver.events) {
      assert.deepEqual(Object.keys(JSON.parse(raw)), ["id", "event", "timestamp", "conversationId", "payload"]);
      assert.equal(new Date(timestamp).toISOString(), timestamp);
      assert.deepEqual([headers["x-site"], headers["content-type"]], ["shop", "application/json"]);
      for (const key of PAYLOAD_KEYS[event]) assert.ok(key in payload, `${event} has ${key}`);
      assert.doesNotMatch(raw, /hunter2/);
    }
    const distinct = (key) => new Set(receiver.events.map((event) => event[key])).size;
    assert.deepEqual([distinct("id"), distinct("conversationId")], [receiver.events.length, 1]);
    assert.deepEqual(receiver.of("onComplete")[0].payload.data, VALUES);
    assert.equal(receiver.of("onError")[0].payload.error.code, "BAD_KEY");
  });
}

const FILL_HOOK = { event: "beforeFieldFill", blocking: true };
const statusOf = async (receipt) => (await receipt).fields.name.status;

test("a blocking webhook's reply vetoes, mutates or lets pass", async (t) => {
  const { receiver, fill, formData } = await withReceiver(t, [FILL_HOOK]);
  receiver.answer = () => ({ body: { veto: true, reason: "Not on the guest list" } });
  const { status, message } = (await fill({ name: "Ada" })).fields.name;
  assert.equal(status, "blocked");
  assert.match(message, /Not on the guest list/);

  receiver.answer = ({ payload }) => ({ body: { mutation: { value: payload.value.toUpperCase() } } });
  await fill({ name: "Ada" });
  assert.equal((await formData()).name, "ADA");

  for (const [index, body] of ["", "OK", "null", {}].entries()) {
    receiver.answer = () => ({ body });
    assert.equal(await statusOf(fill({ name: `Ada ${index}` })), "filled");
  }
});

const NO_VERDICT = {
  "an error status": { status: 500 },
  "broken JSON": { body: '{"veto": tr' },
  "a web page, such as a log-in screen": { body: "\n<!doctype html><h1>Log in</h1>" },
};

test("a blocking webhook that gives no verdict fails closed, and is asked once", async (t) => {
  const { receiver, fill, formData, errors } = await withReceiver(t, [FILL_HOOK]);
  for (const [name, reply] of Object.entries(NO_VERDICT)) {
    receiver.answer = () => reply;
    assert.equal(await statusOf(fill({ name: "Ada" })), "blocked", name);
  }
  assert.deepEqual([(await formData()).name, receiver.events.length], ["", 3]);
  assert.deepEqual(
    (await errors()).map(({ code }) => code),
    ["HOOK_FAILED", "HOOK_FAILED", "HOOK_FAILED"],
  );

  const down = await withReceiver(t, [{ ...FILL_HOOK, url: await closedUrl() }]);
  assert.equal(await statusOf(down.fill({ name: "Ada" })), "blocked");
});

test("onComplete fails closed at its time-out, and keeps its id when the visitor tries again", async (t) => {
  const complete = call("complete", { summary: "Done" });
  const { receiver, send, state, errors } = await withReceiver(t, [{ event: "onComplete", blocking: true }], {
    script: [fill(VALUES), complete, complete, "It did not answer.", complete, "Saved."],
    config: { limits: { hookMs: 3000 } },
    answer: () => "silence",
  });
  await send("I'm Ada");
  assert.deepEqual([(await state()).result, receiver.events.length], [null, 1]);
  assert.equal((await errors())[0].code, "HOOK_TIMEOUT");

  receiver.answer = () => {};
  await send("Try again");
  assert.deepEqual((await state()).result, VALUES);
  assert.equal(receiver.events[1].id, receiver.events[0].id);
});

test("a webhook that does not block hears only what the hooks let pass, as they left it", async (t) => {
  const { page, receiver, send } = await withReceiver(t, [{ event: "onUserMessage" }]);
  await page.evaluate(() => {
    linda.on("onUserMessage", ({ text }) => (text === "Rude" ? { veto: true } : { mutation: { text: `${text}!` } }));
  });
  await send("Rude");
  await send("Kind");
  await receiver.until(() => receiver.events.length);
  assert.equal(receiver.events[0].payload.text, "Kind!");
});

test("nothing is sent or stored before consent, and a verdict that cannot be asked for is a no", async (t) => {
  const hooks = [
    ...Object.keys(PAYLOAD_KEYS).map((event) => ({ event })),
    { event: "onOpen", blocking: true },
    FILL_HOOK,
  ];
  const { page, receiver, call, fill } = await withReceiver(t, hooks, { config: { policy: { consent: "required" } } });
  await page.evaluate(() => {
    const { fetch } = window;
    window.posts = 0;
    window.fetch = (url, init) => {
      if (init?.method === "POST") posts += 1;
      return fetch(url, init);
    };
  });
  assert.equal(await call("open"), true, "the chat is where consent is asked");
  assert.equal(await statusOf(fill({ name: "Ada" })), "blocked");
  const turn = call("send", "Hello");
  await page.waitForFunction(() => linda.state.pending.length);
  assert.deepEqual(await page.evaluate(() => [posts, localStorage.length]), [0, 0]);

  await call("consent", true);
  await turn;
  await receiver.until(() => receiver.of("onUserMessage").length);
  assert.deepEqual(receiver.of("onOpen"), []);
});

test("a webhook that is wrongly declared is a config error", async (t) => {
  const cases = [
    [{ event: "onCompleted" }, /onCompleted/],
    [{ event: "onComplete", url: "http://" }, /hooks\[0\]/],
    [{ event: "onComplete", headers: { "no good": "x" } }, /hooks\[0\]/],
    [{ event: "onComplete", url: undefined, relay: "crm" }, /proxy/],
  ];
  for (const [hook, named] of cases) {
    const { error } = await (await withReceiver(t, [hook])).send("Hello");
    assert.equal(error?.code, "CONFIG_INVALID", JSON.stringify(hook));
    assert.match(error.message, named);
  }
});

const SECRET = `whsec_${Buffer.alloc(32, 7).toString("base64")}`;

async function withRelay(t, hook, script = []) {
  const receiver = createReceiver();
  const linda = await withVendor(t, script, {
    route: ROUTES[1],
    proxy: {
      webhooks: { crm: { url: await listen(t, receiver.handle), secret: SECRET } },
      authorize: (request) => request.headers.get("x-visitor") === "known",
    },
    transport: { headers: { "x-visitor": "known" } },
    config: { hooks: [{ ...hook, relay: "crm" }] },
  });
  return { ...linda, receiver };
}

test("a relayed webhook arrives signed, and is tried again under the same id", async (t) => {
  const script = [fill({ ...VALUES, name: "Zoë 👍" }), call("complete", { summary: "Done" }), "Saved."];
  const { receiver, send } = await withRelay(t, { event: "onComplete" }, script);
  receiver.answer = () => ({ status: receiver.events.length === 1 ? 503 : 204 });
  await send("I'm Zoë");
  await receiver.until(() => receiver.events.length === 2);
  for (const { raw, headers } of receiver.events) {
    const { id, payload } = new Webhook(SECRET).verify(raw, headers);
    assert.deepEqual([id, headers["webhook-id"], payload.data.name], [receiver.events[0].id, id, "Zoë 👍"]);
    assert.equal(headers["x-visitor"], undefined);
  }
});

test("a relayed verdict counts as a direct one does, and fails closed alike", async (t) => {
  const { receiver, fill, formData } = await withRelay(t, FILL_HOOK);
  for (const [name, reply] of Object.entries({ ...NO_VERDICT, "a veto": { body: { veto: true } } })) {
    receiver.answer = () => reply;
    assert.equal(await statusOf(fill({ name: "Ada" })), "blocked", name);
  }
  receiver.answer = () => ({ body: { mutation: { value: "Ada O." } } });
  await fill({ name: "Ada" });
  assert.equal((await formData()).name, "Ada O.");
  receiver.answer = () => ({ body: "OK" });
  assert.equal(await statusOf(fill({ name: "Ada" })), "filled");
});
