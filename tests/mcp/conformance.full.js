// The protocol's conformance suite, on the client in Chromium and on the relay with a page connected.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { openPage } from "./pages.js";
import { proxyTo } from "./proxy.js";
import { folder, startHttpRelay, TOKEN } from "./relay.js";
import { listen } from "./servers.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const NODE_22 = here("node_modules/node/bin/node");
const SUITE = here("node_modules/@modelcontextprotocol/conformance/dist/index.js");

// The suite needs Node 22, whose package fetches its binary in an install script.
if (!existsSync(NODE_22)) execFileSync("npm", ["rebuild", "node"], { cwd: here("."), stdio: "ignore" });

/** Gives the checks of each scenario that ran. */
async function conformance(t, args) {
  const cwd = folder(t);
  const command = ["--import", here("loopback.js"), SUITE, ...args, "--output-dir", cwd];
  const output = await new Promise((done) => execFile(NODE_22, command, { cwd }, (_, out, error) => done(out + error)));
  const files = readdirSync(cwd, { recursive: true }).filter((path) => path.endsWith("checks.json"));
  assert.ok(files.length > 0, output);
  const scenarioOf = (path) => path.replace(/-\d{4}-\d\d-\d\dT.*/, "");
  return new Map(files.map((path) => [scenarioOf(path), JSON.parse(readFileSync(join(cwd, path), "utf8"))]));
}

const faultsIn = (checks) => checks.filter(({ status }) => status === "FAILURE" || status === "WARNING");
const passesIn = (checks) => checks.filter(({ status }) => status === "SUCCESS").length;

/** All that the revisions require of a client, but OAuth and elicitation. */
const CLIENT = {
  "2025-11-25": ["initialize", "tools_call", "sse-retry"],
  "2026-07-28": [
    "tools_call",
    "request-metadata",
    "sep-2322-client-request-state",
    "http-standard-headers",
    "http-custom-headers",
    "http-invalid-tool-headers",
    "json-schema-ref-no-deref",
  ],
};

for (const [revision, scenarios] of Object.entries(CLIENT)) {
  for (const scenario of scenarios) {
    test(`client, ${revision}: ${scenario}`, async (t) => {
      const command = `${process.execPath} ${here("conformance-client.js")}`;
      const args = ["--command", command, "--scenario", scenario, "--spec-version", revision, "--timeout", "120000"];
      const [checks] = (await conformance(t, ["client", ...args])).values();
      assert.deepEqual(faultsIn(checks), []);
      assert.ok(passesIn(checks) > 0);
      t.diagnostic(`${passesIn(checks)} checks`);
    });
  }
}

/**
 * The scenarios that any server can take, each with the checks that the relay cannot: they need prompts, or a tool of
 * the suite's own test server. So do all the other scenarios. They run too, and must not see a malformed message.
 */
const RELAY = {
  "2025-11-25": {
    "server-initialize": [],
    "server-session-lifecycle": [],
    "server-sse-multiple-streams": [],
    ping: [],
    "tools-list": [],
    "resources-list": [],
    "resources-subscribe": [],
    "resources-unsubscribe": [],
    "dns-rebinding-protection": [],
  },
  "2026-07-28": {
    "server-stateless": [
      "sep-2575-server-rejects-undeclared-capability",
      "sep-2575-missing-capability-http-400",
      "sep-2575-http-server-no-independent-requests-on-stream",
      "sep-2575-server-no-log-without-loglevel",
    ],
    caching: ["sep-2549-prompts-list-caching-hints"],
    "server-sse-multiple-streams": [],
    "http-header-validation": [],
    "tools-list": [],
    "resources-list": [],
    "sep-2164-resource-not-found": [],
    "dns-rebinding-protection": [],
  },
};

for (const [revision, scenarios] of Object.entries(RELAY)) {
  test(`relay, ${revision}`, async (t) => {
    const relay = await startHttpRelay(t);
    await openPage(t, relay);
    // The suite cannot send a token. All else, the Host and Origin too, arrives as it was sent.
    const withToken = proxyTo(relay.endpoint, (headers) => ({ ...headers, authorization: `Bearer ${TOKEN}` }));
    const { url } = await listen(t, withToken, {});
    const results = await conformance(t, ["server", "--url", url, "--requirements", revision]);
    for (const [scenario, untestable] of Object.entries(scenarios)) {
      const checks = results.get(`server-${scenario}`);
      assert.deepEqual(
        faultsIn(checks).map(({ id }) => id),
        untestable,
        scenario,
      );
      assert.ok(passesIn(checks) > 0, scenario);
    }
    const wire = [...results.values()].flat().filter(({ id }) => id === "wire-schema-valid");
    assert.ok(wire.length > 0);
    assert.deepEqual(faultsIn(wire), []);
    t.diagnostic(`${results.size} scenarios ran`);
  });
}
