import assert from "node:assert/strict";
import { test } from "node:test";
import { post, start, statusOf } from "./helpers.js";

const CAPS = {
  anthropic: [(n) => ({ max_tokens: n }), (body) => body.max_tokens],
  openai: [(n) => ({ max_output_tokens: n }), (body) => body.max_output_tokens],
  groq: [(n) => ({ max_tokens: n }), (body) => body.max_tokens ?? body.max_completion_tokens],
  openrouter: [(n) => ({ max_tokens: n }), (body) => body.max_tokens],
  "openai-compatible": [(n) => ({ max_completion_tokens: n }), (body) => body.max_completion_tokens ?? body.max_tokens],
  ollama: [(n) => ({ options: { num_predict: n } }), (body) => body.options.num_predict],
};

for (const [provider, [ask, read]] of Object.entries(CAPS)) {
  test(`${provider}: the output is capped however it is asked for`, async (t) => {
    const { url, calls } = await start(t, { provider, limits: { outputTokens: 100 } });
    for (const asked of [50, 101, undefined, null, -1, 0, "9999"]) await statusOf(post(url, ask(asked)));
    assert.deepEqual(
      calls.map(({ json }) => read(json)),
      [50, 100, 100, 100, 100, 100, 100],
    );
  });
}

test("the cap has the name that the server reads", async (t) => {
  for (const [provider, name] of [
    ["groq", "max_completion_tokens"],
    ["openai-compatible", "max_tokens"],
  ]) {
    const { url, calls } = await start(t, { provider });
    await statusOf(post(url, { max_tokens: 5, max_completion_tokens: 5 }));
    assert.deepEqual(calls[0].json, { model: "pinned", [name]: 5 });
  }
});

const user = (block) => [{ role: "user", content: [block] }];
const remote = "https://files.invalid/a.png";
const REFUSED = {
  anthropic: [
    { tools: [{ type: "web_search_20250305", name: "web_search" }] },
    { mcp_servers: [] },
    { messages: user({ type: "image", source: { type: "url", url: remote } }) },
    { messages: user({ type: "tool_result", content: [{ type: "document", source: { type: "file" } }] }) },
  ],
  openai: [
    { tools: [{ type: "function", name: "read" }, { type: "code_interpreter" }] },
    { previous_response_id: "resp_1" },
    { service_tier: "priority" },
    { input: [{ id: "msg_1" }] },
    { input: [{ type: "item_reference", id: "msg_1" }] },
    { input: [{ type: "function_call_output", output: [{ type: "input_file", file_id: "file_1" }] }] },
  ],
  groq: [{ tools: [{ type: "browser_search" }] }, { tools: { type: "browser_search" } }],
  openrouter: [{ models: ["dearer"] }, { plugins: [{ id: "web" }] }, { tools: [{ type: "openrouter:web_search" }] }],
  "openai-compatible": [
    { n: 50 },
    { messages: user({ type: "image_url", image_url: { url: remote } }) },
    { messages: user({ type: "text", video_url: remote }) },
    "[]",
    "{",
  ],
  ollama: [{ Model: "other" }, { keep_alive: -1 }, { options: { num_gpu: 0 } }, { options: { num_ctx: 1e7 } }],
};

for (const [provider, bodies] of Object.entries(REFUSED)) {
  test(`${provider}: what costs more or reaches further is refused`, async (t) => {
    const { url, calls } = await start(t, { provider });
    for (const body of bodies) assert.equal(await statusOf(post(url, body)), 400, JSON.stringify(body));
    assert.deepEqual(calls, []);
  });
}

test("a refusal names the parameter, and allowParameters admits it", async (t) => {
  const body = { service_tier: "flex", store: true };
  const strict = await start(t, { provider: "openai" });
  assert.match((await (await post(strict.url, body)).json()).error.message, /"service_tier".*allowParameters/);
  const { url, calls } = await start(t, { provider: "openai", allowParameters: ["service_tier"] });
  await statusOf(post(url, body));
  assert.deepEqual(calls[0].json, { service_tier: "flex", store: false, model: "pinned", max_output_tokens: 8192 });
});
