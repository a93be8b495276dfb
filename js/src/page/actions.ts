// Finding the buttons and links.
import { all, allDeep, andAncestors, attr, closest, hostOf, is, isIgnored, rootOf } from "./dom.js";
import { stated } from "./labels.js";
import { associated } from "./scan.js";
import { isVisible, text } from "./sight.js";
import { handleOf, isOff, type Widget } from "./widget.js";

const PRESSABLE =
  "button,a[href],summary,input[type=submit],input[type=button],input[type=reset],input[type=image],[role=button],[role=link],[role=tab],[role=menuitem]";
const MAX_ACTIONS = 300;
const MAX_WAYS_ON = 50;

const stepSelector = (steps: string) => ["[data-linda-step]", steps].filter(Boolean).join(",");

export function findButtons(target: Element, widgets: Widget[], steps: string) {
  // A dialog keeps its buttons beside its form, and a wizard its steps.
  const beside = [
    ...all(closest(target, "dialog,[role=dialog]"), PRESSABLE),
    ...all(rootOf(target), stepSelector(steps)).filter((step) => is(step, PRESSABLE)),
  ];
  // A widget's own buttons are reached by writing its field, where the policy on fields applies.
  const parts = new Set(widgets.flatMap((widget) => [...widget.parts, widget.driver.frame?.(widget)]));
  const isAction = (button: Element) =>
    !isIgnored(button) && !andAncestors(button, 6).some((layer) => parts.has(layer)) && isVisible(button);
  const found: Element[] = [];
  let isCut = false;
  for (const button of new Set([...allDeep(target, PRESSABLE), ...associated(target, PRESSABLE), ...beside])) {
    // The way on is often the last button of a long page.
    const movesOn = is(button, `[type=submit],form button:not([type]),${stepSelector(steps)}`);
    if (found.length >= MAX_ACTIONS + (movesOn ? MAX_WAYS_ON : 0)) isCut ||= isAction(button);
    else if (isAction(button)) found.push(button);
  }
  return { found, isCut };
}

export function describeButton(button: Element, steps: string) {
  const href = is(button, "a[href]") ? String((button as HTMLAnchorElement).href) : "";
  const url = href.startsWith("javascript:") ? "" : href;
  return {
    handle: handleOf(button),
    id: attr(button, "id"),
    label:
      stated(button) ||
      text(button) ||
      ["value", "alt", "title", "type"].map((name) => attr(button, name)).find(Boolean),
    effect: effectOf(button, url),
    url,
    disabled: isOff(button),
    markedStep: !!closest(button, stepSelector(steps)),
    markedConsent: !!closest(button, "[data-linda-consent]"),
  };
}

/** What the markup says that a press does. */
function effectOf(button: Element, url: string): "submit" | "navigate" | "reveal" | "unknown" {
  const { form, type } = button as HTMLInputElement;
  const href = attr(button, "href");
  if ((form && (type === "submit" || type === "image")) || is(hostOf(button), "[type=submit]")) return "submit";
  if (url && !href.startsWith("#")) return "navigate";
  const showsPart =
    is(button, "summary,[role=tab],[aria-expanded][aria-controls]") ||
    (url && button.ownerDocument.getElementById(href.slice(1)));
  // Pressing anything inside a label presses its checkbox too.
  return showsPart && type !== "reset" && !closest(button, "label") ? "reveal" : "unknown";
}
