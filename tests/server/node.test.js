import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { test } from "node:test";
import express from "express";
import { CHAT, deferred, listen, post, start, statusOf, toNodeHandler } from "./helpers.js";

const PARSERS = {
  "no parser": [],
  "a JSON parser": [express.json()],
  "a raw parser": [express.raw({ type: "*/*" })],
  "a text parser": [express.text({ type: "*/*" })],
  "a parser for another type": [express.urlencoded()],
};

for (const [name, parsers] of Object.entries(PARSERS)) {
  test(`Express with ${name}`, async (t) => {
    const paths = [];
    const { handler, calls } = await start(t, { authorize: ({ url }) => paths.push(new URL(url).pathname) > 0 });
    const url = `${await listen(t, express().use("/api/linda", ...parsers, toNodeHandler(handler)))}/api/linda`;
    assert.equal((await (await fetch(url)).json()).model, "pinned");
    assert.equal(await (await post(url)).text(), "data: {}\n\n");
    assert.deepEqual(calls[0].json.messages, CHAT.messages);
    assert.deepEqual(paths, ["/api/linda", "/api/linda"]);
  });
}

test("a client that leaves while uploading is let go quietly", async (t) => {
  const [reading, handled] = [deferred(), deferred()];
  const authorize = () => {
    reading.resolve();
    return true;
  };
  const { handler, errors, calls } = await start(t, { authorize });
  const url = await listen(t, (...exchange) => handled.resolve(toNodeHandler(handler)(...exchange)));
  const upload = request(url, { method: "POST" }).on("error", () => {});
  upload.write('{"messages":');
  await reading.promise;
  upload.destroy();
  await handled.promise;
  assert.deepEqual([errors, calls], [[], []]);
});

test("a malformed host is a 400, and a handler that throws a 500", async (t) => {
  const url = await listen(
    t,
    toNodeHandler(() => Promise.reject(new Error("broken"))),
  );
  const [response] = await once(request(url, { headers: { host: "not a host" } }).end(), "response");
  assert.equal(response.resume().statusCode, 400);
  assert.equal(await statusOf(fetch(url)), 500);
});
