// A text box that stays transparent until it is used, while its floating label lies over it.
import { ancestors, boxOf, closest } from "../dom.js";
import { stated } from "../labels.js";
import { collapse, isShown, isVisible, runs } from "../sight.js";
import { Widget } from "../widget.js";
import { text } from "./text.js";

export function overlap(one: Element, other: Element): boolean {
  const [a, b] = [boxOf(one), boxOf(other)];
  return a.left < b.right && a.right > b.left + 2 && a.top < b.bottom && a.bottom > b.top + 2;
}

/** A trap for robots is transparent too, but no label that people can see lies on it. */
export function recogniseVeiled(input: Element): Widget | undefined {
  const name =
    isShown(input) &&
    !closest(input, "[aria-hidden=true],[inert]") &&
    input.matches(":not([tabindex='-1'])") &&
    stated(input);
  const liesOver = ([run, holder]: [string, Element]) =>
    collapse(run) === name && !holder.contains(input) && isVisible(holder) && overlap(holder, input);
  return name && ancestors(input, 4).some((layer) => runs(layer).some(liesOver)) ? new Widget(text, input) : undefined;
}
