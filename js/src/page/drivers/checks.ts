// Checkboxes, switches and radio buttons, native or by role, alone or in groups.
import {
  all,
  ancestors,
  attr,
  CONTROLS,
  closest,
  drawnChildren,
  holds,
  hostOf,
  is,
  isElement,
  labelsOf,
  parentOf,
} from "../dom.js";
import { blur, changed, fire, press, setNative } from "../input.js";
import { choiceLabel, GROUPS } from "../labels.js";
import type { Pool } from "../pool.js";
import { isDrawn, isVisible } from "../sight.js";
import { microtasks, until } from "../wait.js";
import { type Choice, type Driver, firstSeen, isOff, type Job, selection, Widget } from "../widget.js";

export const CHECKS = "input[type=checkbox],input[type=radio],[role=checkbox],[role=switch],[role=radio]";
const RADIOS = "[type=radio],[role=radio]";
/** A group that is redrawn later than this has its next option pressed on an old state. */
const REDRAW_MS = 100;
const MAX_STYLED_HEIGHT = 80;

const isNative = (element: Element): element is HTMLInputElement => is(element, "input");
const isOn = (element: Element) => Reflect.get(element, "checked") === true || is(element, "[aria-checked=true]");
/** A custom element may keep its role to itself. */
export const isCustomRadio = (element: Element): boolean =>
  !!Reflect.get(element.constructor, "formAssociated") &&
  "checked" in element &&
  (element.localName.endsWith("radio") || !!closest(element, "[role=radiogroup]"));
const isRadioButton = (element: Element) => is(element, RADIOS) || isCustomRadio(element);
const startedOn = (element: Element) =>
  isNative(element) ? element.defaultChecked : firstSeen(element, isOn(element));

/** The native control is often invisible, and its label or its parent is drawn in its place. */
function isSeen(element: Element): boolean {
  if (is(element, "input[aria-hidden=true][tabindex='-1']")) return false;
  const isStandIn = (parent: Element) =>
    isVisible(parent) &&
    parent.getBoundingClientRect().height < MAX_STYLED_HEIGHT &&
    all(parent, CONTROLS).length <= 1 &&
    drawnChildren(parent).some((child) => isElement(child) && isVisible(child));
  return (
    isVisible(element) ||
    labelsOf(element).some(isVisible) ||
    (isDrawn(element) && isStandIn(parentOf(element) ?? element))
  );
}

/** Its own name, or that of the hidden input which stands in for it in the form. */
function nameOf(element: Element): string {
  const twin = is(element.nextElementSibling, "input[aria-hidden=true]") ? element.nextElementSibling : undefined;
  return (
    attr(element, "name") ||
    attr(twin ?? undefined, "name") ||
    (is(hostOf(element), "iframe") ? "" : attr(hostOf(element), "name"))
  );
}

export function recogniseChecks(element: Element, pool: Pool): Widget | undefined {
  pool.take(pool.inside(element));
  if (!isSeen(element)) return undefined;
  const [isRadio, name, form] = [isRadioButton(element), nameOf(element), closest(element, "form")];
  const container = ancestors(element, 8).find((ancestor) => is(ancestor, GROUPS));
  const isAlike = (other: Element) =>
    (is(other, CHECKS) || isCustomRadio(other)) &&
    isRadioButton(other) === isRadio &&
    !is(other, "[role=switch]") &&
    nameOf(other) === name;
  const isWith = (other: Element) => (name ? closest(other, "form") === form : container && holds(container, other));
  const others =
    is(element, "[role=switch]") || !(name || container)
      ? []
      : pool.take(pool.where((other) => isAlike(other) && isWith(other)));
  const parts = [element];
  for (const other of others) if (isSeen(other) && !holds(parts.at(-1) as Element, other)) parts.push(other);
  return new Widget(checks, element, parts.length > 1 || isRadio ? parts : undefined);
}

/** Values where they tell the options apart, and labels otherwise. */
function choicesOf(parts: Element[]): Choice[] {
  const values = parts.map((part) => attr(part, "value") || String((part as HTMLInputElement).value ?? ""));
  const areTelling = values.every(Boolean) && new Set(values).size === values.length;
  return parts.map((part, index) => {
    const label = choiceLabel(part) || values[index] || "";
    return { value: areTelling ? (values[index] as string) : label, label, disabled: isOff(part) };
  });
}

const checks: Driver = {
  read({ anchor, parts, group }) {
    const readOnly = is(anchor, "[aria-readonly=true]");
    if (!group) return { kind: "checkbox", value: isOn(anchor), default: startedOn(anchor), readOnly };
    const [isRadio, options] = [isRadioButton(anchor), choicesOf(parts)];
    const values = (test: (part: Element) => boolean) =>
      selection(
        !isRadio,
        options.filter((_, index) => test(parts[index] as Element)).map(({ value }) => value),
      );
    return {
      kind: isRadio ? "radio" : "checkbox-group",
      options,
      value: values(isOn),
      default: values(startedOn),
      readOnly,
    };
  },

  isInstant: () => true,

  async write(job) {
    const { widget, facts, on, items = [] } = job;
    for (const [index, part] of widget.parts.entries()) {
      const wanted = on ?? items.includes(facts.options?.[index]?.value ?? "");
      if (isOn(part) === wanted || isOff(part)) continue;
      if (wanted || facts.kind !== "radio") await toggle(job, part, wanted);
      else if (!items.length && isNative(part)) await clearRadio(part);
    }
  },
};

async function toggle({ enter }: Job, part: Element, wanted: boolean): Promise<void> {
  enter(part);
  // Moving the focus into a radio group may choose the option by itself.
  await microtasks();
  if (isOn(part) !== wanted) await (isNative(part) ? part.click() : press(part));
  await until(REDRAW_MS, () => isOn(part) === wanted || !part.isConnected);
  blur(part);
  await microtasks();
}

/**
 * Only an undo does this. The plain `click` lets a framework that holds the choice put it back, so that it is not
 * reported as cleared.
 */
async function clearRadio(part: Element): Promise<void> {
  setNative(part, "checked", false);
  fire(part, "Event", "click");
  changed(part);
  await microtasks();
}
