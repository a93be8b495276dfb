// A temporary folder over HTTP, on an origin of its own: JSON listings, and WebDAV's methods for changes.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { buffer } from "node:stream/consumers";

const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-methods": "*",
  "access-control-allow-headers": "*, authorization",
  "access-control-expose-headers": "etag",
};

const tagOf = (file) => `"${createHash("sha256").update(fs.readFileSync(file)).digest("hex")}"`;

/** `files` maps a path to its content. `before(request)` may be replaced, and answers with the status that it gives. */
export async function serveFolder(t, files = {}) {
  const root = fs.mkdtempSync(join(tmpdir(), "linda-"));
  const local = (url) => join(root, posix.normalize(decodeURIComponent(new URL(url, "http://localhost").pathname)));
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), content);
  }

  const answer = ({ method, url, headers }, body) => {
    const path = local(url);
    if (method === "GET" && !fs.statSync(path).isDirectory())
      return [200, { etag: tagOf(path) }, fs.readFileSync(path)];
    if (method === "GET" && !path.endsWith("/")) return [301, { location: `${url}/` }];
    const listed = (entry) => ({ name: entry.name, type: entry.isDirectory() ? "directory" : "file" });
    if (method === "GET") return [200, {}, JSON.stringify(fs.readdirSync(path, { withFileTypes: true }).map(listed))];
    if (headers["if-match"] && headers["if-match"] !== tagOf(path)) return [412];
    if (method === "PUT") fs.writeFileSync(path, body);
    if (method === "MKCOL") fs.mkdirSync(path);
    if (method === "DELETE") fs.rmSync(path, { recursive: true });
    if (method === "MOVE") fs.renameSync(path, local(headers.destination));
    return [204];
  };

  const folder = { root, requests: [], before() {} };
  const server = createServer(async (request, response) => {
    const send = (status, headers, body) => response.writeHead(status, { ...CORS, ...headers }).end(body);
    if (request.method === "OPTIONS") return send(204);
    const body = await buffer(request);
    folder.requests.push(request);
    try {
      const status = folder.before(request);
      send(...(status ? [status] : answer(request, body)));
    } catch {
      send(404);
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => {
    server.close().closeAllConnections();
    fs.rmSync(root, { recursive: true });
  });
  return Object.assign(folder, { url: `http://127.0.0.1:${server.address().port}` });
}
