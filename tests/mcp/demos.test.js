// The site's two MCP demos, as a visitor uses them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { visitSite } from "../browser/site-support.js";
import { testing, toolResults } from "../support/browser.js";
import { bannerOf, startDesktop, TOKEN } from "./relay.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("a desktop agent fills the proposal", async (t) => {
  const desktop = await startDesktop(t);
  const { page } = await visitSite(t, `/mcp/?port=${desktop.port}`);
  await button(page, "Connect a desktop agent").click();
  await page.getByLabel("Pairing token").fill(TOKEN);
  await button(page, "Connect").click();
  await bannerOf(page).waitFor();
  await desktop.fill({ speaker: "Priya Shah", format: "Workshop" });
  assert.equal(await page.inputValue("#format"), "workshop");
  assert.equal(await page.innerText("#calls"), "write /page/form/values.json");
});

test("the venue's tools work from the panel, with no model", async (t) => {
  const { page } = await visitSite(t, "/mcp/mount/");
  await button(page, "List /host/venue").click();
  await button(page, "tools/hold_room.json").click();
  await button(page, "Write them to the file").click();
  await button(page, "Run").click();
  await button(page, "results/1/data.json").click();
  await page
    .locator("#shown")
    .getByText(/"reference": "HH-\d+"/)
    .waitFor();
});

test("a model reads the venue's terms", async (t) => {
  const script = [
    testing.call("read", { path: "/host/venue/resources/venue/terms.md" }),
    "Yes, with two days' notice.",
  ];
  const { page, model } = await visitSite(t, "/mcp/mount/", { script });
  await button(page, "Can I cancel?").click();
  await page.getByText("Yes, with two days' notice.").waitFor();
  assert.match(toolResults(model.requests[1])[0], /48 hours/);
});
