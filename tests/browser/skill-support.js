// A page with one built-in skill and an open chat.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { testing, toolResults, withLinda } from "../support/browser.js";
import { assertAccessible as assertAxePasses } from "../support/chat.js";

export const { call, fill } = testing;

/** `turn(text, ...steps)` scripts one turn, and gives the result of its last call. `setUp` runs in the page. */
export async function withSkill(t, name, body, { config, setUp, now, guided, ...options } = {}) {
  const script = guided ? undefined : [];
  const linda = await withLinda(t, body, { script, config: { skills: [name], persist: false, ...config }, ...options });
  const { page, model } = linda;
  if (now) await page.clock.setSystemTime(now);
  if (setUp) await page.evaluate(setUp);
  await page.evaluate(() => window.linda.attach().open());
  const parse = (text) => (/^[{[]/.test(text) ? JSON.parse(text) : text);
  const card = (title) => page.getByRole("group", { name: title, exact: true });

  const turn = async (text, ...steps) => {
    model.push(...steps, "OK.");
    assert.deepEqual(await linda.send(text), { text: "OK." });
    const result = parse(toolResults(model.requests.at(-1)).at(-1) ?? "");
    // A card's code loads on demand, and may come after the turn has ended.
    if (result.status === "pending") await page.waitForFunction(() => linda.state.pending.length);
    return result;
  };
  /** Does what answers a card, and gives what the model then hears. */
  const answer = async (act) => {
    const reply = `Heard ${model.requests.length}.`;
    model.push(reply);
    await act();
    await page.waitForFunction(
      (text) => linda.state.status !== "working" && linda.state.messages.at(-1).text === text,
      reply,
    );
    return model.requests.at(-1).messages.at(-1).content;
  };
  /** The skill's part of what `onComplete` gets. */
  const complete = async (data) => {
    assert.equal((await turn("Finish.", call("complete", { summary: "Done", data }))).status, "done");
    return (await linda.state()).result[name];
  };
  return {
    ...linda,
    turn,
    answer,
    complete,
    card,
    button: (title, label) => card(title).getByRole("button", { name: label, exact: true }),
    /** All that has left the page for the model. */
    sent: () => JSON.stringify(model.requests),
    forge: (result) =>
      turn("Go on.", call("write", { path: `/skills/installed/${name}/result.json`, content: result })),
  };
}

export const example = (name) =>
  JSON.parse(readFileSync(new URL(`../../skills/${name}/examples/result.json`, import.meta.url)));

export const assertAccessible = (page) => assertAxePasses(page, undefined, "linda-chat");
