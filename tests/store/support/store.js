// Starts linda-store, and talks to it through the official TypeScript SDK.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { SignJWT } from "jose";
import { stringify } from "smol-toml";
import { cleanEnv, launch, newFolder } from "./system.js";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
export const binary = process.env.LINDA_STORE ?? join(target, "debug/linda-store");

export const SECRET = "a secret for tests, of more than 32 bytes";
const TOOLS = ["read", "write", "append", "stat", "ls", "mkdir", "rm", "mv", "glob", "grep", "stores"];
const POSITIONAL = {
  write: ["path", "content"],
  append: ["path", "content"],
  mv: ["source", "destination"],
  glob: ["pattern"],
  grep: ["pattern"],
  stores: [],
};

/**
 * A method for each tool, as in `write(path, content, {store})`. It gives the result, or rejects with an error whose
 * `code` and `message` are the tool's.
 */
async function connect(t, transport, options) {
  const client = new Client({ name: "tests", version: "1" }, options);
  t.after(() => client.close());
  await client.connect(transport);
  async function call(name, args) {
    const { content, isError } = await client.callTool({ name, arguments: args }, { timeout: 180_000 });
    assert.deepEqual(
      content.map(({ type }) => type),
      ["text"],
    );
    if (!isError) return JSON.parse(content[0].text);
    throw Object.assign(new Error(content[0].text), { code: content[0].text.split(":")[0] });
  }
  const store = { client, transport, call, close: () => client.close() };
  for (const name of TOOLS) {
    const keys = POSITIONAL[name] ?? ["path"];
    store[name] = (...values) =>
      call(name, { ...Object.fromEntries(keys.map((key, index) => [key, values[index]])), ...values[keys.length] });
  }
  store.text = async (path, more) => (await store.read(path, more)).content;
  store.names = async (path, more) => (await store.ls(path, more)).entries.map(({ name }) => name);
  store.files = async (pattern, more) => (await store.glob(pattern, more)).files;
  store.lines = async (pattern, more) =>
    (await store.grep(pattern, more)).matches.map(({ path, lineNumber }) => `${path}:${lineNumber}`);
  store.fill = async (files) => {
    for (const [path, content] of Array.isArray(files) ? files.map((path) => [path, "x"]) : Object.entries(files))
      await store.write(path, content);
  };
  return store;
}

/** `log()` is what the server has written to standard error. */
export async function overStdio(t, env, { command = binary, args = [], ...options } = {}) {
  const transport = new StdioClientTransport({
    command,
    args,
    env: cleanEnv(env),
    stderr: "pipe",
    maxBufferSize: 2 ** 28,
  });
  let log = "";
  transport.stderr.on("data", (text) => (log += text));
  const store = await connect(t, transport, options).catch((error) => assert.fail(`${error.message}\n${log}`));
  return Object.assign(store, { log: () => log });
}

export function overHttp(t, url, { token, fetch, ...options } = {}) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  return connect(t, new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers }, fetch }), options);
}

export async function startHttp(t, env, args = []) {
  const server = launch(binary, ["--http", "127.0.0.1:0", ...args], { env: cleanEnv(env) });
  t.after(() => server.stop("SIGKILL"));
  const [url] = await server.until(() => /http:\/\/\S+\/mcp/.exec(server.stderr), "it listened");
  return Object.assign(server, { url });
}

/** Runs the program to its end. */
export async function run(args, env, input = "") {
  const running = launch(binary, args, { env: cleanEnv(env) });
  // It may exit before it reads.
  running.child.stdin.on("error", () => {}).end(input);
  return { code: await running.ended, stdout: running.stdout, stderr: running.stderr };
}

/** Expects the program to stop at start-up, and gives what it said. */
export async function refusal(args, env) {
  const { code, stdout, stderr } = await run(args, env);
  assert.deepEqual({ code, stdout }, { code: 1, stdout: "" }, stderr);
  return stderr;
}

export const fails = (call, code, message = /./) => assert.rejects(call, { code, message });

export const sqliteEnv = () => ({ DATABASE_URL: `sqlite:${join(newFolder(), "store.db")}` });

export function mountsEnv(mounts, folder = newFolder()) {
  const file = join(folder, "mounts.toml");
  writeFileSync(file, typeof mounts === "string" ? mounts : stringify({ mount: mounts }));
  return { ...sqliteEnv(), VFS_MOUNTS: file };
}

/** As a site's back end would make it. */
export const tokenFor = (claims, { secret = SECRET, alg = "HS256" } = {}) =>
  new SignJWT({ aud: "linda-store", exp: Math.floor(Date.now() / 1000) + 3600, ...claims })
    .setProtectedHeader({ alg })
    .sign(new TextEncoder().encode(secret));
