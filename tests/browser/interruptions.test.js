// A page that ends, comes back or loses its storage at a bad moment: nothing is lost, and nothing is done twice.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startModel, testing, visit } from "../support/browser.js";
import { launchCachingChromium } from "../support/chromium.js";
import { assertValidHistory, chatOf, FORM, PRIYA, until } from "../support/engine.js";
import { loaded, pageWith, records, reload, say, startPages, textsIn } from "../support/pages.js";
import { page as pageOf, startSite } from "../support/site.js";

const { call, fill } = testing;
const codes = (page) => page.evaluate(() => errors.map(({ code }) => code));
const untilSaid = (page, text) =>
  page.waitForFunction(
    (last) => window.linda?.state.messages.at(-1)?.text === last && linda.state.status === "idle",
    text,
  );

test("Back to a cached page whose turn ended on the next page runs no tool twice, and shows both pages' messages", async (t) => {
  const browser = await launchCachingChromium();
  t.after(() => browser.close());
  const model = await startModel(t, ["Hi.", call("charge"), "Paid.", "Welcome.", "Still here."]);
  let charges = 0;
  const html = pageOf(`${FORM}<script type="module">
    const { Linda } = await import("/linda/index.js");
    window.linda = new Linda(${JSON.stringify({ transport: model.transport, config: { id: "shop" } })});
    linda.tool("charge", { description: "Charges", handler: () => fetch("/charge").then(() => "ok") });
    linda.attach();
    addEventListener("pageshow", ({ persisted }) => { window.wasCached = persisted; });
  </script>`);
  const charge = (_, response) => response.end(`${++charges}`);
  const site = await startSite({ "/": html, "/two": html, "/charge": charge });
  t.after(() => site.close());
  const page = await browser.newPage();
  // Playwright does not follow a page out of the cache, and the protocol does.
  const session = await page.context().newCDPSession(page);
  const run = async (expression) =>
    (await session.send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true }).catch(() => ({})))
      .result?.value;
  await page.goto(site.url);
  await say(page, "Hello");
  await page.evaluate(() => {
    // The turn waits here until the page is shown again.
    const leave = async () => {
      await linda.save();
      location.href = "/two";
      await new Promise((resolve) => addEventListener("pageshow", resolve));
    };
    const off = linda.on("beforeTransport", () => off() ?? leave());
    linda.send("Pay").catch(() => {});
  });
  await page.waitForURL(/two/);
  await untilSaid(page, "Paid.");
  await say(page, "Thanks");
  await run("history.back()");
  await until(() => run('window.wasCached && linda.state.status === "idle"'));
  const texts = "linda.state.messages.map(({ text }) => text)";
  assert.deepEqual(await run(texts), ["Hello", "Hi.", "Pay", "Paid.", "Thanks", "Welcome."]);
  assert.deepEqual(await run('linda.send("There?")'), { text: "Still here." });
  assert.match(JSON.stringify(model.requests.at(-1).messages), /Thanks/);
  model.requests.forEach(assertValidHistory);
  assert.deepEqual([charges, model.requests.length], [1, 5]);

  await run("history.forward()");
  await until(() => run('location.pathname === "/two" && window.linda?.state.messages.length === 8'));
  await run("linda.reset().then(() => history.back())");
  await until(() => run('location.pathname === "/" && linda.state.status === "idle"'));
  await until(async () => (await run(texts))?.length === 0);
});

test("a turn that ended after storage filled up does not run again, and the model is told of the gap", async (t) => {
  const { page, model } = await startPages(t, [call("charge"), "Paid.", "Hello again."]);
  await page.evaluate(() => {
    linda.tool("charge", { description: "Charges", handler: () => "ok" });
    linda.on("beforeTransport", async () => {
      await linda.save();
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("no room", "QuotaExceededError");
      };
    });
  });
  await say(page, "Pay");
  assert.deepEqual(await codes(page), ["STORAGE_FAILED"]);
  await reload(page);
  assert.deepEqual([await textsIn(page), await page.evaluate(() => linda.state.status)], [["Pay"], "idle"]);
  assert.deepEqual(await say(page, "Back"), { text: "Hello again." });
  assert.match(JSON.stringify(model.requests[2].messages), /could not be stored/);
});

test("a reload during a blocking onComplete tries again under the same id", async (t) => {
  const complete = call("complete", { summary: "ok" });
  const { page } = await startPages(
    t,
    [complete, complete],
    {},
    '<form><label>City <input name="city"></label></form>',
  );
  await page.context().addInitScript(() => {
    // Before the resumed turn can get that far.
    Object.defineProperty(window, "linda", {
      configurable: true,
      set(linda) {
        Object.defineProperty(window, "linda", { value: linda });
        linda.on("onComplete", ({ id }) => new Promise(() => Object.assign(window, { completionId: id })));
      },
    });
  });
  const nextId = async () => (await page.waitForFunction(() => window.completionId)).jsonValue();
  await reload(page);
  await page.evaluate(() => void linda.send("Finish"));
  const first = await nextId();
  await reload(page);
  assert.equal(await nextId(), first);
});

test("where the storage module fails to load, the earlier messages return with it, and no message takes their place", async (t) => {
  const { page, model } = await startPages(t, ["One.", "Two."]);
  await say(page, "1");
  await page.route(/\/storage\.js/, (route) => route.abort());
  await reload(page);
  assert.equal(await page.evaluate(() => linda.send("2").catch(({ code }) => code)), "LOAD_FAILED");
  await page.unroute(/\/storage\.js/);
  await page.evaluate(() => linda.retry());
  await reload(page);
  assert.deepEqual(await textsIn(page), ["1", "One.", "2", "Two."]);
  assert.match(JSON.stringify(model.requests[1].messages), /One\./);
});

test("messages that wait in the queue are sent after a reload, once, and one with a card number becomes a draft", async (t) => {
  const { page, model } = await startPages(t, [{ fault: "stall" }, "One.", "Two.", "Three."]);
  await chatOf(page).open();
  await page.evaluate(() => {
    for (const text of ["1", "2", "Card 4242 4242 4242 4242, exp 12/27, code 123 please", "3"]) linda.send(text);
  });
  await until(() => model.requests.length === 1);
  await page.evaluate(() => linda.save());
  await reload(page);
  await untilSaid(page, "Three.");
  assert.equal(await chatOf(page).box.inputValue(), "Card … please");
  await reload(page);
  assert.deepEqual(await textsIn(page), ["1", "One.", "2", "Two.", "3", "Three."]);
});

test("a message that waits in the queue when a router removes the form becomes a draft, without a password", async (t) => {
  const body = FORM.replace("<p><button>", '<label>Password <input type="password" name="pw"></label><p><button>');
  const { page, model } = await startPages(t, [{ fault: "stall" }, "One."], {}, body);
  await chatOf(page).open();
  await page.getByLabel("Password").fill("opensesame");
  await page.evaluate(() => {
    for (const text of ["1", "Is opensesame long enough?"]) linda.send(text);
  });
  await until(() => model.requests.length === 1);
  await page.evaluate(async () => {
    await linda.save();
    document.querySelector("form").remove();
    linda.destroy();
  });
  await reload(page);
  await untilSaid(page, "One.");
  assert.equal(await chatOf(page).box.inputValue(), "Is … long enough?");
});

test("retry() sends every message that failed, in order and with its files", async (t) => {
  const { page } = await startPages(t, ["One.", "Two."]);
  await page.route(/\/engine\.js/, (route) => route.abort());
  await page.evaluate(() =>
    Promise.allSettled([linda.send("1", { files: [new File(["x"], "a.txt")] }), linda.send("2")]),
  );
  await page.unroute(/\/engine\.js/);
  assert.deepEqual(await page.evaluate(() => linda.retry()), { text: "Two." });
  assert.deepEqual(await textsIn(page), ["1", "One.", "2", "Two."]);
  assert.deepEqual(await page.evaluate(() => linda.state.messages[0].files), ["a.txt"]);
});

test("while another tab holds the database, stop() ends a turn and the next goes on with STORAGE_FAILED", async (t) => {
  const { page, newTab } = await startPages(t, ["One.", "Three."]);
  await say(page, "1");
  const other = await newTab();
  await other.evaluate(async () => {
    const opening = indexedDB.open("linda", 1);
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const store = opening.result.transaction("conversations", "readwrite").objectStore("conversations");
    const hold = () => store.count().addEventListener("success", hold);
    hold();
  });
  const stopped = await page.evaluate(async () => {
    const { open } = indexedDB;
    indexedDB.open = (...args) => {
      linda.stop();
      indexedDB.open = open;
      return indexedDB.open(...args);
    };
    return [await linda.send("2").catch(({ code }) => code), errors.length];
  });
  assert.deepEqual(stopped, ["ABORTED", 0]);
  assert.deepEqual(await say(page, "3"), { text: "Three." });
  assert.deepEqual(await codes(page), ["STORAGE_FAILED"]);
});

test("the draft stays across a reload, without a password, and is not another user's", async (t) => {
  const body = FORM.replace("<p><button>", '<label>Password <input type="password" name="pw"></label><p><button>');
  const { page, reconfigure } = await startPages(t, [fill(PRIYA), "Filled."], { user: "ann" }, body);
  const chat = chatOf(page);
  await chat.open();
  await say(page, "Hello");
  await page.getByLabel("Password").fill("Tr0ub4dor");
  await chat.box.fill("I work at Acme, Tr0ub4dor. My old password is hunter22! Thanks");
  await reload(page);
  assert.equal(await chat.box.inputValue(), "I work at Acme, …. My old password is … Thanks");
  await chat.box.fill("Half a sentence");
  await page.evaluate(() => linda.destroy());
  await reload(page);
  assert.equal(await chat.box.inputValue(), "Half a sentence");
  reconfigure({ user: "bob" });
  await reload(page);
  await chat.open();
  assert.deepEqual([await chat.box.inputValue(), await records(page)], ["", []]);
});

test("a restored copy of the page's body has one chat", async (t) => {
  const body = FORM.replace("<form", '<form id="contact" data-linda');
  const { page } = await visit(t, pageOf(body, { head: '<script src="/linda/linda.js"></script>' }));
  await chatOf(page).button("Fill by chat").waitFor();
  for (let visits = 0; visits < 3; visits++) {
    // As Turbo caches a page, and restores it.
    await page.evaluate(() => document.body.replaceWith(document.body.cloneNode(true)));
    await chatOf(page).button("Fill by chat").waitFor();
  }
  assert.equal(await page.locator("linda-chat").count(), 1);
});

for (const [name, onSubmit] of Object.entries({ stays: "", goes: "this.remove()" })) {
  test(`no trigger fires after the form is submitted and ${name}`, async (t) => {
    const body = `<form onsubmit="event.preventDefault(); ${onSubmit}"><input aria-label="Name"><button>Order</button></form><a href="#">Shop</a>`;
    const { page } = await visit(t, pageWith(body, { config: { triggers: [{ type: "exitIntent" }] } }));
    const leave = () =>
      page.evaluate(async () => {
        document.body.dispatchEvent(new MouseEvent("mouseout", { bubbles: true, clientY: 0 }));
        await new Promise((resolve) => setTimeout(resolve));
        return linda.state.open;
      });
    await loaded(page);
    // The triggers are armed once their module has run.
    await page.evaluate(() => import("/linda/triggers.js").then(() => new Promise((resolve) => setTimeout(resolve))));
    await page.getByRole("button", { name: "Order" }).click();
    await page.getByRole("link").focus();
    assert.equal(await leave(), false);
    if (onSubmit) return;
    await page.getByLabel("Name").fill("Priya");
    assert.equal(await leave(), true);
  });
}
