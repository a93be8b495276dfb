// Opens a page of www/ on the server that `npm start` runs.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { browser, startModel } from "../support/browser.js";
import { dist, root } from "../support/site.js";

const PROXY_PATH = "/api/linda";

const outfile = join(root, `build/site-${process.pid}.js`);
buildSync({
  entryPoints: [join(root, "js/build/site.ts")],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
const { sitePages } = await import(pathToFileURL(outfile));
rmSync(outfile);
const { lindaProxy, toNodeHandler } = await import(pathToFileURL(`${dist}/server.js`));

/**
 * With `script`, the site has a scripted model behind its proxy, and else it is guided.
 * The test fails if the page throws. `requested` holds every URL that the page asked for.
 */
export async function visitSite(t, path, { script, context: options } = {}) {
  const model = script && (await startModel(t, script));
  const proxy = model && toNodeHandler(lindaProxy({ provider: "openai-compatible", model: "m", baseUrl: model.url }));
  const pages = sitePages({ root, dist, proxy: proxy && PROXY_PATH });
  const server = createServer((request, response) =>
    (proxy && request.url === PROXY_PATH ? proxy : pages)(request, response),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  const context = await (await browser()).newContext(options);
  const page = await context.newPage();
  const [thrown, requested] = [[], []];
  page.on("pageerror", (error) => thrown.push(error.stack ?? error.message));
  context.on("request", (request) => requested.push(request.url()));
  t.after(async () => {
    await context.close();
    await new Promise((resolve) => server.close(resolve).closeAllConnections());
    assert.deepEqual(thrown, [], "uncaught errors in the page");
  });
  await page.goto(url + path);
  return { page, model, url, requested };
}
