// Servers that are down, slow, closed to the page, or odd.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { withLinda } from "../support/browser.js";
import { FORM } from "../support/engine.js";
import { AT, library, listen, OPEN_CORS, startServer, text, tool, withMount } from "./servers.js";

const status = (code) => (_, response) => response.writeHead(code).end();

/** A server with no SDK. `answers` maps a method to its result, or to a function that writes the response. */
const handMade = (t, answers) =>
  listen(t, async (request, response) => {
    if (request.method !== "POST") return (answers[request.method] ?? status(405))(request, response);
    const message = await json(request);
    const given = { initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} } }, ...answers };
    const answer = given[message.method];
    const result = typeof answer === "function" ? answer(message, response) : answer;
    if (response.headersSent) return;
    if (!message.id || !result) return response.writeHead(message.id ? 400 : 202).end();
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ id: message.id, result }));
  });

const ONE_TOOL = { "tools/list": { tools: [{ name: "work", annotations: { readOnlyHint: true } }] } };
const stream = (response) => response.writeHead(200, { "content-type": "text/event-stream" });

test("each fault is named on the mount's own path, and the rest of the workspace works", async (t) => {
  const { "access-control-expose-headers": _, ...hidesSession } = OPEN_CORS;
  const page200 = (_, response) => response.writeHead(200, { "content-type": "text/html" }).end("<h1>Home</h1>");
  const elsewhere = (request, response) =>
    request.method === "GET"
      ? stream(response).write("event: endpoint\ndata: http://localhost/messages\n\n")
      : response.writeHead(405).end();
  const quotesToken = ({ headers }, response) => response.writeHead(401).end(`Expired: ${headers.authorization}`);
  const faults = {
    down: [await listen(t, (request) => request.socket.destroy()), "EIO", /cannot be reached\. It is down/],
    slow: [{ ...(await listen(t, () => {})), timeoutMs: 300 }, "ETIMEDOUT", /within 300 ms/],
    cors: [await startServer(t, "stateless", { cors: {} }), "EIO", /is up, but CORS.*origin http:\/\/127/],
    session: [await startServer(t, "sessions", { cors: hidesSession }), "EIO", /Access-Control-Expose-Headers/],
    unauthorised: [await listen(t, quotesToken), "EACCES", /valid token \(401\).*Expired: Bearer \[hidden\]/],
    forbidden: [await listen(t, status(403)), "EACCES", /\(403\)/],
    absent: [await listen(t, status(404)), "EIO", /no MCP server at the mount's url/],
    crashed: [await listen(t, status(502)), "EIO", /failed \(502\)/],
    website: [await listen(t, page200), "EIO", /does not answer as an MCP server/],
    future: [await handMade(t, { initialize: { protocolVersion: "2031-01-01" } }), "EIO", /revision "2031-01-01"/],
    redirecting: [await listen(t, elsewhere), "EACCES", /another origin/],
  };
  const { page, call, fill } = await withLinda(t, FORM);
  await page.evaluate(
    (mounts) => {
      for (const [name, options] of mounts) linda.mount(`/host/${name}`, new sdk.McpClientMount(options));
    },
    Object.entries(faults).map(([name, [{ url, timeoutMs }]]) => [
      name,
      { url: `${url}?key=s3cret`, timeoutMs, headers: { authorization: "Bearer s3cret" } },
    ]),
  );
  for (const [name, [, code, cause]] of Object.entries(faults)) {
    const { error } = await call("vfs.ls", `/host/${name}`);
    assert.equal(error?.code, code, name);
    assert.match(error.message, cause);
    assert.ok(error.message.includes(`/host/${name}`), error.message);
    assert.doesNotMatch(error.message, /s3cret/);
  }
  assert.equal(faults.unauthorised[0].seen.length, 1, "a 401 is not tried again");

  assert.equal((await fill({ fullName: "Priya Shah" })).fields.fullName.status, "filled");
  assert.ok((await call("vfs.grep", "Priya", "/")).length > 0);
  const { children } = await call("vfs.tree", "/host");
  assert.match(children.find(({ name }) => name === "cors").stopped, /CORS/);
});

test("headers are asked for each time, so a refreshed token mends a 401", async (t) => {
  let wanted = "Bearer one";
  const gate = ({ headers }, response) => headers.authorization !== wanted && !!response.writeHead(401).end();
  const server = await startServer(t, "sessions", { gate });
  const { page, run, list } = await withMount(t, server.url);
  const useToken = (token) => page.evaluate((value) => Object.assign(window, { token: value }) && 0, token);
  await page.evaluate(
    ([path, url]) => {
      const headers = async () => ({ Authorization: `Bearer ${token.toString()}` });
      linda.mount(path, new sdk.McpClientMount({ url, headers }));
    },
    [AT, server.url],
  );
  assert.match((await list()).error.message, /headers function failed: token is not defined/);
  await useToken("s3cret\u200b");
  assert.match((await list()).error.message, /^(?!.*s3cret).*headers is not valid/);
  await useToken("one");
  assert.equal((await run("echo", { message: "a" })).text, "Echo: a");
  wanted = "Bearer two";
  assert.equal((await run("echo", { message: "b" })).error.code, "EACCES");
  await useToken("two");
  assert.equal((await run("echo", { message: "c" })).text, "Echo: c");
  assert.equal(server.sessions.size, 1);
});

test("an older server whose CORS list lacks the newest headers still works", async (t) => {
  const cors = { ...OPEN_CORS, "access-control-allow-headers": "content-type, mcp-session-id, mcp-protocol-version" };
  const { run } = await withMount(t, (await startServer(t, "sessions", { cors })).url);
  assert.equal((await run("echo", { message: "a" })).text, "Echo: a");
});

test("a stream that ends early is taken up again, and a call is never sent twice", async (t) => {
  const calls = [];
  const server = await handMade(t, {
    ...ONE_TOOL,
    "tools/call": ({ id, params }, response) => {
      calls.push(id);
      stream(response).end(params.arguments.canResume ? ": hello\r\nid: 7\r\nretry: 10\r\ndata:\r\n\r\n" : "data: {");
    },
    GET: ({ headers }, response) => {
      const result = text(`After ${headers["last-event-id"]}`);
      stream(response).end(`data: ${JSON.stringify({ id: calls.at(-1), result })}\n\n`);
    },
  });
  const { run } = await withMount(t, server.url);
  assert.equal((await run("work", { canResume: true })).text, "After 7");
  assert.match((await run("work")).error.message, /ended before its answer\. A tool may have run/);
  assert.equal(calls.length, 2);
});

test("an event is read as soon as it ends, with each kind of line end", async (t) => {
  const server = await handMade(t, {
    ...ONE_TOOL,
    "tools/call": ({ id, params: { arguments: args } }, response) => {
      const lines = [`data: {"id": ${id},`, `data: "result": ${JSON.stringify(text("Read"))}}`, "", ""];
      stream(response).write(lines.join(args.end));
    },
  });
  const { run } = await withMount(t, server.url);
  for (const end of ["\n", "\r\n", "\r"]) assert.equal((await run("work", { end })).text, "Read", JSON.stringify(end));
});

test("a server's question is declined, with its state handed back", async (t) => {
  const question = (method) => ({
    resultType: "input_required",
    inputRequests: { who: { method } },
    requestState: "s1",
  });
  const server = await handMade(t, {
    ...ONE_TOOL,
    "server/discover": { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } },
    "tools/call": ({ params: { arguments: args, inputResponses, requestState } }) =>
      inputResponses ? text(`${inputResponses.who.action} ${requestState}`) : question(args.asks),
  });
  const { run } = await withMount(t, server.url);
  assert.equal((await run("work", { asks: "elicitation/create" })).text, "decline s1");
  assert.match((await run("work", { asks: "sampling/createMessage" })).error.message, /input that Linda does not give/);
});

test("an empty cursor is followed, and a list that never ends is cut and says so", async (t) => {
  const pages = { undefined: ["a", ""], "": ["b", "again"], again: ["c", "again"] };
  const server = await handMade(t, {
    "tools/list": ({ params: { cursor } }) => ({
      tools: [{ name: pages[cursor][0] }, 7, {}],
      nextCursor: pages[cursor][1],
    }),
  });
  const { list } = await withMount(t, server.url);
  assert.deepEqual(await list("/tools"), ["INCOMPLETE.md", "a.json", "b.json", "c.json"]);
});

test("any name that a server chooses is a file of its own, inside the mount", async (t) => {
  const contents = library();
  const uris = [
    "x://a",
    "x://a/b",
    "x://../../up",
    "x://a%2Fb",
    "x://a%5Cb",
    "x://%252e%252e",
    "x:a/b",
    "x://100%",
    "urn:isbn:1",
  ];
  contents.resources = Object.fromEntries(uris.map((uri) => [uri, { text: uri }]));
  const names = ["a/b", "a_b", "..", "__proto__", "tab\tbed"];
  contents.tools = names.map((name) => tool(name, () => text(name)));
  const { call } = await withMount(t, (await startServer(t, "sessions", { contents })).url);
  const flatten = (path, { children }) =>
    children?.flatMap((child) => flatten(`${path}/${child.name}`, child)) ?? [path];
  const filesIn = async (path) => flatten(path, await call("vfs.tree", path, 9));
  const listed = (await filesIn(`${AT}/resources`)).filter((path) => !path.includes("{"));
  const texts = await Promise.all(listed.map((path) => call("vfs.read", path)));
  assert.deepEqual(texts.toSorted(), uris.toSorted());
  const results = [];
  for (const path of await filesIn(`${AT}/tools`)) results.push((await call("vfs.write", path, {})).text);
  assert.deepEqual(results, names);
});

test("a mistake in the options is named", async (t) => {
  const { page } = await withLinda(t, FORM);
  for (const [options, cure] of [
    [undefined, /takes an object/],
    [{}, /url must be/],
    [{ url: "ws://127.0.0.1/mcp" }, /http: or https:/],
    [{ url: "/mcp", header: {} }, /no option "header"\. It has: url, headers/],
    [{ url: "/mcp", allow: "book" }, /list of tool names/],
    [{ url: "/mcp", timeoutMs: 0 }, /timeoutMs must be/],
  ]) {
    const message = await page.evaluate((given) => {
      linda.mount("/host/kb", new sdk.McpClientMount(given));
      return linda.vfs.ls("/host/kb").catch((error) => error.message);
    }, options);
    assert.match(message, cure);
  }
});
