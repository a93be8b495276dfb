// A styled widget and the hidden native control behind it are one field.

import { all, andAncestors, attr, is, isIgnored, parentOf } from "../dom.js";
import { isVisible } from "../sight.js";
import type { Widget } from "../widget.js";
import { isCombobox } from "./signs.js";
import { overlap } from "./veiled.js";

const NATIVE = "input,select,textarea";

const isHidden = (element: Element) => is(element, "[aria-hidden=true]") || !isVisible(element);

export function isPartOfNeighbour({ anchor }: Widget, { anchor: other }: Widget): boolean {
  if (is(anchor, "select")) {
    return (
      isCombobox(other) &&
      isHidden(anchor) &&
      andAncestors(other, 4).some((layer) => parentOf(layer) === parentOf(anchor))
    );
  }
  // The flag inside a phone field follows the number.
  return isCombobox(anchor) && is(other, "input[type=tel]") && overlap(anchor, other);
}

export function backingOf({ anchor, parts, outline, outermost, wrappers }: Widget): Element | undefined {
  if (is(anchor, "iframe,select") || (is(anchor, "input[name],textarea[name]") && !isCombobox(anchor)))
    return undefined;
  // A token for the server may stand next to any field, so a hidden input there must look like a control that was hidden.
  const wasControl = (element: Element) =>
    !is(element, "[type=hidden]") || !!(attr(element, "class") && attr(element, "id"));
  const inside = [outline, ...wrappers.slice(0, 5)].flatMap((wrapper) => all(wrapper, NATIVE));
  const beside = [outermost.previousElementSibling, outermost.nextElementSibling].filter(
    (element): element is Element => is(element, NATIVE) && wasControl(element as Element),
  );
  // A plain input must not take its name from a trap for robots.
  const isPlain = is(anchor, "input:not([type=checkbox],[type=radio]),textarea") && !isCombobox(anchor);
  const feeds = (element: Element) =>
    isPlain ? is(element, "[type=hidden]") && wasControl(element) : !is(element, "[role],[type=search]");
  return [...inside, ...beside].find(
    (element) => !parts.includes(element) && feeds(element) && isHidden(element) && !isIgnored(element),
  );
}
