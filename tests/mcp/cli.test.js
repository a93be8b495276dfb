import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { agentOf, CLI, folder, newClient, startHttpRelay } from "./relay.js";

const linda = (home, args) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      [CLI, "mcp", ...args],
      { env: { HOME: home, USERPROFILE: home } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );

test("the token is made once, for its owner's eyes, even by several at a time", async (t) => {
  const home = folder(t);
  const runs = await Promise.all([1, 2, 3].map(() => linda(home, ["--print-token"])));
  const file = join(home, ".linda", "mcp-token");
  assert.match(readFileSync(file, "utf8"), /^[\da-f]{48}\n$/);
  for (const { stdout } of runs) assert.equal(stdout, readFileSync(file, "utf8"));
  assert.deepEqual(readdirSync(join(home, ".linda")), ["mcp-token"]);
  if (process.platform !== "win32") assert.equal(statSync(file).mode & 0o777, 0o600);
});

test("the printed entry starts the relay as it stands, with no PATH", async (t) => {
  const home = folder(t);
  const tokenFile = join(home, "my token");
  const flags = ["--port", "0", "--token-file", tokenFile, "--allow-origin", "https://Shop.example/"];
  const { stdout, stderr } = await linda(home, ["--print-config", ...flags]);
  assert.match(stderr, /Claude Desktop.*Cursor.*Continue/s);
  const client = newClient("sessions");
  await client.connect(
    new StdioClientTransport({ ...JSON.parse(stdout).mcpServers.linda, env: { PATH: "" }, stderr: "ignore" }),
  );
  t.after(() => client.close());
  const { text } = await agentOf(client).use("ls");
  assert.ok(
    text.includes("on https://shop.example.") && text.endsWith(`--token-file "${tokenFile}" --print-token.`),
    text,
  );
  assert.ok(!(text + stdout).includes(readFileSync(tokenFile, "utf8").trim()));

  const http = await linda(home, ["--print-config", "--http", "--port", "4000", "--token", "abc"]);
  assert.deepEqual(JSON.parse(http.stdout).mcpServers.linda, {
    type: "http",
    url: "http://127.0.0.1:4000/mcp",
    headers: { Authorization: "Bearer abc" },
  });
});

test("the relay ends with its client's input, and writes nothing of its own to standard output", async (t) => {
  const child = spawn(process.execPath, [CLI, "mcp", "--port", "0", "--token", "abc"]);
  t.after(() => child.kill("SIGKILL"));
  const output = child.stdout.toArray();
  await once(child.stderr, "data");
  child.stdin.end();
  assert.deepEqual([await once(child, "exit"), await output], [[0, null], []]);
});

test("a mistake is one message, without the token or a stack", async (t) => {
  const home = folder(t);
  const { port } = await startHttpRelay(t);
  for (const [args, expected] of [
    ["--prot 1", /--prot/],
    ["s3cret", /only flags/],
    ["--port 1e3", /port must be/],
    ["--allow-origin *", /one site/],
    ["--allow-origin shop.example", /one site, such as https:/],
    ["--token=", /token is empty/],
    [`--token-file ${home}`, /token cannot be kept/],
    [`--http --token s3cret --port ${port}`, /is in use/],
  ]) {
    const { status, stderr } = await linda(home, ["--port", "0", ...args.split(" ")]);
    assert.equal(status, 1, args);
    assert.match(stderr, expected);
    assert.doesNotMatch(stderr, /s3cret|\n +at /);
  }
});
