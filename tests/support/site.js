// A site on loopback that serves the built package at /linda/, and whatever a test adds.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const dist = process.env.LINDA_DIST ?? join(root, "dist");

const TYPES = {
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".css": "text/css",
  ".json": "application/json",
};
const typeOf = (path) => TYPES[extname(path)] ?? "text/html; charset=utf-8";

/** `routes` maps a path to its text, or to a `(request, response)` handler. It may be changed while the site runs. */
export async function startSite(routes = {}) {
  const requested = [];
  const server = createServer(async (request, response) => {
    const path = posix.normalize(new URL(request.url, "http://localhost").pathname);
    requested.push(path);
    const route = routes[path];
    if (typeof route === "function") return route(request, response);
    const body =
      route ?? (path.startsWith("/linda/") ? await readFile(join(dist, path.slice(7))).catch(() => {}) : undefined);
    response.writeHead(body === undefined ? 404 : 200, { "content-type": typeOf(path) }).end(body ?? "Not found");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, routes, requested, close };
}

export const page = (body, { lang = "en", head = "" } = {}) =>
  `<!doctype html><html lang="${lang}"><meta charset="utf-8"><title>Test page</title><link rel="icon" href="data:,">${head}<body>${body}`;
