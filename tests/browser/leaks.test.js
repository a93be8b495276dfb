// destroy() leaves nothing behind. tests/bench/chat.js runs 200 rounds, and weighs the memory too.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startModel, testing, visit } from "../support/browser.js";
import { FORM, until } from "../support/engine.js";
import { census, round, watchForLeaks } from "../support/leaks.js";
import { page as pageOf } from "../support/site.js";

const [FIRST, MORE] = [3, 6];
const CONFIG = { triggers: [{ type: "exitIntent" }, { type: "hesitation" }], ui: { inspector: true } };

for (const mode of ["guided", "model"]) {
  test(`rounds of create, send and destroy() leave no instance, listener, observer, node or function: ${mode}`, async (t) => {
    const turn = [testing.fill({ email: "priya@acme.io" }), "Thanks."];
    const model = await startModel(t, Array.from({ length: FIRST + MORE }, () => turn).flat());
    const { page } = await visit(t, pageOf(FORM, { head: `<script>(${watchForLeaks})()</script>` }));
    const options = {
      config: { ...CONFIG, persist: false },
      transport: mode === "model" ? model.transport : undefined,
    };
    const after = async (rounds) => {
      for (let done = 0; done < rounds; done++) await page.evaluate(round, options);
      let left;
      // A time limit that is still running may hold the last instance.
      await until(async () => {
        left = await census(page);
        return left.instances === 0;
      });
      return left;
    };
    const [first, last] = [await after(FIRST), await after(MORE)];
    assert.equal(last.observers, 0);
    assert.ok(last.nodes <= first.nodes && last.listeners <= first.listeners, JSON.stringify([first, last]));
    // Each wait that the wasm has not freed holds two.
    assert.ok(last.functions - first.functions < MORE, `${last.functions - first.functions} functions more`);
    assert.equal(await page.locator("linda-chat, linda-inspector").count(), 0);
  });
}
