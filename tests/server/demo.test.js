// `npm start`'s server, run from a folder of its own so that the checkout's `.env` plays no part.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { dist, root } from "../support/site.js";
import { KEY, post, recorder, statusOf } from "./helpers.js";

const VENDOR_KEYS = { OPENAI_API_KEY: "sk-vendor-openai-0001", ANTHROPIC_API_KEY: "sk-vendor-anthropic-0001" };

/** Gives what it printed, and its address if it started. */
async function startDemo(t, env, dotEnv) {
  const cwd = mkdtempSync(join(tmpdir(), "linda-demo-"));
  for (const name of ["www", "Cargo.toml", "Cargo.lock", "wasm-pack.toml"])
    cpSync(join(root, name), join(cwd, name), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"), "junction");
  if (dotEnv) writeFileSync(join(cwd, ".env"), dotEnv);
  buildSync({
    stdin: { contents: 'import { serveDemo } from "./js/build/demo.js"; await serveDemo();', resolveDir: root },
    outfile: join(cwd, "demo.mjs"),
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  const variables = { PORT: "0", LINDA_DIST: resolve(dist), ...VENDOR_KEYS, ...env };
  const child = spawn(process.execPath, ["demo.mjs"], { cwd, env: variables });
  const [closed, complaint] = [once(child, "close"), text(child.stderr)];
  t.after(async () => {
    child.kill();
    await closed;
    rmSync(cwd, { recursive: true });
  });
  let printed = "";
  for await (const chunk of child.stdout) {
    printed += chunk;
    const url = /(http:\S+)\/\n/.exec(printed)?.[1];
    if (url) return { url, printed };
  }
  return { printed: await complaint };
}

const get = async (url) => (await fetch(url)).text();

test("with no LINDA_PROVIDER it is guided, whatever vendors' keys are about", async (t) => {
  const { url, printed } = await startDemo(t, {});
  assert.match(printed, /Guided mode.*LINDA_PROVIDER/);
  assert.doesNotMatch(await get(url), /<(html|form)[^>]*-proxy=/);
  assert.equal(await statusOf(fetch(`${url}/api/linda`)), 404);
  assert.equal((await fetch(`${url}/linda/linda.js`)).headers.get("content-type"), "text/javascript; charset=utf-8");
});

for (const source of ["the environment", "a .env file"]) {
  test(`a model named in ${source} is served through the proxy, and its key stays there`, async (t) => {
    const upstream = await recorder(t);
    const env = { LINDA_PROVIDER: "groq", LINDA_MODEL: "big", LINDA_API_KEY: KEY, LINDA_BASE_URL: upstream.url };
    const lines = Object.entries(env).map((pair) => pair.join("="));
    const { url, printed } = await (source === "the environment"
      ? startDemo(t, env)
      : startDemo(t, {}, lines.join("\n")));
    assert.match(printed, /Model mode: big from groq/);
    const html = await get(url);
    assert.match(html, /<form[^>]* data-linda-proxy="\/api\/linda"/);
    assert.equal(await statusOf(post(`${url}/api/linda`)), 200);
    assert.deepEqual([upstream.calls[0].headers.authorization, upstream.calls[0].json.model], [`Bearer ${KEY}`, "big"]);
    assert.ok(![printed, html, await get(`${url}/.env`), await get(`${url}/..%2f.env`)].join().includes(KEY));
  });
}

test("with no LINDA_API_KEY, the vendor's own variable is not spent", async (t) => {
  const upstream = await recorder(t);
  const { url } = await startDemo(t, { LINDA_PROVIDER: "openai", LINDA_MODEL: "m", LINDA_BASE_URL: upstream.url });
  await statusOf(post(`${url}/api/linda`, { input: "Hello" }));
  assert.equal(upstream.calls[0].headers.authorization, undefined);

  const refused = await startDemo(t, { LINDA_PROVIDER: "anthropic", LINDA_MODEL: "m" });
  assert.equal(refused.url, undefined);
  assert.match(refused.printed, /needs an apiKey \(LINDA_API_KEY\)/);
});
