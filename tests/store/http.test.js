// Streamable HTTP: sessions, tokens, origins and hosts.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { describe, test } from "node:test";
import { jwtVerify, UnsecuredJWT } from "jose";
import {
  fails,
  mountsEnv,
  overHttp,
  overStdio,
  refusal,
  run,
  SECRET,
  sqliteEnv,
  startHttp,
  tokenFor,
} from "./support/store.js";
import { newFolder, range } from "./support/system.js";

const ORIGIN = "https://shop.example";
const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
const MODERN = { versionNegotiation: { mode: "auto" } };

/** `fetch` will not send a `Host` of our choosing. */
async function send(url, headers = {}, { method = "POST", body = method === "POST" ? PING : "" } = {}) {
  const usual = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const [response] = await once(
    request(url, { method, agent: false, headers: { ...usual, ...headers } }).end(body),
    "response",
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const withTokens = (env = sqliteEnv()) => ({ ...env, VFS_JWT_SECRET: SECRET });

describe("without tokens", () => {
  test("a session of the transport's outranks VFS_SESSION_ID, which serves clients that have none", async (t) => {
    const env = { ...sqliteEnv(), VFS_SESSION_ID: "default" };
    const { url } = await startHttp(t, env);
    const [a, b, stateless] = [await overHttp(t, url), await overHttp(t, url), await overHttp(t, url, MODERN)];
    assert.equal(stateless.client.getNegotiatedProtocolVersion(), "2026-07-28");
    await a.write("/a", "x");
    await stateless.write("/default", "x");
    assert.deepEqual([await a.names("/"), await b.names("/")], [["a"], []]);
    assert.deepEqual(await (await overStdio(t, env)).names("/"), ["default"]);
    assert.equal((await send(url, { "mcp-session-id": "default" })).status, 404);
  });

  test("two instances serve one session in turn", async (t) => {
    const env = sqliteEnv();
    const urls = [(await startHttp(t, env)).url, (await startHttp(t, env)).url];
    let requests = 0;
    const store = await overHttp(t, urls[0], { fetch: (_, init) => fetch(urls[requests++ % 2], init) });
    await Promise.all(range(20).map(() => store.append("/f", "x")));
    assert.deepEqual([(await store.stat("/f")).size, (await store.stat("/f")).size], [20, 20]);
  });

  test("it will not serve beyond loopback", async () => {
    for (const args of [["0.0.0.0:0"], ["[::]:0"], ["127.0.0.1:0", "--allow-host", "store.example"]])
      assert.match(await refusal(["--http", ...args], sqliteEnv()), /without authentication.*VFS_JWT_SECRET/);
    assert.match(await refusal(["--http", "0"], { ...sqliteEnv(), VFS_JWT_SECRET: "short" }), /at least 32 bytes/);
  });

  test("a port that is taken is named", async (t) => {
    const { host } = new URL((await startHttp(t, sqliteEnv())).url);
    assert.match(await refusal(["--http", host], sqliteEnv()), new RegExp(`Cannot listen on ${host}`));
  });

  test("takes 10 MiB of content however JSON spells it, and refuses a larger request unread", async (t) => {
    const { url } = await startHttp(t, sqliteEnv());
    const store = await overHttp(t, url);
    assert.equal((await store.write("/f", "\n".repeat(10 * 2 ** 20))).size, 10 * 2 ** 20);
    await store.write("/half", "😀".slice(0, 1));
    assert.equal(await store.text("/half"), "\ufffd");
    assert.equal((await send(url, { "content-length": 2 ** 30 }, { body: "" })).status, 413);
    assert.ok([400, 415].includes((await send(url, {}, { body: "{" })).status));
    assert.equal((await send(new URL("/other", url))).status, 404);
  });
});

describe("Origin and Host", () => {
  test("only its own origin or a listed one gets an answer", async (t) => {
    const { url } = await startHttp(t, sqliteEnv(), ["--allow-origin", `${ORIGIN}/`]);
    const allowed = await send(url, { origin: ORIGIN });
    assert.deepEqual([allowed.status, allowed.headers["access-control-allow-origin"]], [200, ORIGIN]);
    assert.match(allowed.headers["access-control-expose-headers"], /Mcp-Session-Id/);
    for (const origin of [
      "null",
      "http://shop.example",
      `${ORIGIN}:8443`,
      `${ORIGIN}.other.example`,
      "http://127.0.0.1:1",
    ])
      for (const method of ["POST", "OPTIONS"]) {
        const { status, headers, body } = await send(url, { origin }, { method });
        assert.deepEqual([status, headers["access-control-allow-origin"]], [403, undefined], origin);
        assert.match(body, /--allow-origin/);
      }
    assert.equal((await send(url, { origin: new URL(url).origin })).status, 200);
    assert.equal((await send(url, { origin: "http://other.example", host: "other.example" })).status, 403);
    assert.equal((await send((await startHttp(t, sqliteEnv())).url, { origin: ORIGIN })).status, 403);
  });

  test("a preflight needs no token, and a page can read a 401", async (t) => {
    const { url } = await startHttp(t, withTokens(), ["--allow-origin", ORIGIN]);
    const asked = "authorization,mcp-method";
    const preflight = await send(
      url,
      { origin: ORIGIN, "access-control-request-headers": asked },
      { method: "OPTIONS" },
    );
    assert.deepEqual([preflight.status, preflight.headers["access-control-allow-headers"]], [204, asked]);
    const { status, headers } = await send(url, { origin: ORIGIN });
    assert.deepEqual([status, headers["access-control-allow-origin"]], [401, ORIGIN]);
  });

  test("Host must be loopback or listed, but not for the health check", async (t) => {
    const { url } = await startHttp(t, withTokens(), ["--allow-host", "Store.example"]);
    const authorization = `Bearer ${await tokenFor({ sub: "ann" })}`;
    for (const [host, status] of [
      ["localhost:1", 200],
      ["[::1]:1", 200],
      ["store.EXAMPLE:443", 200],
      ["other.example", 403],
      ["localhost.other.example", 403],
      ["127.0.0.1.other.example", 403],
    ])
      assert.equal((await send(url, { host, authorization })).status, status, host);
    const health = await send(new URL("/health", url), { host: "other.example" }, { method: "GET" });
    assert.deepEqual([health.status, health.body], [200, '{"status":"ok"}']);
  });
});

describe("tokens", () => {
  test("a token binds its holder to a namespace and a list of stores", async (t) => {
    const { url } = await startHttp(t, withTokens());
    const as = async (claims, options) => overHttp(t, url, { token: await tokenFor(claims), ...options });
    const [ann, bob] = [await as({ sub: "ann", stores: ["team"] }), await as({ sub: "bob", stores: ["ann", "own"] })];
    await ann.write("/f", "hers");
    await ann.write("/f", "theirs", { store: "team" });
    await bob.ls("/", { store: "own" });
    assert.equal(await (await as({ sub: "ann" }, MODERN)).text("/f"), "hers");
    await fails(bob.read("/f"), "ENOENT");
    await fails(bob.read("/f", { store: "team" }), "EACCES", /does not list/);
    await fails(bob.read("/f", { store: "ann" }), "EACCES", /belongs to a session/);
    await fails((await as({ sub: "team" })).read("/f"), "EACCES", /belongs to a store/);
    assert.deepEqual([(await ann.stores()).stores, (await bob.stores()).stores], [["team"], ["own"]]);

    const reader = await as({ sub: "ann", read_only: true });
    const args = { path: "/f", content: "x", source: "/f", destination: "/g" };
    for (const tool of ["write", "append", "mkdir", "rm", "mv"]) await fails(reader.call(tool, args), "EACCES");
    assert.equal(await reader.text("/f"), "hers");
  });

  test("a wrong token gets 401 and the reason, and is not logged", async (t) => {
    const server = await startHttp(t, { ...withTokens(), VFS_LOG: "trace" });
    const now = Math.floor(Date.now() / 1000);
    const good = { sub: "ann", aud: "linda-store", exp: now + 3600 };
    for (const [token, reason] of [
      [await tokenFor({ ...good, exp: now - 60 }), /expired/],
      [await tokenFor({ ...good, nbf: now + 3000 }), /not valid yet/],
      [await tokenFor({ ...good, exp: undefined }), /no exp/],
      [await tokenFor({ ...good, sub: undefined }), /no sub/],
      [await tokenFor({ ...good, sub: "" }), /1 to 1024 bytes/],
      [await tokenFor({ ...good, aud: "the-site" }), /aud must be linda-store/],
      [await tokenFor({ ...good, stores: "team" }), /list of strings/],
      [await tokenFor(good, { secret: `another ${SECRET}` }), /not signed/],
      [await tokenFor(good, { alg: "HS512" }), /HS256/],
      [new UnsecuredJWT(good).encode(), /HS256/],
      ["not-a-token", /HS256/],
    ]) {
      const { status, headers, body } = await send(server.url, { authorization: `Bearer ${token}` });
      assert.equal(status, 401, String(reason));
      assert.match(headers["www-authenticate"], /^Bearer /);
      assert.match(body, reason);
      assert.ok(!server.stderr.includes(token));
    }
    assert.equal((await send(`${server.url}?access_token=${await tokenFor(good)}`)).status, 401);
  });

  test("the token command makes a standard JWT, and a retired secret still works", async (t) => {
    const { stdout } = await run(
      ["token", "--namespace", "ann", "--store", "team", "--expires-in", "2h"],
      withTokens(),
    );
    const token = stdout.trim();
    const { payload } = await jwtVerify(token, new TextEncoder().encode(SECRET), { audience: "linda-store" });
    assert.deepEqual(
      [payload.sub, payload.stores, Math.round((payload.exp - Date.now() / 1000) / 3600)],
      ["ann", ["team"], 2],
    );
    const { url } = await startHttp(t, {
      ...sqliteEnv(),
      VFS_JWT_SECRET: `new ${SECRET}`,
      VFS_JWT_SECRET_PREVIOUS: SECRET,
    });
    assert.deepEqual(await (await overHttp(t, url, { token })).names("/", { store: "team" }), []);
  });

  test("a shared mount is read-only unless the token says otherwise", async (t) => {
    const mounts = [
      { path: "/", type: "database" },
      { path: "/docs", type: "folder", root: newFolder() },
      { path: "/team", type: "database", store: "team" },
    ];
    const { url } = await startHttp(t, withTokens(mountsEnv(mounts)));
    const editor = await overHttp(t, url, { token: await tokenFor({ sub: "ed", writable: ["/docs/"] }) });
    const visitor = await overHttp(t, url, { token: await tokenFor({ sub: "ann" }) });
    await editor.write("/docs/faq.md", "Ask");
    await visitor.write("/mine", "x");
    assert.equal(await visitor.text("/docs/faq.md"), "Ask");
    await fails(visitor.write("/docs/faq.md", ""), "EACCES");
    await fails(editor.write("/team/f", ""), "EACCES");
    assert.match(await visitor.text("/VFS.md"), /`\/docs` \| +\| read \|/);
    assert.match(await editor.text("/VFS.md"), /`\/docs` \| +\| read, write \|/);
  });
});
