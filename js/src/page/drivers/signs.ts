// How a styled widget is told from a native control, before its driver has loaded.
import { all, ancestors, CONTROLS, classWords, is, style, takeWhile } from "../dom.js";
import { hasSize, isDrawn, isVisible } from "../sight.js";
import type { Widget } from "../widget.js";

const MAX_ROLELESS_HEIGHT = 120;

/** With no role to go by: a low box with an arrow that takes the focus for all that is in it, and is named a select. */
const isRoleless = (element: Element) =>
  is(element, "div[tabindex='0']:not([role]):has(svg,i)") &&
  /\bselect(ion)?\b(?! (none|text|all|auto))/.test(classWords(element)) &&
  !/\b(menu|option|item|card)\b/.test(classWords(element)) &&
  !all(element, ":is(input,select,textarea,a):not([tabindex='-1']),[role=combobox],[type=radio],[type=checkbox]")
    .length &&
  element.clientHeight < MAX_ROLELESS_HEIGHT;

export const isCombobox = (element: Element): boolean =>
  is(element, "[role=combobox],[aria-haspopup=listbox],[role=listbox]")
    ? !is(element, "select,input:is([aria-haspopup=dialog],[aria-haspopup=grid],[list])")
    : isRoleless(element);

export function hasEdge(layer: Element): boolean {
  const { borderBottomWidth, boxShadow, opacity } = style(layer);
  return (borderBottomWidth !== "0px" || boxShadow !== "none") && opacity !== "0" && hasSize(layer);
}

/** While it is empty, only its markup tells it from a text box: a bare box in a frame that speaks of tags or chips. */
export function isTagBox(element: Element): boolean {
  if (!is(element, "input:is([type=text],[type=search],:not([type])),[contenteditable][aria-multiline=false]"))
    return false;
  const layers = takeWhile(ancestors(element, 3), (layer) => !is(layer, "form,body"));
  const speaksOfTags = (part: Element) => /\b(tag(?!line)|chip|pill|multiple\b)/.test(classWords(part));
  const frame = hasEdge(element) ? undefined : layers.find(hasEdge);
  return (
    !!frame &&
    [frame, ...all(frame, "*")].some(speaksOfTags) &&
    all(frame, CONTROLS).every((control) => control === element || !isVisible(control)) &&
    isDrawn(element) &&
    isVisible(frame)
  );
}

export function hasCalendar({ anchor, wrappers, backing }: Widget): boolean {
  const isNamedSo = (layer: Element | undefined) => layer && /pick(e?r)\b|\bcalendar\b/.test(classWords(layer));
  return (
    is(anchor, "[aria-haspopup=dialog],[aria-haspopup=grid]") ||
    [anchor, ...wrappers.slice(0, 3), backing].some(isNamedSo)
  );
}

export const isStyled = (element: Element): boolean =>
  isCombobox(element) ||
  isTagBox(element) ||
  is(element, "button[aria-haspopup=dialog],:is([role=slider],[role=spinbutton]):not(input,textarea)") ||
  (!is(element, "input,textarea") && (element as HTMLElement).isContentEditable);
