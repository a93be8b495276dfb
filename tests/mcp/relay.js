// The relay as a desktop client starts it, and pages that connect to it. Every relay has a port of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { until } from "../support/engine.js";
import { dist, page as pageOf } from "../support/site.js";

export const CLI = join(dist, "cli.js");
export const TOKEN = "correct-horse-battery";
export const ALL_TOOLS = ["tree", "ls", "read", "grep", "write", "observe", "extract", "act"];

export function folder(t) {
  const path = mkdtempSync(join(tmpdir(), "linda-mcp-"));
  t.after(() => rmSync(path, { recursive: true }));
  return path;
}

/** Collects what a relay logs, and waits until it has said where it is. */
async function logOf(stderr, ready = /port \d+|127\.0\.0\.1:\d+/i) {
  let log = "";
  stderr.on("data", (chunk) => {
    log += chunk;
  });
  await until(() => ready.test(log));
  const port = Number(/(?:port |127\.0\.0\.1:)(\d+)/i.exec(log)[1]);
  return { port, url: `ws://127.0.0.1:${port}`, log: () => log };
}

export const newClient = (era) =>
  new Client({ name: "desktop", version: "1" }, era === "stateless" ? { versionNegotiation: { mode: "auto" } } : {});

/** Calls on an official client. A result's text is in `text`. */
export function agentOf(client) {
  const use = async (name, args = {}) => {
    const result = await client.callTool({ name, arguments: args });
    return { ...result, text: result.content[0].text, data: result.structuredContent };
  };
  return {
    client,
    use,
    fill: (values) => use("write", { path: "/page/form/values.json", content: values }),
    tabs: async () => (await use("tabs")).data?.tabs ?? [],
  };
}

/** The official client, with `linda mcp` as its child. */
export async function startDesktop(t, { era = "sessions", port = 0, flags = [], token = TOKEN } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, "mcp", "--port", String(port), ...flags],
    env: { LINDA_MCP_TOKEN: token },
    stderr: "pipe",
  });
  const client = newClient(era);
  t.after(() => client.close());
  const [relay] = await Promise.all([logOf(transport.stderr), client.connect(transport)]);
  return { ...relay, ...agentOf(client) };
}

export async function startHttpRelay(t, flags = []) {
  const env = { LINDA_MCP_TOKEN: TOKEN };
  const child = spawn(process.execPath, [CLI, "mcp", "--http", "--port", "0", ...flags], { env, stdio: "pipe" });
  const exited = once(child, "exit");
  t.after(() => child.kill("SIGKILL"));
  const relay = await logOf(child.stderr, /Clients connect/);
  return { ...relay, child, exited, endpoint: `http://127.0.0.1:${relay.port}/mcp` };
}

export const ACCOUNT_FORM = `
  <form onsubmit="event.preventDefault(); window.submits = (window.submits ?? 0) + 1">
    <p><label>Full name <input name="fullName" autocomplete="name" required></label>
    <p><label>Email <input name="email" type="email" required></label>
    <p><label>Password <input name="password" type="password"></label>
    <p><label><input name="terms" type="checkbox" data-linda-consent> I accept the terms</label>
    <p><button>Create account</button>
  </form>`;

/** A page that starts its server on load, so that it does after a reload too. `window.started` tells how that went. */
export function servingPage({ body = ACCOUNT_FORM, linda = {}, expose, ...options }) {
  const server = { expose: { resources: ["/page"], tools: ALL_TOOLS, ...expose }, ...options };
  return pageOf(`${body}<script type="module">
    import * as sdk from "/linda/index.js";
    const linda = new sdk.Linda(${JSON.stringify(linda)}).attach();
    const server = new sdk.LindaMcpServer({ linda, ...${JSON.stringify(server)} });
    Object.assign(window, { sdk, linda, server, errors: [] });
    linda.on("onError", ({ error }) => errors.push(error.toJSON()));
    window.started = server.start().then(() => "started", (error) => error.toJSON());
  </script>`);
}

export const bannerOf = (page) =>
  page.getByText("An outside agent is connected to this page.").filter({ visible: true });
