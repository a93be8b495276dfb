import { visit } from "../support/browser.js";
import { servingPage, TOKEN } from "./relay.js";

/** Opens a page that serves the relay at `url`, and waits for its `start()`. */
export async function openPage(t, { url }, { token = TOKEN, ...options } = {}) {
  const { page, site } = await visit(t, servingPage({ relay: { url, token: token ?? undefined }, ...options }));
  return { page, site, started: await page.evaluate(() => started) };
}
