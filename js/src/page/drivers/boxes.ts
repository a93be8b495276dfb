// One value split over several small inputs: a phone number, a date, a code.
import type { FieldType } from "../../generated/types.js";
import { all, ancestors, attr, holds, is, labelsOf, textOfValue } from "../dom.js";
import { commit, setText } from "../input.js";
import type { Pool } from "../pool.js";
import { datePart } from "../rules.js";
import { isVisible } from "../sight.js";
import { type Driver, Refusal, Widget } from "../widget.js";

const MIN_BOXES = 3;
const MAX_BOX_CHARS = 5;
const MAX_CODE_BOX_PX = 72;

function capacity(element: Element): number {
  const limit = is(element, "input:not([type=checkbox],[type=radio])") ? Number(attr(element, "maxlength")) : 0;
  // Code boxes allow more than they keep, so that a whole code can be pasted into one.
  const isCodeBox = () =>
    is(element, "input[size='1'],input[autocomplete=one-time-code]") &&
    element.getBoundingClientRect().width < MAX_CODE_BOX_PX;
  return limit > 0 && limit <= MAX_BOX_CHARS ? limit : Number(isCodeBox());
}

/** Where each box's part stands in an ISO date, if together they are one. */
function dateOrder(parts: Element[]): number[] | undefined {
  const wording = (part: Element) =>
    ["placeholder", "aria-label", "title", "autocomplete", "name", "id"].map((name) => attr(part, name)).join(" ");
  const order = parts.map((part) => datePart(wording(part)) ?? -1);
  return order.toSorted().join() === "0,1,2" ? order : undefined;
}

export function recogniseBoxes(element: Element, pool: Pool): Widget | undefined {
  const row = capacity(element)
    ? ancestors(element, 3).find((ancestor) => all(ancestor, "input").length > 1)
    : undefined;
  if (!row || !isVisible(element)) return undefined;
  // A box with a caption of its own is a field of its own.
  const others = pool.upcoming(
    (next) => holds(row, next) && capacity(next) && !labelsOf(next).some(isVisible) && isVisible(next),
  );
  const parts = [element, ...others];
  const stem = (part: Element) => (attr(part, "placeholder") + attr(part, "name")).replace(/[^\p{L}]|x/giu, "");
  const isOneValue =
    /^(334|1+)$/.test(parts.map(capacity).join("")) ||
    parts.every((part) => stem(part) === stem(element)) ||
    dateOrder(parts);
  if (parts.length < MIN_BOXES || !isOneValue) return undefined;
  pool.take(others);
  return new Widget(boxes, element, parts);
}

const boxes: Driver = {
  read({ anchor, parts }) {
    const { type, readOnly } = anchor as HTMLInputElement;
    const common = { boxes: parts.length, readOnly, pattern: "", placeholder: "" };
    const [values, order] = [parts.map(textOfValue), dateOrder(parts)];
    if (order) {
      const iso = [0, 1, 2].map((place) => values[order.indexOf(place)]?.padStart(2, "0")).join("-");
      return { ...common, kind: "date", value: values.some(Boolean) ? iso : "" };
    }
    const maxLength = parts.reduce((sum, part) => sum + capacity(part), 0);
    return { ...common, kind: (type === "number" ? "text" : type) as FieldType, value: values.join(""), maxLength };
  },

  isInstant: () => true,

  async write({ widget: { parts }, enter, text = "" }) {
    const letters = [...text];
    const pieces =
      dateOrder(parts)?.map((place) => text.split("-")[place] ?? "") ??
      parts.map((part) => letters.splice(0, capacity(part)).join(""));
    if (parts.some((part, index) => (pieces[index]?.length ?? 0) > capacity(part)))
      throw new Refusal("The value does not fit the boxes.");
    for (const [index, part] of parts.entries()) {
      enter(part);
      setText(part, pieces[index] ?? "");
      await commit(part);
    }
  },
};
