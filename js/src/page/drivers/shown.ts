// What a styled list shows as its value while it is shut.

import { all, allDeep, andAncestors, attr, closest, holds, is, linked, parentOf, style, takeWhile } from "../dom.js";
import { fold, isPrompt } from "../rules.js";
import { collapse, contrast, hasSize, hasWords, isVisible, runs, text } from "../sight.js";
import type { Facts, Widget } from "../widget.js";
import { hasEdge } from "./signs.js";

/** How long a widget gets to show the effect of a press. */
export const REDRAW_MS = 400;
const MAX_FRAME_LEVELS = 4;
/** Placeholders are paler than values. Where the markup also hints at one, less paleness is enough. */
const PALE = 0.42;
const PALE_IF_HINTED = 0.56;
const REMOVES = /^(remove|delete|clear)\b/i;
const ASIDES = "label,legend,[aria-live],[role=alert],[role=status],[role=log],[role=option],[role=menu],[role=img]";

/** Where a widget holds two lists, the first may be its display: every row in it is a chosen one. */
export function chipList(frame: Element): Element | undefined {
  const [first, second] = all(frame, "[role=listbox]");
  return second && !all(first, "[role=option]:not([aria-selected=true])").length ? first : undefined;
}

/** The box that a person takes for the control: a search box is often a sliver inside it. */
export function frameOf({ anchor, wrappers }: Widget): Element {
  if (!is(anchor, "input,textarea,[contenteditable]")) return anchor;
  const levels = takeWhile(
    wrappers.slice(0, MAX_FRAME_LEVELS),
    (layer) => !layer.querySelector("label,legend:not([aria-hidden] *)"),
  );
  return [anchor, ...levels].find((layer) => hasEdge(layer) && isVisible(layer)) ?? levels[1] ?? levels[0] ?? anchor;
}

/** Each piece of text in the frame that is neither a placeholder nor a caption, with its element: one value, or chips. */
export function piecesOf(widget: Widget, { label, placeholder, disabled }: Facts): [text: string, holder: Element][] {
  const frame = frameOf(widget);
  const described = linked(widget.anchor, "aria-describedby");
  const byHolder = new Map<Element, string>();
  const isAside = (element: Element) =>
    is(element, ASIDES) || described.includes(element) || (is(element, "button") && REMOVES.test(text(element)));
  for (const [run, holder] of [frame, ...all(chipList(frame), "[role=option]")].flatMap((part) =>
    runs(part, isAside),
  )) {
    byHolder.set(holder, (byHolder.get(holder) ?? "") + run);
  }
  const isPlaceholder = (piece: string, holder: Element) => {
    const isHinted = [holder, parentOf(holder)].some((layer) => is(layer, "[class*=placeholder i]"));
    const marked = closest(holder, "[data-placeholder]");
    const isMarked = marked && holds(frame, marked) && ["", "true"].includes(attr(marked, "data-placeholder"));
    const isPale = !disabled && !isChip(holder, frame) && contrast(holder) < (isHinted ? PALE_IF_HINTED : PALE);
    return isMarked || isPale || isPrompt(piece) || piece === placeholder || fold(piece) === fold(label);
  };
  const isSeen = (holder: Element) => hasSize(holder) || style(holder).display === "contents";
  const pieces = [...byHolder].map(([holder, run]): [string, Element] => [collapse(run), holder]);
  return pieces.filter(([piece, holder]) => hasWords(piece) && isSeen(holder) && !isPlaceholder(piece, holder));
}

/** The elements around one piece of text that hold no other. */
const layersOf = (holder: Element, frame: Element) =>
  takeWhile(andAncestors(holder, 3), (layer) => layer !== frame && fold(text(layer)) === fold(text(holder)));

/** A chip has a ground of its own, and its text may be as pale as a placeholder. */
const isChip = (holder: Element, frame: Element) =>
  layersOf(holder, frame).some(
    (layer) => style(layer).backgroundColor !== "rgba(0, 0, 0, 0)" && layer.clientWidth < frame.clientWidth * 0.7,
  );

/** The button that takes a chip away. */
export function removerOf(holder: Element, frame: Element): Element | undefined {
  return layersOf(holder, frame)
    .flatMap((layer) => allDeep(layer, "button,[role=button],[role=img],svg,i,a"))
    .find((button) => !holds(button, holder));
}
