// The back end of the memory demo: it runs linda-store, and gives a visitor a token for it.
import { type ChildProcess, spawn } from "node:child_process";
import { createHmac, randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import type { RequestListener } from "node:http";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

export const STORE_PATH = "/api/store";

/** A real site knows its visitor from its own session. Here the page says who it is. */
const VISITORS = ["Priya", "Sam"];
const TOKEN_SECONDS = 300;

function tokenFor(visitor: string, secret: string): string {
  const claims = { aud: "linda-store", sub: `visitor:${visitor}`, exp: Math.floor(Date.now() / 1000) + TOKEN_SECONDS };
  const body = [{ alg: "HS256" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${body}.${createHmac("sha256", secret).update(body).digest("base64url")}`;
}

/** The store starts at the first sign-in, with its files in `database`. */
export function storeDemo(root = ".", database = resolve(root, "build/store-demo.db")) {
  const secret = randomBytes(32).toString("hex");
  let child: ChildProcess | undefined;
  let started: Promise<string> | undefined;
  const stop = () => void child?.kill();
  process.once("exit", stop);

  async function start(sitePort: number | undefined): Promise<string> {
    const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
    const program = ["debug", "release"].map((profile) => `${target}/${profile}/linda-store`).find(existsSync);
    if (!program) throw new Error("linda-store is not built yet. Run cargo build -p linda-store, then reload.");
    const origins = ["127.0.0.1", "localhost"].flatMap((host) => ["--allow-origin", `http://${host}:${sitePort}`]);
    const store = spawn(program, ["--http", "127.0.0.1:0", ...origins], {
      env: { DATABASE_URL: `sqlite:${database}`, VFS_JWT_SECRET: secret },
      stdio: ["ignore", "ignore", "pipe"],
    });
    child = store;
    return new Promise((listening, failed) => {
      let said = "";
      createInterface(store.stderr).on("line", (line) => {
        said = line;
        const url = /http:\/\/\S+\/mcp/.exec(line);
        if (url) listening(url[0]);
      });
      store.once("error", failed).once("close", () => {
        started = undefined;
        failed(new Error(said));
      });
    });
  }

  const handle: RequestListener = async (request, response) => {
    const answer = (status: number, body: object) =>
      response
        .writeHead(status, { "content-type": "application/json", "cache-control": "no-store" })
        .end(JSON.stringify(body));
    const visitor = new URLSearchParams(request.url?.split("?")[1]).get("visitor") ?? "";
    if (!VISITORS.includes(visitor)) return answer(403, { error: "There is no such visitor." });
    try {
      started ??= start(request.socket.localPort);
      answer(200, { url: await started, token: tokenFor(visitor, secret) });
    } catch (error) {
      started = undefined;
      answer(503, { error: (error as Error).message });
    }
  };
  return { handle, stop };
}
