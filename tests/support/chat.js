// What the suites of the chat and the inspector share.
import assert from "node:assert/strict";
import { withLinda } from "./browser.js";
import { chatOf, FORM, projectFile } from "./engine.js";

/** `withLinda`, attached and with the chat open. */
export async function withChat(t, options, body = FORM) {
  const session = await withLinda(t, body, options);
  await session.page.evaluate(() => void linda.attach());
  await session.page.locator("[part=launcher]").click();
  await session.page.locator("[part=input]").waitFor();
  return { ...session, chat: chatOf(session.page) };
}

export const atRest = (page) => page.waitForFunction(() => !["working", "loading"].includes(linda.state.status));

export const attachFile = (page, name, content, mimeType = "text/plain") =>
  page.locator("linda-chat input[type=file]").setInputFiles({ name, mimeType, buffer: Buffer.from(content) });

/** A step of a script that waits until the test lets it go. */
export function heldStep(reply) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  return { step: () => released.then(() => reply), release };
}

/** Runs all of axe's default rules on the whole page, or on what the selector `within` matches. */
export async function assertAccessible(page, moment, within) {
  if (!(await page.evaluate(() => window.axe !== undefined)))
    await page.evaluate(projectFile("node_modules/axe-core/axe.min.js"));
  const found = await page.evaluate(async (selector) => {
    const { violations } = await axe.run(selector ?? document, { resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
  }, within);
  assert.deepEqual(found, [], moment);
}

/**
 * Collects in `window.heard` what the chat's live regions gain, by ARIA's rules: text added inside a region that was
 * already there, unless it is hidden, inert or under a nearer `aria-live="off"`.
 */
export const listen = (page) =>
  page.evaluate(() => {
    window.heard = [];
    const LIVE = "[aria-live],[role=log],[role=alert]";
    const isAudible = (element) =>
      element?.checkVisibility() && !element.closest("[inert]") && (element.closest(LIVE)?.ariaLive ?? "on") !== "off";
    const hear = (node, parent) => {
      if (!parent.closest?.(LIVE) || !isAudible(node instanceof Element ? node : parent)) return;
      if (node.textContent) heard.push(node.textContent);
    };
    new MutationObserver((records) => {
      for (const { type, target, addedNodes } of records) {
        if (type === "characterData") hear(target, target.parentNode);
        for (const node of addedNodes) hear(node, target);
      }
    }).observe(document.querySelector("linda-chat").shadowRoot, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });

/** Whether the buttons of a card are drawn alike. */
export const weighTheSame = (card) =>
  card.getByRole("button").evaluateAll((buttons) => {
    const looks = buttons.map((button) => getComputedStyle(button)).map((style) => style.color + style.fontWeight);
    return looks.length === 2 && looks[0] === looks[1];
  });
