// Sliders and spin buttons that are no inputs, moved by their keys.
import { ancestors, attr, is } from "../dom.js";
import { blur, focus, key } from "../input.js";
import type { Pool } from "../pool.js";
import { isDrawn, isVisible } from "../sight.js";
import { until } from "../wait.js";
import { type Driver, firstSeen, Refusal, Widget } from "../widget.js";

const MAX_PRESSES = 3_000;
const REDRAW_MS = 150;
const KEY_PAIRS = [
  ["PageDown", "PageUp"],
  ["ArrowDown", "ArrowUp"],
  ["ArrowLeft", "ArrowRight"],
] as const;

const position = (element: Element) => Number.parseFloat(attr(element, "aria-valuenow"));

export function recogniseStepper(element: Element, pool: Pool): Widget | undefined {
  // Where the role sits on a wrapper, the input inside is the field.
  if (pool.inside(element).some((inner) => is(inner, "input"))) return undefined;
  return isVisible(element) || (isDrawn(element) && ancestors(element, 2).some(isVisible))
    ? new Widget(stepper, element)
    : undefined;
}

/** Big steps while they fit, then small ones, until the value is reached, passed or stuck. */
export async function stepTo(element: Element, wanted: number): Promise<void> {
  if (Number.isNaN(position(element))) await key(element, "ArrowUp");
  let presses = 0;
  for (const [down, up] of KEY_PAIRS) {
    for (let before = position(element); before !== wanted && presses++ < MAX_PRESSES; before = position(element)) {
      await key(element, before < wanted ? up : down);
      await until(REDRAW_MS, () => position(element) !== before);
      const now = position(element);
      if (!(Math.abs(wanted - now) < Math.abs(wanted - before)) || now < wanted !== before < wanted) break;
    }
  }
}

const stepper: Driver = {
  read({ anchor }) {
    const [value = "", min, max] = ["now", "min", "max"]
      .map((which) => attr(anchor, `aria-value${which}`))
      .map((number) => number && String(Number(number)));
    const kind = is(anchor, "[role=slider]") ? "range" : "number";
    return { kind, value, default: firstSeen(anchor, value), min, max, readOnly: is(anchor, "[aria-readonly=true]") };
  },

  async write({ widget: { anchor }, text }) {
    if (!text) throw new Refusal("The field takes a number, and cannot be emptied.");
    focus(anchor);
    await stepTo(anchor, Number(text));
    blur(anchor);
  },
};
