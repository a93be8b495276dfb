// Styled lists: select-only or searchable, single or multiple, and text boxes that only suggest.
import {
  all,
  ancestors,
  attr,
  classWords,
  holds,
  is,
  labelsOf,
  linked,
  parentOf,
  rootOf,
  textOfValue,
} from "../dom.js";
import type { Pool } from "../pool.js";
import { fold } from "../rules.js";
import { isDrawn, isVisible, text } from "../sight.js";
import { until } from "../wait.js";
import { type Choice, type Driver, type Facts, firstSeen, selection, Widget } from "../widget.js";
import { INLINE_LIST, isSelected, List } from "./list.js";
import { Picking } from "./picking.js";
import { closePopup, glideToEnd } from "./popup.js";
import { choicesOf } from "./select.js";
import { frameOf, piecesOf, REDRAW_MS, removerOf } from "./shown.js";

/** A list may show less than was chosen ("2 selected"), so what a write verified holds while the display does. */
const verified = new WeakMap<Element, { display: string; labels: string[] }>();
/** Some lists say that they take several only while they are open. */
const seenMultiple = new WeakSet<Element>();

export function recogniseCombobox(element: Element, pool: Pool): Widget | undefined {
  const inside = pool.inside(element);
  // Where the role sits on a wrapper too, the control inside is the one that takes keys.
  if (inside.some((inner) => is(inner, "input[role=combobox],input[aria-haspopup]") && isDrawn(inner)))
    return undefined;
  pool.take(inside);
  // The arrow beside a search box opens that box's list.
  const opensBox = (layer: Element) => !is(layer, "form") && all(layer, "input[role=combobox]").length > 0;
  if (is(element, "button[tabindex='-1']:not([role=combobox])") && ancestors(element, 2).some(opensBox))
    return undefined;
  if (is(element, INLINE_LIST)) {
    const id = CSS.escape(attr(element, "id"));
    const isPopup =
      all(rootOf(element), `[aria-controls~="${id}"],[aria-owns~="${id}"]`).length ||
      all(parentOf(element), ":scope > [role=combobox]").length;
    return !isPopup && isVisible(element) ? new Widget(combobox, element) : undefined;
  }
  const isSeen =
    isVisible(element) ||
    (isDrawn(element) && ancestors(element, 3).some((frame) => !is(frame, "form") && isVisible(frame)));
  return isSeen ? new Widget(combobox, element) : undefined;
}

/** What is on show: the chips or the chosen text, and else the text in the box. */
function displayOf(widget: Widget, facts: Facts): string[] {
  const { anchor } = widget;
  if (is(anchor, INLINE_LIST)) return new List(anchor).rows.filter(isSelected).map(({ label }) => label);
  const pieces = piecesOf(widget, facts).map(([piece]) => piece);
  const box = is(anchor, "input,textarea") ? anchor : all(anchor, "input:not([type=hidden],[aria-hidden=true])")[0];
  return pieces.length ? pieces : [textOfValue(box)].filter(Boolean);
}

function takesSeveral(widget: Widget, facts: Facts): boolean {
  const { anchor, speakers, wrappers } = widget;
  return (
    seenMultiple.has(anchor) ||
    [...speakers, ...linked(anchor, "aria-controls")].some((element) =>
      is(element, "[multiple],[aria-multiselectable=true]"),
    ) ||
    [anchor, ...wrappers.slice(0, 4)].some((layer) => /\bmulti(ple)?\b/.test(classWords(layer))) ||
    piecesOf(widget, facts).filter(([, holder]) => removerOf(holder, frameOf(widget))).length > 1
  );
}

/** Whether the display stands for these options. It may shorten a label, add to it, or only count them. */
function standsFor(display: string[], chosen: Choice[]): boolean {
  const has = (whole: string, part: string) => ` ${fold(whole)} `.includes(` ${fold(part)} `);
  const shown = display.join(" ");
  const shows = ({ label, value }: Choice) =>
    has(shown, label) || fold(shown) === fold(value) || display.some((piece) => has(label, piece));
  const counts =
    chosen.length > 1 && [chosen.length, chosen.length - display.length + 1].some((count) => has(shown, `${count}`));
  return display.length <= chosen.length + 1 && display.length > 0 && (chosen.every(shows) || counts);
}

/** Lists give their search box a name of their own making, which hides the owner's label. */
function seenCaption(anchor: Element): string {
  const label = is(anchor, "[aria-label]") && labelsOf(anchor).find((one) => isVisible(one) && !holds(one, anchor));
  return label ? text(label) : "";
}

const combobox: Driver = {
  read(widget, facts) {
    const { anchor, backing } = widget;
    const [display, isMultiple, isInline] = [
      displayOf(widget, facts),
      takesSeveral(widget, facts),
      is(anchor, INLINE_LIST),
    ];
    const known = verified.get(anchor);
    const isUnset = is(backing, "input:not([type=hidden])") && !textOfValue(backing);
    const shown = isInline
      ? display
      : isMultiple
        ? display.length > 1
          ? display
          : (display[0]?.split(", ") ?? [])
        : [display.join(" ")];
    const value = selection(isMultiple, known?.display === display.join("\n") ? known.labels : isUnset ? [] : shown);
    const listed = isInline
      ? new List(anchor).rows
      : is(backing, "select")
        ? choicesOf(backing as HTMLSelectElement)
        : [];
    return {
      label: widget.speakers.map(seenCaption).find(Boolean) || facts.label,
      kind: isMultiple ? "multiselect" : "select",
      value,
      default: firstSeen(anchor, value),
      options: listed.map(({ label, disabled }) => ({ value: label, label, disabled })),
      // Its rows are only what it has rendered or loaded so far.
      optionsPartial: true,
      readOnly: is(anchor, "[aria-readonly=true]:not(input)"),
    };
  },

  frame: frameOf,

  async write(job) {
    const { widget, facts } = job;
    const { anchor } = widget;
    const display = () => displayOf(widget, facts).join("\n");
    const list = new List(anchor);
    const [before, oldText, top] = [display(), textOfValue(list.searchBox), scrollY];
    const picking = new Picking(job, list, display);
    let isDone = false;
    try {
      await picking.run();
      isDone = picking.isConfirmed;
    } catch (refusal) {
      await picking.takeBack(oldText).catch(() => {});
      throw refusal;
    } finally {
      if (!isDone) await list.search(oldText);
      if (!is(anchor, INLINE_LIST)) await closePopup(anchor, () => !!list.element);
      await glideToEnd(top);
    }
    const labels = picking.chosen.map(({ label }) => label);
    if (picking.isMultiple || (labels.length > 1 && displayOf(widget, facts).length > 1)) seenMultiple.add(anchor);
    if (
      isDone &&
      (await until(REDRAW_MS, () => display() !== before)) &&
      standsFor(displayOf(widget, facts), picking.chosen)
    ) {
      verified.set(anchor, { display: display(), labels });
    }
    return labels;
  },
};
