// Reloads, several tabs, and several desktop clients on one port.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../support/engine.js";
import { openPage } from "./pages.js";
import { bannerOf, startDesktop } from "./relay.js";
import { listen } from "./servers.js";

const nameIn = (page) => page.inputValue("[name=fullName]");
const started = (page) => page.evaluate(() => window.started);

test("the newest tab is current, a reload does not change that, and the agent can choose", async (t) => {
  const desktop = await startDesktop(t);
  const { use, fill, tabs, client } = desktop;
  const { page: first, site } = await openPage(t, desktop);
  const second = await first.context().newPage();
  await second.goto(site.url);
  await started(second);
  await first.reload();
  await started(first);
  const { content } = await fill({ fullName: "Second" });
  assert.deepEqual([await nameIn(first), await nameIn(second)], ["", "Second"]);
  assert.match(content[1].text, /tab 2, .* of 2 connected/);

  const listed = (await use("tabs", { use: 1 })).data.tabs;
  assert.deepEqual(listed.map(({ number, isCurrent, title }) => [number, isCurrent, title]).sort(), [
    [1, true, "Test page"],
    [2, false, "Test page"],
  ]);
  assert.match((await use("tabs", { use: 9 })).text, /^ENOENT/);

  const uri = "linda:///page/form/values.json";
  let notices = 0;
  client.setNotificationHandler("notifications/resources/updated", () => notices++);
  await client.subscribeResource({ uri });
  await first.reload();
  await started(first);
  await until(() => notices >= 1);
  // Unless the tab was back in time, the relay has moved on to the other.
  await use("tabs", { use: 1 });
  await until(() => notices >= 2);
  await fill({ fullName: "First" });
  assert.deepEqual([await nameIn(first), await nameIn(second)], ["First", "Second"]);
  await until(() => notices >= 3);

  await first.evaluate(() => server.stop());
  await until(async () => (await tabs()).length === 1);
  assert.match((await use("read", { path: uri })).text, /Second/);
  await first.evaluate(() => server.start().then(() => {}));
  assert.match((await use("read", { path: uri })).text, /First/);
});

test("a call during a reload waits for the page, and one that a reload cuts off says so", async (t) => {
  const desktop = await startDesktop(t);
  const { page } = await openPage(t, desktop, { expose: { resources: ["/"] } });
  await page.evaluate(() => {
    linda.mount("/host/slow", {
      ls: () => [],
      read: () => new Promise(() => Object.assign(window, { isReading: true })),
    });
  });
  const cutOff = desktop.use("read", { path: "/host/slow/a" });
  await page.waitForFunction(() => window.isReading);
  const reloaded = page.reload();
  assert.match((await cutOff).text, /^CLOSED: The page reloaded/);
  assert.equal((await desktop.fill({ fullName: "After" })).isError, undefined);
  await reloaded;
  assert.equal(await nameIn(page), "After");
});

test("what was meant for one site is not written into another that connected since", async (t) => {
  const desktop = await startDesktop(t);
  await openPage(t, desktop);
  await desktop.use("read", { path: "/page/form/outline.md" });
  const { page: other } = await openPage(t, desktop);
  for (const _ of ["once", "and again"])
    assert.match((await desktop.fill({ fullName: "Priya" })).text, /^ECONFLICT: Nothing was done/);
  assert.equal(await nameIn(other), "");
  await desktop.use("read", { path: "/page/form/outline.md" });
  await desktop.fill({ fullName: "Priya" });
  assert.equal(await nameIn(other), "Priya");
});

test("a second client goes through the first, sees only its own origins, and takes over the port", async (t) => {
  const first = await startDesktop(t);
  const { page } = await openPage(t, first);
  const second = await startDesktop(t, { port: first.port, era: "stateless" });
  const picky = await startDesktop(t, { port: first.port, flags: ["--allow-origin", "https://shop.example"] });
  await second.fill({ fullName: "Through the first" });
  assert.match((await first.use("read", { path: "/page/form/values.json" })).text, /Through the first/);
  assert.match((await picky.use("ls")).text, /No page is connected.*shop\.example/);
  await picky.client.close();

  await first.client.close();
  await until(async () => !(await second.fill({ fullName: "On its own" })).isError);
  assert.equal(await nameIn(page), "On its own");
  assert.match(second.log(), /Another relay holds.*Pages connect at/s);

  await second.client.close();
  await bannerOf(page).waitFor({ state: "hidden" });
});

test("a port that is held with another token, or by another program, is explained and waited for", async (t) => {
  const holder = await startDesktop(t);
  const stranger = await startDesktop(t, { port: holder.port, token: "another" });
  assert.match((await stranger.use("ls")).text, /held by a relay with another token/);
  await stranger.client.close();

  const program = await listen(t, (_, response) => response.end("Hello"));
  const desktop = await startDesktop(t, { port: new URL(program.url).port });
  assert.match((await desktop.use("ls")).text, /held by another program/);
  const { page } = await openPage(t, desktop);
  assert.equal(await page.evaluate(() => errors[0].code), "RELAY_UNREACHABLE");
  await program.stop();
  await bannerOf(page).waitFor();
  assert.equal((await desktop.use("ls")).isError, undefined);
  assert.equal(await page.evaluate(() => errors.length), 1);
});
