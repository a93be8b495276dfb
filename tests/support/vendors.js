// A scripted provider on any of the four wire formats, and a page that reaches it directly or through the real proxy.
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { KEY, lindaProxy, listen, toNodeHandler } from "../server/helpers.js";
import { withLinda } from "./browser.js";

export { KEY, lindaProxy, listen, toNodeHandler };
export const ROUTES = ["directly", "through the proxy"];
export const FORM = `<form><label>Name <input name="name" autocomplete="name" required></label>
  <label>Email <input name="email" type="email" required></label><button>Send</button></form>`;

const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "*, authorization",
  "access-control-expose-headers": "*",
};
const sse = (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;

// Each gives a reply's body and its ending. Every reply costs 130 tokens in, 100 of them cached, and 20 out.
function messages({ seal, text, calls }) {
  const blocks = [
    seal && [
      { type: "thinking", thinking: "" },
      { type: "signature_delta", signature: seal },
    ],
    text && [
      { type: "text", text: "" },
      { type: "text_delta", text },
    ],
    ...calls.map(({ id, name, args }) => [
      { type: "tool_use", id, name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(args) },
    ]),
  ].filter(Boolean);
  const body = [
    { type: "message_start", message: { usage: { input_tokens: 30, cache_read_input_tokens: 100 } } },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
  ];
  const delta = { stop_reason: calls.length ? "tool_use" : "end_turn" };
  const ending = [{ type: "message_delta", delta, usage: { output_tokens: 20 } }, { type: "message_stop" }];
  return [body.map(sse), ending.map(sse)];
}

function responses({ seal, text, calls }) {
  const output = [
    seal && { type: "reasoning", id: "rs_1", summary: [], encrypted_content: seal },
    text && { type: "message", role: "assistant", content: [{ type: "output_text", text }] },
    ...calls.map(({ id, name, args }) => ({
      type: "function_call",
      call_id: id,
      name,
      arguments: JSON.stringify(args),
    })),
  ].filter(Boolean);
  const body = output.flatMap((item) => [
    ...(item.type === "message" ? [{ type: "response.output_text.delta", delta: text }] : []),
    { type: "response.output_item.done", item },
  ]);
  const usage = { input_tokens: 130, input_tokens_details: { cached_tokens: 100 }, output_tokens: 20 };
  return [body.map(sse), [sse({ type: "response.completed", response: { status: "completed", output, usage } })]];
}

function chat({ seal, text, calls }, provider) {
  const chunk = (delta, finish_reason = null) => sse({ choices: [{ index: 0, delta, finish_reason }] });
  const reasoning = {
    openrouter: { reasoning_details: [{ type: "reasoning.encrypted", index: 0, data: seal }] },
    groq: { reasoning: seal },
  }[provider] ?? { reasoning_content: seal };
  const body = [
    chunk(seal ? reasoning : { role: "assistant" }),
    chunk({ content: text }),
    ...calls.map(({ id, name, args }, index) =>
      chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: JSON.stringify(args) } }] }),
    ),
  ];
  const usage = { prompt_tokens: 130, prompt_tokens_details: { cached_tokens: 100 }, completion_tokens: 20 };
  return [body, [chunk({}, calls.length ? "tool_calls" : "stop"), sse({ choices: [], usage }), "data: [DONE]\n\n"]];
}

function ollama({ seal, text, calls }) {
  const line = (object) => `${JSON.stringify(object)}\n`;
  const tool_calls = calls.map(({ name, args }) => ({ function: { name, arguments: args } }));
  const usage = { prompt_eval_count: 130, prompt_eval_cached_count: 100, eval_count: 20 };
  return [
    [line({ message: { role: "assistant", thinking: seal, content: text, tool_calls }, done: false })],
    [line({ done: true, done_reason: "stop", ...usage })],
  ];
}

const WIRES = { anthropic: messages, openai: responses, ollama };

/** The address of a server of our own that has been shut down. */
export async function closedUrl() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return `http://127.0.0.1:${port}`;
}

/** Something to wait on: `until(test)` resolves once `test()` holds, looking again at each `changed()`. */
export function watcher() {
  const events = new EventEmitter();
  const until = async (test) => {
    while (!test()) await once(events, "change");
  };
  return { until, changed: () => events.emit("change") };
}

/**
 * A step is text, `{text, calls, seal}`, `{status, body, headers}`, or `{hangUp: true}` to answer nothing at all.
 * With `hold`, a reply stays open until the test calls its request's `finish()` or `cut()`.
 */
export async function startVendor(t, provider, script, { cors = true } = {}) {
  const steps = [...script];
  const requests = [];
  const { until, changed } = watcher();
  const allowed = cors ? CORS : {};
  const url = await listen(t, async (incoming, response) => {
    // Else Chromium sends a request again by itself when a connection that it has used before drops.
    response.setHeader("connection", "close");
    if (incoming.method !== "POST") return void response.writeHead(204, allowed).end();
    const raw = await readText(incoming);
    const request = { url: incoming.url, headers: incoming.headers, raw, json: JSON.parse(raw) };
    const number = requests.push(request);
    const given = steps.shift() ?? { status: 400, body: { error: { message: `No step for request ${number}.` } } };
    const step = typeof given === "string" ? { text: given } : given;
    response.on("close", () => {
      request.isAborted = !response.writableEnded;
      changed();
    });
    if (step.hangUp) response.destroy();
    else if (step.status) {
      response.writeHead(step.status, { ...allowed, "content-type": "application/json", ...step.headers });
      response.end(JSON.stringify(step.body ?? { error: { message: "Scripted." } }));
    } else {
      const calls = (step.calls ?? []).map((call, index) => ({ id: `call_${number}_${index}`, ...call }));
      const [body, ending] = (WIRES[provider] ?? chat)({ text: "", ...step, calls }, provider);
      response.writeHead(200, { ...allowed, "content-type": "text/event-stream" }).write(body.join(""));
      request.finish = () => response.end(ending.join(""));
      request.cut = () => response.socket.end();
      if (!step.hold) request.finish();
    }
    changed();
  });
  return { url, requests, until, push: (...more) => steps.push(...more) };
}

/** `withLinda`, with `provider` played by `script`. `proxy` adds to the proxy's options. */
export async function withVendor(t, script, options = {}) {
  const { provider = "openai-compatible", route = ROUTES[0], body = FORM, baseUrl, cors, proxy, ...rest } = options;
  const vendor = await startVendor(t, provider, script, { cors });
  const target = { provider, model: "the-model", apiKey: KEY, baseUrl: baseUrl ?? vendor.url };
  const isDirect = route === ROUTES[0];
  const linda = await withLinda(t, body, {
    ...rest,
    transport: {
      ...(isDirect ? { mode: "browser", ...target } : { mode: "proxy", url: "/api/linda" }),
      ...rest.transport,
    },
    routes: isDirect ? {} : { "/api/linda": toNodeHandler(lindaProxy({ ...target, onError() {}, ...proxy })) },
  });
  /** The texts of the assistant's messages in the chat. */
  const said = async () =>
    (await linda.state()).messages.filter(({ role, text }) => role === "assistant" && text).map(({ text }) => text);
  const untilShown = (text) =>
    linda.page.waitForFunction((text) => window.linda.state.messages.some((shown) => shown.text === text), text);
  return { ...linda, vendor, said, untilShown };
}
