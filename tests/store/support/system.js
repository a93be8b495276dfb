// Folders, ports and child processes for the tests.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 120_000;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "linda-store-test-")));
const cleanUps = [];
process.once("exit", () => {
  for (const cleanUp of cleanUps) cleanUp();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

/** Runs even if the tests are interrupted. It must be synchronous. */
export const atExit = (cleanUp) => cleanUps.push(cleanUp);

export const newFolder = () => mkdtempSync(join(scratch, "t-"));

/** Nothing of the developer's own settings, credentials or proxies reaches a program under test. */
export const cleanEnv = (env = {}) => ({ PATH: process.env.PATH, HOME: scratch, ...env });

export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** The first truthy value of `check`. */
export async function until(check, what) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

const triedPorts = new Set();

/** Below the range from which the system picks ports, so that nothing takes it while its server restarts. */
export async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 20_000);
    if (triedPorts.has(port)) continue;
    triedPorts.add(port);
    const probe = createServer().listen(port, "127.0.0.1");
    if (!(await once(probe, "listening").catch(() => false))) continue;
    await new Promise((resolve) => probe.close(resolve));
    return port;
  }
}

/** `ended` gives the exit code, or the signal. */
export function launch(program, args, options) {
  const child = spawn(program, args, options);
  const running = { child, stdout: "", stderr: "", hasEnded: false };
  for (const name of ["stdout", "stderr"])
    child[name].setEncoding("utf8").on("data", (text) => (running[name] += text));
  running.ended = once(child, "close").then(([code, signal]) => {
    running.hasEnded = true;
    return code ?? signal;
  });
  running.stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return running.ended;
  };
  /** As `until`, and fails if the program ends first. */
  running.until = (check, what) =>
    until(() => {
      if (running.hasEnded) throw new Error(`${program} ended before ${what}:\n${running.stderr}`);
      return check();
    }, what);
  atExit(() => child.kill(options.killSignal ?? "SIGKILL"));
  return running;
}
