// Who gets in: origins, hosts, the token, and the visitor's own say.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { test } from "node:test";
import { WebSocket, WebSocketServer } from "ws";
import { launchChromium } from "../support/chromium.js";
import { until } from "../support/engine.js";
import { startSite } from "../support/site.js";
import { openPage } from "./pages.js";
import { bannerOf, servingPage, startDesktop, startHttpRelay, TOKEN } from "./relay.js";

const button = (page, name) => page.locator("linda-chat").getByRole("button", { name, exact: true });
const hasNoPage = async ({ use }) => /No page is connected/.test((await use("ls")).text);

test("a page with the wrong token or origin is refused, and told why", async (t) => {
  const desktop = await startDesktop(t);
  const { started } = await openPage(t, desktop, { token: "wrong" });
  assert.deepEqual([started.code, /--print-token/.test(started.message)], ["RELAY_REFUSED", true]);
  assert.ok(await hasNoPage(desktop));

  const picky = await startDesktop(t, { flags: ["--allow-origin", "https://shop.example/checkout"] });
  const { page, site } = await openPage(t, picky);
  const [error] = await page.evaluate(() => errors);
  assert.ok(error.message.includes(`--allow-origin ${site.url}`), error.message);
  await until(() => picky.log().includes(`Refused a page of "${site.url}"`));
  assert.ok(await hasNoPage(picky));
});

test("the port refuses a wrong host, origin or token, on both of its protocols", async (t) => {
  const { port, url, endpoint, child, exited } = await startHttpRelay(t, ["--allow-origin", "https://shop.example"]);
  const post = async (headers) => {
    const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "t", version: "1" } };
    const all = { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers };
    const sent = request(endpoint, { method: "POST", headers: all });
    const [response] = await once(
      sent.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })),
      "response",
    );
    assert.equal(response.resume().headers["access-control-allow-origin"], undefined);
    return response.statusCode;
  };
  const authorization = `Bearer ${TOKEN}`;
  assert.equal(await post({ authorization }), 200);
  assert.equal(await post({}), 401);
  assert.equal(await post({ authorization: `${authorization}x` }), 401);
  assert.equal(await post({ authorization, "mcp-session-id": "gone" }), 404);

  const opening = (headers) =>
    once(new WebSocket(url, { headers }), "open").then(
      () => "open",
      ({ message }) => message,
    );
  assert.equal(await opening({ origin: "https://shop.example" }), "open");
  for (const headers of [
    { origin: "https://shop.example.evil.example" },
    { origin: "http://shop.example" },
    { origin: "null" },
    { origin: `http://localhost:${port}` },
    { host: `rebound.example:${port}` },
    { host: `localhost.example:${port}`, origin: "https://shop.example" },
  ]) {
    assert.equal(await post({ authorization, ...headers }), 403, JSON.stringify(headers));
    assert.match(await opening(headers), /403/, JSON.stringify(headers));
  }

  const socket = new WebSocket(url);
  await once(socket, "open");
  for (const junk of ["not json", "null", Buffer.from([0, 255])]) socket.send(junk);
  socket.send(JSON.stringify({ id: 1, method: "forward", params: { method: "list" } }));
  assert.equal(JSON.parse((await once(socket, "message"))[0]).error.code, "RELAY_REFUSED");

  child.kill("SIGTERM");
  assert.deepEqual(await exited, [0, null]);
});

test("another program on the relay's port learns neither the token nor the page", async (t) => {
  const impostor = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  t.after(() => impostor.close());
  await once(impostor, "listening");
  let heard = "";
  const closed = once(impostor, "connection").then(([socket]) => {
    socket.send(JSON.stringify({ id: 99, method: "read", params: { path: "/page/title.txt" } }));
    socket.on("message", (data) => {
      heard += data;
      const { id, method, params } = JSON.parse(data);
      if (method) socket.send(JSON.stringify({ id, result: method === "hello" ? "nonce" : { proof: params.proof } }));
    });
    return once(socket, "close");
  });
  const { started } = await openPage(t, { url: `ws://127.0.0.1:${impostor.address().port}` });
  assert.equal(started.code, "RELAY_REFUSED");
  await closed;
  assert.match(heard, /join/);
  assert.doesNotMatch(heard, new RegExp(`${TOKEN}|Test page`));
});

test("with no token the chat asks for it, remembers it for the tab, and lets the visitor cut the agent off", async (t) => {
  const desktop = await startDesktop(t);
  const { page } = await openPage(t, desktop, { token: null, expose: { resources: ["/"] } });
  const input = page.getByLabel("Pairing token");
  await input.fill("not it");
  assert.ok(!desktop.log().includes("connected"));
  await input.press("Enter");
  await page.getByRole("alert").getByText("That is not the relay’s token.").waitFor();
  await input.fill(` "${TOKEN}\u200b" `);
  assert.doesNotMatch(await page.evaluate(async () => JSON.stringify(await linda.vfs.grep("horse", "/"))), /horse/);
  await button(page, "Connect").click();
  await bannerOf(page).waitFor();
  assert.deepEqual((await desktop.use("grep", { pattern: "horse" })).data.hits, []);

  await page.reload();
  await bannerOf(page).waitFor();
  assert.equal((await desktop.fill({ fullName: "Priya" })).isError, undefined);

  await button(page, "Disconnect").click();
  await until(() => hasNoPage(desktop));
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(sessionStorage)), /horse/);
  await page.evaluate(() => server.start());
  await button(page, "Not now").click();
  await page.waitForFunction(() => linda.state.pending.length === 0);
  assert.ok(await hasNoPage(desktop));
});

test("the owner's token does not get past a visitor who has cut the agent off or must agree first", async (t) => {
  const desktop = await startDesktop(t);
  const { page } = await openPage(t, desktop, { linda: { config: { policy: { consent: "required" } } } });
  for (const _ of ["at first", "after a cut-off and a reload"]) {
    await button(page, "Connect").waitFor();
    assert.ok(await hasNoPage(desktop));
    await button(page, "Connect").click();
    await bannerOf(page).waitFor();
    assert.equal((await desktop.fill({ fullName: "Priya" })).isError, undefined);
    await page.evaluate(() => linda.consent(false));
    assert.match((await desktop.use("ls")).text, /^EACCES: The visitor has not agreed/);
    await button(page, "Disconnect").click();
    await until(() => hasNoPage(desktop));
    await page.reload();
  }
});

test("destroy() disconnects, and a mistake in the options is named", async (t) => {
  const desktop = await startDesktop(t);
  const { page } = await openPage(t, desktop);
  const expose = { resources: ["/page"] };
  for (const [options, cure] of [
    [{}, /expose takes an object/],
    [{ expose: { resources: [] } }, /must list paths/],
    [{ expose: { resources: ["/page/*.md"] } }, /no wildcard/],
    [{ expose: { ...expose, tools: ["rm"] } }, /some of: tree, ls/],
    [{ expose, relay: { url: "localhost:1" } }, /WebSocket address/],
    [{ expose, relay: { url: desktop.url, tokn: "x" } }, /no option "tokn"/],
  ]) {
    const start = (given) =>
      new sdk.LindaMcpServer({ linda, relay: false, ...given }).start().catch((error) => error.toJSON());
    const { code, message } = await page.evaluate(start, options);
    assert.equal(code, "INVALID_ARGUMENT");
    assert.match(message, cure);
  }
  await page.evaluate(() => linda.destroy());
  await until(() => hasNoPage(desktop));
});

test("a public site needs the browser's permission, and the card says so", async (t) => {
  const desktop = await startDesktop(t);
  const site = await startSite({ "/": servingPage({ relay: { url: desktop.url } }) });
  const browser = await launchChromium(`--ip-address-space-overrides=${new URL(site.url).host}=public`);
  t.after(() => browser.close().then(site.close));
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.getByLabel("Pairing token").fill(TOKEN);
  await button(page, "Connect").click();
  await page.getByRole("alert").getByText("Allow it in the site’s settings.").waitFor();
  await page.context().grantPermissions(["local-network-access"]);
  await button(page, "Connect").click();
  await bannerOf(page).waitFor();
});
