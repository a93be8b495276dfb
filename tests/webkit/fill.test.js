// The core cases of filling in WebKitGTK, over classic WebDriver. It needs `WebKitWebDriver` and a display.
import { spawn } from "node:child_process";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { runFillCases } from "../support/fill-cases/elsewhere.js";
import { startSite } from "../support/site.js";

const POLL_MS = 50;
const MAX_POLLS = 600;

async function poll(isDone) {
  for (let count = 0; !(await isDone()); count++) {
    if (count > MAX_POLLS) throw new Error(`Timed out waiting for ${isDone}`);
    await sleep(POLL_MS);
  }
}

// The driver cannot pick a free port by itself.
const { url, close } = await startSite();
await close();
const driver = spawn("WebKitWebDriver", ["--host=127.0.0.1", `--port=${new URL(url).port}`], { stdio: "ignore" });
process.on("exit", () => driver.kill());
driver.unref();

async function command(method, path, body) {
  const { value } = await (await fetch(url + path, { method, body: JSON.stringify(body) })).json();
  if (value?.error) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

await poll(() => command("GET", "/status").catch(() => false));
const { sessionId, capabilities } = await command("POST", "/session", { capabilities: {} });
const session = `/session/${sessionId}`;
after(() => command("DELETE", session));

/** As JSON text, since the driver sorts the keys of an object. */
async function evaluate(code) {
  const script = `return (async () => JSON.stringify([await (${code})${typeof code === "function" ? "()" : ""}]))()`;
  return JSON.parse(await command("POST", `${session}/execute/sync`, { script, args: [] }))[0];
}

const goto = (url) => command("POST", `${session}/url`, { url });
const page = {
  goto,
  evaluate,
  waitForFunction: (code) => poll(() => evaluate(code)),
  close: () => goto("about:blank"),
};

runFillCases(`WebKitGTK ${capabilities.browserVersion}`, () => page);
