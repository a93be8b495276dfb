// Both directions under a strict CSP with Trusted Types.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withLinda } from "../support/browser.js";
import { FORM } from "../support/engine.js";
import { bannerOf, startDesktop, TOKEN } from "./relay.js";
import { startServer } from "./servers.js";

async function openUnder(t, connectSrc) {
  const policy = `default-src 'self'; img-src data:; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ${connectSrc}; require-trusted-types-for 'script'`;
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  const tab = await withLinda(t, FORM.replace(/onsubmit="[^"]*"/, ""), { head });
  await tab.page.evaluate(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => violations.push(event.effectiveDirective));
  });
  return tab;
}

const serve = (page, relay, url) =>
  page.evaluate(
    async (given) => {
      linda.attach().mount("/host/kb", new sdk.McpClientMount({ url: given.url }));
      await new sdk.LindaMcpServer({
        linda,
        relay: given.relay,
        expose: { resources: ["/host"], tools: ["read"] },
      }).start();
    },
    { relay, url },
  );

test("with both addresses in connect-src, a desktop agent reads a mounted server through the page", async (t) => {
  const [desktop, server] = [await startDesktop(t), await startServer(t, "stateless")];
  const { page } = await openUnder(t, `${desktop.url} ${server.url}`);
  await serve(page, { url: desktop.url }, server.url);
  await page.getByLabel("Pairing token").fill(TOKEN);
  await page.keyboard.press("Enter");
  await bannerOf(page).waitFor();
  assert.match((await desktop.use("read", { path: "/host/kb/resources/docs/faq/billing.md" })).text, /Refunds/);
  assert.deepEqual(await page.evaluate(() => violations), []);
});

test("without them, each error names connect-src", async (t) => {
  const [desktop, server] = [await startDesktop(t), await startServer(t, "stateless")];
  const { page, call, errors } = await openUnder(t, "");
  await serve(page, { url: desktop.url, token: TOKEN }, server.url);
  assert.match((await errors())[0].message, /connect-src/);
  assert.match((await call("vfs.ls", "/host/kb")).error.message, /connect-src/);
});
