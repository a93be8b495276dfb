// MCP servers on the official SDKs, one for each era, with the same contents.
import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Server as OldServer } from "@modelcontextprotocol/sdk/server/index.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import * as old from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { withLinda } from "../support/browser.js";
import { FORM } from "../support/engine.js";
import { dist } from "../support/site.js";

const { toNodeHandler } = await import(pathToFileURL(`${dist}/server.js`));

export const AT = "/host/kb";
export const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const PAGE_SIZE = 3;

export const text = (said) => ({ content: [{ type: "text", text: said }] });

export const tool = (name, run, { properties = {}, required, ...more } = {}) => ({
  definition: {
    name,
    inputSchema: { type: "object", properties, required },
    annotations: { readOnlyHint: true },
    ...more,
  },
  run,
});

/** What a server holds. Tests change it while the server runs. */
export function library() {
  const contents = {
    calls: [],
    cancelled: 0,
    tools: [
      tool("echo", ({ message }) => text(`Echo: ${message}`), {
        description: "Says it back",
        properties: { message: { type: "string" } },
        required: ["message"],
      }),
      tool("quote", () => ({ ...text('{"seats":25,"total":300}'), structuredContent: { seats: 25, total: 300 } })),
      tool("logo", () => ({
        content: [
          { type: "text", text: "Our logo" },
          { type: "image", data: PIXEL, mimeType: "image/png" },
          { type: "resource_link", uri: "docs://unlisted", name: "More" },
        ],
      })),
      tool("broken", () => ({ ...text("No such customer"), isError: true })),
      tool("hang", async (_, signal) => {
        if (!signal.aborted) await once(signal, "abort");
        contents.cancelled++;
        return text("Too late");
      }),
      tool("book", ({ day }) => text(`Booked for ${day}`), { title: "Book a demo", annotations: {} }),
      tool("route", ({ region }) => text(`In ${region}`), {
        properties: { region: { type: "string", "x-mcp-header": "Region" } },
      }),
    ],
    resources: {
      "docs://faq/billing.md": { text: "# Billing\nRefunds take 14 days.\n" },
      "docs://faq/caf%C3%A9%20hours.md": { text: "From 9 to 5.\n" },
      "docs://logo.png": { blob: PIXEL, mimeType: "image/png" },
      "file:///notes.txt": { blob: Buffer.from("Grüße\n").toString("base64") },
    },
  };
  return contents;
}

function handlersOf(contents, notFound) {
  const paged = (key, rows) => (params) => {
    const all = rows();
    const from = Number(params?.cursor ?? 0);
    const to = from + (contents.pageSize ?? PAGE_SIZE);
    return { [key]: all.slice(from, to), nextCursor: to < all.length ? String(to) : undefined };
  };
  return {
    "tools/list": paged("tools", () => contents.tools.map(({ definition }) => definition)),
    "tools/call": ({ name, arguments: args }, signal) => {
      contents.calls.push([name, args]);
      return contents.tools.find(({ definition }) => definition.name === name).run(args, signal);
    },
    "resources/list": paged("resources", () => Object.keys(contents.resources).map((uri) => ({ uri, name: uri }))),
    "resources/templates/list": () => ({
      resourceTemplates: [
        { name: "Customer", uriTemplate: "crm://customers/{id}/profile" },
        { name: "Search", uriTemplate: "crm://search{?q}" },
      ],
    }),
    "resources/read": ({ uri }) => {
      const isMadeUp = uri === "docs://unlisted" || (uri.startsWith("crm://") && !uri.includes("nobody"));
      const found = contents.resources[uri] ?? (isMadeUp && { text: `At ${uri}` });
      if (!found) throw Object.assign(new Error("Resource not found"), { code: notFound });
      return { contents: [{ uri, ...found }] };
    },
    "prompts/list": () => ({ prompts: [{ name: "pitch", arguments: [{ name: "seats", required: true }] }] }),
    "prompts/get": ({ arguments: { seats } }) => ({
      messages: [{ role: "user", content: { type: "text", text: `Sell ${seats} seats` } }],
    }),
  };
}

const INFO = { name: "library", version: "1.0.0" };
const changing = { listChanged: true };
const OPTIONS = {
  capabilities: { tools: changing, resources: changing, prompts: changing },
  instructions: "Prices are in euros.",
};
const OLD_SCHEMAS = {
  "tools/list": old.ListToolsRequestSchema,
  "tools/call": old.CallToolRequestSchema,
  "resources/list": old.ListResourcesRequestSchema,
  "resources/templates/list": old.ListResourceTemplatesRequestSchema,
  "resources/read": old.ReadResourceRequestSchema,
  "prompts/list": old.ListPromptsRequestSchema,
  "prompts/get": old.GetPromptRequestSchema,
};

function stateless(contents) {
  const make = () => {
    const server = new Server(INFO, OPTIONS);
    for (const [method, run] of Object.entries(handlersOf(contents, -32602)))
      server.setRequestHandler(method, ({ params }, { mcpReq }) => run(params, mcpReq.signal));
    return server;
  };
  const handler = createMcpHandler(make, { legacy: "reject" });
  return { handle: toNodeHandler(handler.fetch), toolsChanged: handler.notify.toolsChanged, close: handler.close };
}

/** `route` gets the request, the response, the sessions by id, and what connects a new session's transport. */
function withSessions(contents, route) {
  const sessions = new Map();
  const servers = new Set();
  const connect = (transport) => {
    const server = new OldServer(INFO, OPTIONS);
    for (const [method, run] of Object.entries(handlersOf(contents, -32002)))
      server.setRequestHandler(OLD_SCHEMAS[method], ({ params }, { signal }) => run(params, signal));
    servers.add(server);
    server.onclose = () => {
      servers.delete(server);
      sessions.delete(transport.sessionId);
    };
    return server.connect(transport);
  };
  return {
    sessions,
    handle: (request, response) => route(request, response, sessions, connect),
    toolsChanged: () => Promise.all([...servers].map((server) => server.sendToolListChanged())),
    close: () => Promise.all([...servers].map((server) => server.close())),
  };
}

async function streamable(request, response, sessions, connect) {
  const id = request.headers["mcp-session-id"];
  if (id) return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (fresh) => sessions.set(fresh, transport),
  });
  await connect(transport);
  await transport.handleRequest(request, response);
  if (!transport.sessionId) await transport.close();
}

async function legacySse(request, response, sessions, connect) {
  if (request.method === "GET") {
    const transport = new SSEServerTransport("/messages", response);
    sessions.set(transport.sessionId, transport);
    return connect(transport);
  }
  const transport = sessions.get(new URL(request.url, "http://localhost").searchParams.get("sessionId"));
  return transport ? transport.handlePostMessage(request, response) : response.writeHead(405).end();
}

export const ERAS = {
  stateless,
  sessions: (contents) => withSessions(contents, streamable),
  "HTTP+SSE": (contents) => withSessions(contents, legacySse),
};

export const OPEN_CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-methods": "GET, POST, DELETE",
  "access-control-allow-headers": "*, authorization",
  "access-control-expose-headers": "mcp-session-id",
};

/** Serves `handle` at an origin of its own. `seen` holds each request but preflights. */
export async function listen(t, handle, cors = OPEN_CORS) {
  const seen = [];
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(cors)) response.setHeader(name, value);
    if (request.method === "OPTIONS") return response.writeHead(204).end();
    seen.push({ method: request.method, headers: request.headers, response });
    return handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  t.after(stop);
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, seen, stop };
}

/** `gate` sees each request first, and gives true if it has answered it. */
export async function startServer(t, era, { contents = library(), cors, gate } = {}) {
  const server = ERAS[era](contents);
  t.after(server.close);
  const handle = (request, response) => gate?.(request, response) || server.handle(request, response);
  return { ...server, ...(await listen(t, handle, cors)), contents };
}

/** The reference server, as published. */
export async function startEverything(t, transport, path) {
  const main = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-everything/dist/index.js"));
  const execArgv = ["--import", import.meta.resolve("./loopback.js")];
  const child = fork(main, [transport], { execArgv, env: { PORT: "0" }, stdio: "ignore" });
  t.after(() => child.kill("SIGKILL"));
  const [port] = await once(child, "message");
  return { url: `http://127.0.0.1:${port}${path}` };
}

/** A page with the server at `url` mounted. Its helpers take paths inside the mount. */
export async function withMount(t, url, { mount, ...options } = {}) {
  const tab = await withLinda(t, FORM, options);
  await tab.page.evaluate(
    ([path, given]) => {
      window.unmount = linda.mount(path, new sdk.McpClientMount(given));
    },
    [AT, { url, ...mount }],
  );
  const vfs = (op, path, ...args) => tab.call(`vfs.${op}`, AT + path, ...args);
  const list = async (path = "") => {
    const entries = await vfs("ls", path);
    return entries.error ? entries : entries.map(({ name }) => name);
  };
  return { ...tab, vfs, list, run: (name, args = {}) => vfs("write", `/tools/${name}.json`, args) };
}
