// The tarball itself, and the ways in that need no framework's server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { test } from "node:test";
import { chatOf } from "../support/engine.js";
import { root } from "../support/site.js";
import { testTypes, testVite } from "./checks.js";
import { Project } from "./project.js";
import { CSP, filesIn, host, open, plainPage, signUp, TRUSTED_TYPES } from "./visitor.js";

const project = await new Project("current").install();
const installed = project.path("node_modules/@linda/core");
const manifest = JSON.parse(readFileSync(`${installed}/package.json`, "utf8"));
// Not /linda/, where every test server has the checkout's own files.
const dist = filesIn(`${installed}/dist`, "/vendor");
const plainSite = { ...dist, "/index.html": plainPage("/vendor/linda.js") };
const appPage = (script) => readFileSync(project.path("index.html"), "utf8").replace("/src/index.js", script);
const node = (code) => project.run(process.execPath, ["--input-type=module", "--eval", code]);

test("the tarball holds what was built, brings no other package, and does not tell where it was built", () => {
  const files = Object.entries(filesIn(installed));
  const outside = files.map(([path]) => path).filter((path) => !path.startsWith("/dist/"));
  assert.deepEqual(outside.sort(), ["/LICENSE", "/README.md", "/package.json"]);
  assert.equal(manifest.dependencies, undefined);
  for (const peer of Object.keys(manifest.peerDependencies))
    assert.ok(manifest.peerDependenciesMeta[peer].optional, peer);
  const telling = files.filter(([, bytes]) => bytes.includes(`${root}js/`) || bytes.includes(`${homedir()}/.cargo`));
  assert.deepEqual(
    telling.map(([path]) => path),
    [],
  );
});

test("publint has no complaint", () => project.tool("publint", ["run", project.tarball, "--strict"]));

test("the types are right for every entry", () =>
  project.tool("attw", [project.tarball, "--no-definitely-typed", "--config-path", `${root}.attw.json`]));

testTypes(project, 19);

test("Node imports the entries that a server renders with, and runs the CLI", async () => {
  const printed = await node(`
    for (const entry of ["/react", "/ui", "/server", "/testing"]) await import("@linda/core" + entry);
    const { Linda } = await import("@linda/core");
    console.log(new Linda().state.status);`);
  assert.equal(printed, "idle\n");
  assert.match(await project.tool("linda", ["--help"]), /serve/);
});

test("the config's JSON Schema is an entry of the package", async () => {
  const printed = await node(`
    import { createRequire } from "node:module";
    const schema = createRequire(process.cwd() + "/")("@linda/core/config.schema.json");
    console.log(schema.$schema, "agents" in schema.properties);`);
  assert.equal(printed, "https://json-schema.org/draft/2020-12/schema true\n");
});

test("a script tag, under a strict CSP with Trusted Types", async (t) => {
  await signUp(t, await host(t, plainSite, { "content-security-policy": TRUSTED_TYPES }));
});

test("without 'wasm-unsafe-eval', the error names it and the form still works", async (t) => {
  const { page } = await open(t, await host(t, plainSite, { "content-security-policy": "default-src 'self'" }));
  const chat = chatOf(page);
  await chat.open();
  await chat.say("I'm Ada Lovelace");
  await chat.alert.waitFor();
  const { code, message } = await page.evaluate(() => Linda.get("form").state.error.toJSON());
  assert.equal(code, "LOAD_FAILED");
  assert.match(message, /Add 'wasm-unsafe-eval' to script-src/);
  await page.getByLabel("Full name").fill("Ada");
  assert.equal(await page.inputValue("[name=fullName]"), "Ada");
});

test("a script tag from another origin, under the CSP that the docs give for it", async (t) => {
  const cdn = await host(t, dist, { "access-control-allow-origin": "*" });
  const policy = `default-src 'self'; script-src ${cdn} 'wasm-unsafe-eval'; connect-src 'self' ${cdn}; worker-src blob:`;
  await signUp(
    t,
    await host(t, { "/index.html": plainPage(`${cdn}/vendor/linda.js`) }, { "content-security-policy": policy }),
  );
});

test("a script tag, from a server that refuses .wasm files", async (t) => {
  const served = Object.entries(plainSite).filter(([path]) => !path.endsWith(".wasm"));
  await signUp(t, await host(t, Object.fromEntries(served)), { losesFiles: true });
});

testVite(project, 8);

test("webpack: the build, under a strict CSP", async (t) => {
  const printed = await project.tool("webpack", ["--mode", "production", "--output-path", "by-webpack"]);
  assert.doesNotMatch(printed, /Critical dependency|Module not found/);
  const files = {
    ...filesIn(project.path("by-webpack")),
    "/index.html": appPage("/main.js").replace('type="module"', ""),
  };
  await signUp(t, await host(t, files, { "content-security-policy": CSP }));
});

test("esbuild, which copies no file", async (t) => {
  await project.tool("esbuild", ["src/index.js", "--bundle", "--splitting", "--format=esm", "--outdir=by-esbuild"]);
  const files = { ...filesIn(project.path("by-esbuild"), "/js"), "/index.html": appPage("/js/index.js") };
  await signUp(t, await host(t, files), { losesFiles: true });
});
