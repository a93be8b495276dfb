// The client that the conformance suite runs: a page in Chromium that reads and calls all that the server lists.
// The suite's servers have no CORS, so the page reaches them through its own site.
import { launchChromium } from "../support/chromium.js";
import { page as pageOf, startSite } from "../support/site.js";
import { proxyTo } from "./proxy.js";

const target = new URL(process.argv.at(-1));
const { toolCalls } = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");

const proxy = proxyTo(target, ({ origin: _, ...headers }) => ({ ...headers, host: target.host }));

async function useEverything(given) {
  const { Linda, McpClientMount } = await import("/linda/index.js");
  const linda = new Linda();
  const { vfs } = linda;
  linda.mount("/host/it", new McpClientMount({ url: "/mcp" }));
  const failures = [];
  const sample = ({ properties = {}, required = [] } = {}) =>
    Object.fromEntries(
      required.map((key) => [key, { number: 2, integer: 2, object: {} }[properties[key]?.type] ?? "x"]),
    );
  for (const path of await vfs.glob("/host/it/**")) {
    try {
      const text = await vfs.read(path);
      if (!/\/(tools|prompts)\//.test(path)) continue;
      const { name, inputSchema } = JSON.parse(text);
      const { status } = await vfs.write(
        path,
        given?.find((call) => call.name === name)?.arguments ?? sample(inputSchema),
      );
      if (status !== "pending") continue;
      while (!linda.state.pending.length) await new Promise((wake) => linda.subscribe(wake));
      await linda.confirm(linda.state.pending[0].id, true);
    } catch (error) {
      failures.push(`${path}: ${error.message}`);
    }
  }
  linda.destroy();
  return failures;
}

const site = await startSite({ "/": pageOf("<form></form>"), "/mcp": proxy });
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  console.error((await page.evaluate(useEverything, toolCalls)).join("\n"));
} finally {
  await browser.close();
  await site.close();
}
