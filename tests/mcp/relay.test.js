// The official clients, through `linda mcp`, on a form in Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { startModel, testing } from "../support/browser.js";
import { PRIYA, projectFile, until } from "../support/engine.js";
import { openPage } from "./pages.js";
import { ALL_TOOLS, agentOf, CLI, newClient, startDesktop, startHttpRelay, TOKEN } from "./relay.js";

const VALUES = "linda:///page/form/values.json";

async function overHttp(t, { era }) {
  const relay = await startHttpRelay(t);
  const client = newClient(era);
  const requestInit = { headers: { authorization: `Bearer ${TOKEN}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(relay.endpoint), { requestInit }));
  t.after(() => client.close());
  return { ...relay, ...agentOf(client) };
}

for (const [transport, start] of Object.entries({ stdio: startDesktop, HTTP: overHttp })) {
  for (const era of ["sessions", "stateless"]) {
    test(`${transport}, ${era}: a client lists, reads, fills and hears of changes`, async (t) => {
      const desktop = await start(t, { era });
      const { client, use, fill } = desktop;
      assert.equal(client.getNegotiatedProtocolVersion(), era === "stateless" ? "2026-07-28" : "2025-11-25");
      assert.equal(client.getServerVersion().version, JSON.parse(projectFile("package.json")).version);
      const { tools } = await client.listTools();
      assert.deepEqual(
        tools.map(({ name }) => name),
        [...ALL_TOOLS, "tabs"],
      );
      assert.deepEqual(
        tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name),
        ["write", "act"],
      );
      const early = await use("read", { path: "/page/text.md" });
      assert.equal(early.isError, true);
      assert.match(early.text, /No page is connected.*LindaMcpServer.*pairing token/);
      assert.deepEqual((await client.listResources()).resources, []);

      const { page } = await openPage(t, desktop);
      const uris = (await client.listResources()).resources.map(({ uri }) => uri);
      assert.ok(uris.includes("linda:///page/form/fields/email.json"), String(uris));
      assert.ok(uris.every((uri) => uri.startsWith("linda:///page/")));
      const [outline] = (await client.readResource({ uri: "linda:///page/form/outline.md" })).contents;
      assert.deepEqual([outline.mimeType, /fullName/.test(outline.text)], ["text/markdown", true]);
      await assert.rejects(client.readResource({ uri: "linda:///page/absent" }), /ENOENT/);
      await assert.rejects(client.callTool({ name: "dance", arguments: {} }), { code: -32602 });

      const { data, isError } = await fill(PRIYA);
      assert.deepEqual([isError, data.fields.email], [undefined, { status: "filled", value: PRIYA.email }]);
      assert.equal(await page.inputValue("[name=fullName]"), PRIYA.fullName);

      const heard = [];
      client.setNotificationHandler("notifications/resources/updated", ({ params }) => heard.push(params.uri));
      client.setNotificationHandler("notifications/resources/list_changed", () => heard.push("list"));
      const watched = [VALUES, "linda:///page/title.txt"];
      if (era === "stateless") await client.listen({ resourcesListChanged: true, resourceSubscriptions: watched });
      else for (const uri of watched) await client.subscribeResource({ uri });
      await page.fill("[name=fullName]", "Priya S.");
      await until(() => heard.includes(VALUES));
      heard.length = 0;
      await page.evaluate(() =>
        document.forms[0].insertAdjacentHTML("afterbegin", "<label>VAT <input name=vat></label>"),
      );
      await until(() => heard.includes("list"));
      assert.ok(!heard.includes(watched[1]), "the title has not changed");

      const many = Array.from({ length: 200 }, (_, index) => `linda:///page/${index}`);
      const overLimit =
        era === "stateless"
          ? client.listen({ resourceSubscriptions: many })
          : Promise.all(many.map((uri) => client.subscribeResource({ uri })));
      await assert.rejects(overLimit, /At most 200/);
      assert.ok(!desktop.log().includes(TOKEN));
    });
  }
}

test("the older SDK's client works too", async (t) => {
  const desktop = await startDesktop(t);
  const client = new OldClient({ name: "old", version: "1" });
  const args = [CLI, "mcp", "--port", String(desktop.port), "--token", TOKEN];
  await client.connect(new OldStdio({ command: process.execPath, args, stderr: "ignore" }));
  t.after(() => client.close());
  const { page } = await openPage(t, desktop);
  const { fill, tabs } = agentOf(client);
  await until(async () => (await tabs()).length === 1);
  await fill(PRIYA);
  assert.equal(await page.inputValue("[name=email]"), PRIYA.email);
});

test("nothing outside expose can be reached, by any spelling or tool", async (t) => {
  const desktop = await startDesktop(t);
  const { client, use } = desktop;
  const expose = { resources: ["/page/form/**", "linda:///host/docs"], tools: ["tree", "ls", "read", "grep", "write"] };
  const { page } = await openPage(t, desktop, { expose, linda: { config: { persona: "marker persona" } } });
  await page.evaluate(() => {
    linda.mount("/host/docs", new sdk.InMemoryMount({ "faq.md": "marker public" }));
    linda.mount("/host/docs-internal", new sdk.InMemoryMount({ "margins.md": "marker internal" }));
    return linda.vfs.write("/scratchpad/notes.md", "marker notes");
  });
  for (const path of [
    "/config/persona.md",
    "/page/form/../../config/persona.md",
    "page/form/../text.md",
    "/host/docs-internal/margins.md",
    "/host/docs/../docs-internal/margins.md",
    "/host/docs/%2e%2e/docs-internal/margins.md",
    "/VFS.md",
  ]) {
    for (const [tool, args] of [
      ["read"],
      ["ls"],
      ["tree"],
      ["grep", { pattern: "marker" }],
      ["write", { content: "x" }],
    ])
      for (const spelling of [path, `linda:///${path}`])
        assert.match((await use(tool, { ...args, path: spelling })).text, /^(EACCES|EINVAL)/, `${tool} ${spelling}`);
    await assert.rejects(client.readResource({ uri: `linda:///${path}` }), /EACCES/);
  }
  assert.deepEqual((await use("grep", { pattern: "marker" })).data.hits, [
    { path: "/host/docs/faq.md", line: 1, text: "marker public" },
  ]);
  const seen =
    (await use("tree", { depth: 9 })).text + JSON.stringify([await client.listResources(), await use("tabs")]);
  assert.match(seen, /faq\.md/);
  assert.doesNotMatch(seen, /internal|scratchpad|persona|text\.md|Test page/);
  assert.match((await use("observe")).text, /^EACCES: This page does not offer that tool\. It offers: tree, ls/);
});

test("the policy holds: no private value, no consent and no submit without the visitor", async (t) => {
  const desktop = await startDesktop(t);
  const { client, use, fill } = desktop;
  const { page } = await openPage(t, desktop);
  await page.fill("[name=password]", "tr0ub4dor&3");
  const refused = await fill({ password: "chosen-by-agent" });
  assert.deepEqual([refused.isError, refused.data.fields.password.status], [true, "blocked"]);
  assert.equal(await page.inputValue("[name=password]"), "tr0ub4dor&3");
  for (const { uri } of (await client.listResources()).resources)
    assert.doesNotMatch((await client.readResource({ uri })).contents[0].text, /tr0ub4dor/, uri);
  assert.deepEqual((await use("grep", { pattern: "tr0ub" })).data.hits, []);

  assert.equal((await fill({ ...PRIYA, terms: true })).data.fields.terms.status, "pending");
  const press = await use("write", { path: "/page/actions/create-account.json", content: { do: "click" } });
  assert.equal(press.data.status, "pending");
  assert.deepEqual(await page.evaluate(() => [window.submits, document.forms[0].terms.checked]), [undefined, false]);
  await page.evaluate(() => linda.open());
  await page.locator("linda-chat").getByRole("button", { name: "Submit", exact: true }).click();
  await page.waitForFunction(() => window.submits === 1);
});

test("hooks see an outside agent's calls, and can change or veto them", async (t) => {
  const desktop = await startDesktop(t);
  const { client, use, fill } = desktop;
  const { page } = await openPage(t, desktop);
  await page.evaluate(() => {
    window.heard = [];
    linda.on("onToolCall", ({ tool, args, agent }) => {
      heard.push([tool, agent]);
      if (args.path === "/page/text.md") return { veto: true, reason: "Not the text" };
      if (args.path === "/page/url.txt") return { mutation: { args: { path: "/page/title.txt" } } };
    });
    linda.on("beforeFieldFill", ({ value, source }) => ({ mutation: { value: `${value} (${source})` } }));
  });
  assert.equal((await use("read", { path: "linda:///page/text.md" })).text, "VETOED: Not the text");
  await assert.rejects(client.readResource({ uri: "linda:///page/text.md" }), /Not the text/);
  assert.match((await use("read", { path: "/page/url.txt" })).text, /Test page/);
  await fill({ fullName: "Priya" });
  assert.equal(await page.inputValue("[name=fullName]"), "Priya (mcp)");
  assert.deepEqual((await page.evaluate(() => heard)).at(-1), ["write", "mcp"]);
});

test("arguments are checked, and a long file comes in parts", async (t) => {
  const desktop = await startDesktop(t);
  const { use } = desktop;
  const { page } = await openPage(t, desktop, { expose: { resources: ["/"] } });
  for (const [tool, args, cure] of [
    ["read", {}, "read needs path."],
    ["read", { path: 7 }, "path must be text."],
    ["read", { path: "/a", offset: -1 }, "offset must be a whole number from 0."],
    ["write", { path: "/a", content: "", mode: "w+" }, "mode must be replace or append."],
    ["extract", { instruction: "x", schema: [] }, "schema must be an object."],
  ])
    assert.equal((await use(tool, args)).text, `EINVAL: ${cure}`);

  const path = "/scratchpad/long.txt";
  const whole = Array.from({ length: 9_000 }, (_, index) => `Line number ${index}\n`).join("");
  await page.evaluate((given) => linda.vfs.write(...given), [path, whole]);
  const [, first, offset] = /^(.*)\[The file goes on.* offset (\d+)/s.exec((await use("read", { path })).text);
  assert.equal(first + (await use("read", { path, offset, limit: null })).text, whole);
});

test("observe needs no model, and extract and act use the page's", async (t) => {
  const desktop = await startDesktop(t);
  const { use } = desktop;
  const schema = { type: "object", properties: { button: { type: "string" } }, required: ["button"] };
  await openPage(t, desktop);
  assert.equal((await use("observe", { instruction: "email" })).data.actions[0].path, "/page/form/fields/email.json");
  assert.match((await use("extract", { instruction: "The button", schema })).text, /^NEEDS_MODEL/);

  const answer = ({ tools }) => testing.call(tools.at(-1).function.name, { data: { button: "Create account" } });
  const model = await startModel(t, [answer, testing.fill(PRIYA), "Filled."]);
  const { page } = await openPage(t, desktop, { linda: { transport: model.transport } });
  const extracted = await use("extract", { instruction: "The button", schema });
  assert.deepEqual(extracted.data, { data: { button: "Create account" } }, extracted.text);
  const { data } = await use("act", { instruction: "Fill in Priya" });
  assert.equal(data.results[0].result.fields.email.status, "filled");
  assert.deepEqual(await page.evaluate(() => linda.state.messages), []);
});

test("a client that cancels stops the call in the page", async (t) => {
  const desktop = await startDesktop(t);
  const { page } = await openPage(t, desktop, { expose: { resources: ["/host"] } });
  await page.evaluate(() => {
    const read = (_, { signal }) => new Promise(() => Object.assign(window, { reading: signal }));
    linda.mount("/host/slow", { ls: () => [], read });
  });
  const stop = new AbortController();
  const call = desktop.client.callTool({ name: "read", arguments: { path: "/host/slow/a" } }, { signal: stop.signal });
  await page.waitForFunction(() => window.reading);
  stop.abort();
  await assert.rejects(call);
  await page.waitForFunction(() => reading.aborted, null, { timeout: 20_000 });
});

test("observe, extract and act see no more than is exposed", async (t) => {
  const desktop = await startDesktop(t);
  const { use } = desktop;
  const peek = testing.call("read", { path: "/page/text.md" });
  const model = await startModel(t, [peek, testing.fill(PRIYA), "Done.", ...Array(8).fill("I see nothing.")]);
  const { page } = await openPage(t, desktop, {
    expose: { resources: ["/host"] },
    linda: { transport: model.transport },
  });
  const results = [
    await use("observe"),
    await use("act", { instruction: "Fill it in" }),
    await use("extract", { instruction: "The button", schema: { type: "object" } }),
  ];
  assert.doesNotMatch(JSON.stringify([results, model.requests]), /Create account|Full name/);
  assert.equal(await page.inputValue("[name=email]"), "");
});
