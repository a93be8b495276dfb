// The mount against the protocol's reference server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AT, startEverything, withMount } from "./servers.js";

for (const [transport, path] of [
  ["streamableHttp", "/mcp"],
  ["sse", "/sse"],
]) {
  test(`server-everything over ${transport}`, async (t) => {
    const { url } = await startEverything(t, transport, path);
    const { vfs, call, run, errors } = await withMount(t, url);

    const files = await call("vfs.glob", `${AT}/**`);
    assert.ok(files.length > 20, `only ${files}`);
    for (const file of files) assert.equal(typeof (await call("vfs.read", file)), "string", file);
    assert.match(await vfs("read", "/resources/demo/resource/static/document/architecture.md"), /Architecture/);
    assert.match(await vfs("read", "/resources/demo/resource/dynamic/text/7"), /^Resource 7/);
    assert.match(await vfs("read", "/resources/demo/resource/dynamic/blob/8"), /^Resource 8/);

    assert.equal((await run("get-sum", { a: 2, b: 3 })).text, "The sum of 2 and 3 is 5.");
    assert.equal((await run("get-sum", { a: "two", b: 3 })).status, "failed");
    const weather = await run("get-structured-content", { location: "Chicago" });
    assert.deepEqual(Object.keys(weather.data), ["temperature", "conditions", "humidity"]);
    assert.equal((await run("get-tiny-image")).attachments[0].type, "image/png");
    const [link] = (await run("get-resource-links", { count: 1 })).attachments;
    assert.match(await vfs("read", `/${link.path}`), /^Resource 1/);
    assert.match((await run("trigger-long-running-operation", { duration: 0.2, steps: 2 })).text, /completed/);
    assert.equal((await run("toggle-simulated-logging")).status, "pending");

    const { messages } = await vfs("write", "/prompts/args-prompt.json", { city: "Lyon" });
    assert.match(messages[0].text, /Lyon/);
    assert.deepEqual(await errors(), []);
  });
}
