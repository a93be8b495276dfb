// Cross-origin frames, such as a hosted card field. Only the visitor can reach inside.
import { attr, closest, innerRoot } from "../dom.js";
import type { Pool } from "../pool.js";
import { isHostedField } from "../rules.js";
import { isVisible } from "../sight.js";
import { type Driver, Refusal, Widget } from "../widget.js";

export function recogniseFrame(element: Element, pool: Pool): Widget | undefined {
  // On a whole page, most frames are videos and adverts.
  const isField = !pool.isWholePage || closest(element, "form") || isHostedField(attr(element, "title"));
  return !innerRoot(element) && isField && isVisible(element) ? new Widget(external, element) : undefined;
}

const external: Driver = {
  read({ anchor }) {
    const report = closest(anchor, "[data-linda-filled]");
    if (!report) return { kind: "external", value: "" };
    return { kind: "external", value: attr(report, "data-linda-filled") !== "false", required: true };
  },

  write: () => Promise.reject(new Refusal("Only the visitor can reach this field.")),
};
