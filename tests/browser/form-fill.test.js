import { describe, test } from "node:test";
import { withLinda } from "../support/browser.js";
import { fillCases } from "../support/fill-cases/index.js";

for (const [topic, cases] of Object.entries(fillCases)) {
  describe(topic, () => {
    for (const [name, run] of Object.entries(cases)) test(name, (t) => run((...page) => withLinda(t, ...page)));
  });
}
