// `npm start`: the demo site, with the built package and, if one is configured, the proxy.
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, posix } from "node:path";
import { readEnv } from "../src/cli/env.js";
import { lindaProxy, proxyOptionsFromEnv, toNodeHandler } from "../src/server/index.js";
import { DIST } from "./settings.js";
import { Stop } from "./shell.js";

const DEFAULT_PORT = 4173;
const PROXY_PATH = "/api/linda";
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

/** `/linda/…` is the built package, and everything else is in `www/`. */
function fileFor(url: string): string {
  const path = posix.normalize(new URL(url, "http://localhost").pathname).replace(/\/$/, "/index.html");
  return path.startsWith("/linda/") ? join(DIST, path.slice("/linda/".length)) : join("www", path);
}

function proxyFrom(env: ReturnType<typeof readEnv>) {
  const options = proxyOptionsFromEnv(env);
  try {
    return options && { options, handle: toNodeHandler(lindaProxy(options)) };
  } catch (error) {
    throw new Stop((error as Error).message);
  }
}

const listen = (server: Server, port: number) =>
  new Promise<void>((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));

export async function serveDemo(): Promise<void> {
  const env = readEnv(".");
  const proxy = proxyFrom(env);
  const server = createServer(async (request, response) => {
    const url = request.url ?? "/";
    if (proxy && url.split("?")[0] === PROXY_PATH) return proxy.handle(request, response);
    try {
      const file = fileFor(url);
      const bytes = await readFile(file);
      const body =
        proxy && file.endsWith(".html")
          ? String(bytes).replace(/(<form[^>]* data-linda)(?=[\s>])/g, `$1 data-linda-proxy="${PROXY_PATH}"`)
          : bytes;
      response
        .writeHead(200, {
          "content-type": TYPES[extname(file)] ?? "application/octet-stream",
          "cache-control": "no-store",
        })
        .end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await listen(server, Number(env.PORT ?? DEFAULT_PORT)).catch(() => listen(server, 0));
  const mode = proxy
    ? `Model mode: ${proxy.options.model} from ${proxy.options.provider}, through the proxy.`
    : "Guided mode: no model, no key. For a model, set LINDA_PROVIDER, LINDA_MODEL and LINDA_API_KEY.";
  console.log(`\n${mode}\nOpen http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}
