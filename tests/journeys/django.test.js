// Whole journeys through a real Django wizard, with plain posts, Turbo and htmx.
import assert from "node:assert/strict";
import { test } from "node:test";
import { toolResults } from "../support/browser.js";
import { assertValidHistory, calls, filled, lastUserText } from "../support/engine.js";
import { openShop } from "./shop.js";

const fill = (content) => ["write", { path: "/page/form/values.json", content }];
const press = (id) => ["write", { path: `/page/actions/${id}.json`, content: { do: "click" } }];
const complete = ["complete", { summary: "An order" }];

const MESSAGE =
  "I'm Priya Shah, priya@acme.io, phone 07700 900123. Product: Kettle, quantity 2. City: Leeds, standard shipping.";
const PHONE = { "contact-phone": "+44 7700 900123" };
const CONTACT = { "contact-name": "Priya Shah", "contact-email": "priya@acme.io", "contact-phone": "07700 900123" };
const ITEMS = { "items-0-product": "Kettle", "items-0-quantity": 2 };
const DELIVERY = { "delivery-city": "Leeds", "delivery-shipping": "Standard" };
const ORDER = [
  { name: "Priya Shah", email: "priya@acme.io", phone: "+44 7700 900123" },
  [{ product: "k", quantity: 2 }],
  { city: "Leeds", shipping: "std" },
];
/** The first page goes twice, since the server turns its first phone number down. */
const ALL_POSTED = { posts: ["contact", "contact", "items", "delivery"], orders: [ORDER] };
const REVIEW = /Priya Shah.*priya@acme\.io.*\+44 7700 900123.*Kettle.*2.*Leeds.*Standard/s;
const REPLIES = [
  [fill(CONTACT), press("next")],
  [fill(PHONE), press("next")],
  [fill(ITEMS), press("next")],
  [fill(DELIVERY), complete, press("place-order")],
];
/** The reply of a model that knows only the fields and buttons that it has been told of. */
const told =
  (...list) =>
  ({ messages }) => {
    const heard = JSON.stringify(messages.filter(({ role }) => role === "user" || role === "tool"));
    for (const [, { path, content }] of list.filter(([tool]) => tool === "write"))
      for (const name of content.do ? [/([\w-]+)\.json/.exec(path)[1]] : Object.keys(content))
        assert.ok(heard.includes(name), `nobody named ${name}`);
    return calls(...list);
  };
const submit = (card) => card.getByRole("button", { name: "Submit" }).click();

for (const [name, options] of Object.entries({
  "a page for each step": {},
  "one address for all steps": { path: "/single/" },
  Turbo: { library: "turbo" },
  htmx: { library: "htmx" },
})) {
  test(`one message and one confirmation place the order, past a server's error (${name})`, async (t) => {
    const script = [...REPLIES.map((reply) => told(...reply)), "Please check it.", "Placed."];
    const { page, model, chat, card, said, log, state } = await openShop(t, { ...options, script });
    await chat.say(MESSAGE);
    await said("Please check it.");
    assert.match(await card.innerText(), REVIEW);
    await submit(card);
    await said("Placed.");
    assert.deepEqual(await log(), ALL_POSTED);
    const news = model.requests.map(({ messages }) => messages.at(-1).content);
    assert.match(news[1], /country code/);
    assert.match(news[1], /did not accept/);
    assert.match(news[2], /items-0-product/);
    assert.match(news[5], /shows no error/);
    // The corrected number is neither held to the old error, nor taken for the visitor's own.
    assert.match(JSON.stringify(model.requests[2].messages), /status\\":\\"filled\\",\\"value\\":\\"\+44/);
    model.requests.forEach(assertValidHistory);

    await page.reload();
    await said("Placed.");
    await page.evaluate(() => Linda.get("[data-linda]").refresh());
    assert.deepEqual([model.requests.length, (await state()).pending], [6, []]);
  });
}

test("a model that makes one call in a reply needs no nudge either, and posts nothing twice", async (t) => {
  const script = [...REPLIES.flat().map((call) => told(call)), "Please check it.", "Placed."];
  const { model, chat, card, said, log } = await openShop(t, { script });
  await chat.say(MESSAGE);
  await said("Please check it.");
  await submit(card);
  await said("Placed.");
  assert.deepEqual([await log(), model.requests.length], [ALL_POSTED, 11]);
});

for (const library of ["none", "turbo"]) {
  test(`guided mode finishes the same journey, and asks only about the error (library: ${library})`, async (t) => {
    const { chat, card, said, log, state } = await openShop(t, { library });
    await chat.say(MESSAGE);
    await said("country code");
    await chat.say("+44 7700 900123");
    await said("confirm below");
    assert.match(await card.innerText(), REVIEW);
    await submit(card);
    await said("has been sent");
    assert.deepEqual(await log(), ALL_POSTED);
    assert.equal((await state()).messages.filter(({ text }) => text.includes("has been sent")).length, 1);
  });
}

for (const library of ["none", "htmx"]) {
  test(`an error of the whole form after the submit is heard and mended (library: ${library})`, async (t) => {
    const script = [
      calls(fill({ ...CONTACT, ...PHONE }), press("next")),
      calls(fill(ITEMS), press("next")),
      calls(fill({ "delivery-city": "Lerwick", "delivery-shipping": "Express" }), press("place-order")),
      "Please check it.",
      calls(fill({ "delivery-shipping": "Standard" }), press("place-order")),
      "It has to be standard.",
      "Placed.",
    ];
    const { model, chat, card, said, log, state } = await openShop(t, { script, library });
    await chat.say("As fast as you can, to Lerwick");
    await said("Please check it.");
    await submit(card);
    await said("It has to be standard.");
    const errors = ["Express does not reach the islands."];
    assert.match(lastUserText(model.requests[4]), /shows an error: "Express does not reach/);
    assert.deepEqual([(await state()).errors, JSON.parse(toolResults(model.requests[5])[0]).errors], [errors, errors]);
    await submit(card);
    await said("Placed.");
    assert.deepEqual((await log()).orders[0][2], { city: "Lerwick", shipping: "std" });
  });
}

test("a reload at every step loses nothing, and repeats no request", async (t) => {
  const script = [
    calls(fill(CONTACT)),
    "One.",
    calls(press("next")),
    calls(fill(PHONE)),
    "Two.",
    calls(press("next")),
    calls(fill(ITEMS)),
    "Three.",
    calls(press("next")),
    calls(fill(DELIVERY), press("place-order")),
    "Four.",
    "Placed.",
  ];
  const { page, model, chat, card, said, log } = await openShop(t, { script });
  const steps = [
    ["One.", "#id_contact-phone", "07700 900123"],
    // This page is the answer to a post, so the browser posts the old number again.
    ["Two.", "#id_contact-phone", "+44 7700 900123"],
    ["Three.", "#id_items-0-quantity", "2"],
    ["Four.", "#id_delivery-city", "Leeds"],
  ];
  for (const [reply, selector, value] of steps) {
    await chat.say("Go on");
    await said(reply);
    // A chat that has just opened holds a new reply back for a moment, so that screen readers announce it.
    await chat.log.getByText(reply).waitFor();
    const values = () =>
      page.evaluate(() => [...new FormData(document.forms[0])].filter(([name]) => !/csrf/.test(name)));
    const [before, log] = [await values(), await chat.log.innerText()];
    await chat.box.fill("Half a thought");
    await page.reload();
    await filled(page, selector, value);
    await page.evaluate(() => Linda.get("[data-linda]").vfs.write("/page/form/values.json", {}));
    assert.deepEqual(await values(), before);
    assert.deepEqual([await chat.log.innerText(), await chat.box.inputValue()], [log, "Half a thought"]);
  }
  assert.match(await card.innerText(), REVIEW);
  await submit(card);
  await said("Placed.");
  assert.deepEqual([(await log()).orders, model.requests.length], [[ORDER], script.length]);
});

test("guided mode goes on after a reload at each of its questions", async (t) => {
  const { page, chat, card, said, log } = await openShop(t);
  for (const [message, reply] of [
    [MESSAGE, "country code"],
    ["+44 7700 900123", "confirm below"],
  ]) {
    await chat.say(message);
    await said(reply);
    await page.reload();
  }
  await submit(card);
  await said("has been sent");
  assert.deepEqual((await log()).orders, [ORDER]);
});

test("a correction of an earlier step gets the way back, and Back and Forward lose nothing", async (t) => {
  const correction = fill({ "contact-email": "p@acme.io" });
  const script = [
    calls(fill({ ...CONTACT, ...PHONE }), press("next")),
    calls(fill(ITEMS)),
    "One.",
    calls(correction),
    calls(press("back")),
    calls(correction, press("next")),
    "Changed.",
  ];
  const { page, model, chat, said, log } = await openShop(t, { script });
  await chat.say(MESSAGE);
  await said("One.");
  await chat.button("Undo: Email").click();
  await chat.log.getByText("Go back to that step").waitFor();
  await page.goBack();
  await filled(page, "#id_contact-email", "priya@acme.io");
  await page.goForward();
  await filled(page, "#id_items-0-quantity", "2");

  await chat.say("Actually my email is p@acme.io");
  await said("Changed.");
  assert.match(toolResults(model.requests[4])[0], /earlier step\. Press \\"back\\"/);
  // Going back did not post this step, so only Linda has its values.
  await filled(page, "#id_items-0-quantity", "2");
  assert.deepEqual((await log()).posts, ["contact", "back", "contact"]);
});

test("when Turbo restores a snapshot there is one chat, with the conversation", async (t) => {
  const { page, chat, said } = await openShop(t, { library: "turbo", script: [calls(fill(CONTACT)), "Filled."] });
  await chat.say(MESSAGE);
  await said("Filled.");
  await page.evaluate(() => Object.assign(window, { isSameDocument: true }));
  for (let visits = 0; visits < 3; visits++) {
    await page.getByRole("link", { name: "About" }).click();
    await page.locator("linda-chat").waitFor({ state: "detached" });
    await page.goBack();
    await chat.log.getByText("Filled.").waitFor();
    await filled(page, "#id_contact-name", "Priya Shah");
  }
  assert.deepEqual([await page.locator("linda-chat").count(), await page.evaluate(() => isSameDocument)], [1, true]);
});
