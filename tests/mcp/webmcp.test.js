// The same tools through Chromium's WebMCP, which is behind a switch.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { visit } from "../support/browser.js";
import { launchChromium } from "../support/chromium.js";
import { PRIYA } from "../support/engine.js";
import { startSite } from "../support/site.js";
import { bannerOf, servingPage } from "./relay.js";

const browser = await launchChromium("--enable-features=WebMCP");
after(() => browser.close());

async function open(t, options) {
  const site = await startSite({ "/": servingPage({ relay: false, ...options }) });
  const page = await browser.newPage();
  t.after(() => page.close().then(site.close));
  await page.goto(site.url);
  assert.equal(await page.evaluate(() => started), "started");
  const tools = () =>
    page.evaluate(async () =>
      (await document.modelContext.getTools()).map(({ name, annotations }) => ({ name, ...annotations })),
    );
  const use = (...call) =>
    page.evaluate(async ([name, args]) => {
      const tool = (await document.modelContext.getTools()).find((one) => one.name === name);
      return JSON.parse(await document.modelContext.executeTool(tool, args));
    }, call);
  return { page, tools, use };
}

test("the browser's agent gets the exposed tools, under the policy, until the visitor cuts it off", async (t) => {
  const { page, tools, use } = await open(t, { expose: { tools: ["read", "write"] } });
  assert.deepEqual(
    (await tools()).map(({ name, readOnlyHint, untrustedContentHint }) => [name, readOnlyHint, untrustedContentHint]),
    [
      ["read", true, true],
      ["write", false, true],
    ],
  );
  assert.deepEqual(await page.evaluate(() => linda.state.pending), []);

  const { structuredContent } = await use("write", {
    path: "/page/form/values.json",
    content: { ...PRIYA, password: "x" },
  });
  assert.deepEqual(
    Object.values(structuredContent.fields).map(({ status }) => status),
    ["filled", "filled", "blocked"],
  );
  assert.equal(await page.inputValue("[name=email]"), PRIYA.email);
  for (const [args, expected] of [
    [{ path: "/page/../config/persona.md" }, /^EACCES/],
    [{ path: ["/page"] }, /^EINVAL/],
  ]) {
    const { isError, content } = await use("read", args);
    assert.equal(isError, true);
    assert.match(content[0].text, expected);
  }

  await bannerOf(page).waitFor();
  await page.getByRole("button", { name: "Disconnect" }).click();
  await bannerOf(page).waitFor({ state: "hidden" });
  assert.deepEqual(await tools(), []);
});

test("stop() takes the tools away, and a second server's clash is reported", async (t) => {
  const { page, tools } = await open(t, { expose: { tools: ["read"] } });
  await page.evaluate(async () => {
    await new sdk.LindaMcpServer({ linda, relay: false, expose: { resources: ["/"], tools: ["read"] } }).start();
    await server.stop();
  });
  assert.match(await page.evaluate(() => errors[0].message), /WebMCP refused a tool.*webmcp: false/);
  assert.deepEqual(await tools(), []);
  await page.evaluate(() => server.start());
  assert.equal((await tools()).length, 1);
});

test("webmcp: false offers nothing, and a browser without WebMCP is no error", async (t) => {
  assert.deepEqual(await (await open(t, { webmcp: false })).tools(), []);
  const { page } = await visit(t, servingPage({ relay: false }));
  assert.deepEqual(await page.evaluate(async () => [await started, errors]), ["started", []]);
});
