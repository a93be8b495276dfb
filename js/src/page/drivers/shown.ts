// What a styled list shows as its value while it is shut.
import { allDeep, andAncestors, attr, closest, holds, is, linked, parentOf, style, takeWhile } from "../dom.js";
import { fold, isPrompt } from "../rules.js";
import { collapse, contrast, hasSize, hasWords, runs, text } from "../sight.js";
import type { Facts, Widget } from "../widget.js";

const MAX_FRAME_LEVELS = 4;
/** Placeholders are paler than values. Where the markup also hints at one, less paleness is enough. */
const PALE = 0.42;
const PALE_IF_HINTED = 0.56;
const ASIDES = "label,legend,[aria-live],[role=alert],[role=status],[role=log],[role=option],[role=menu],[role=img]";

/** The box that a person takes for the control: a search box is often a sliver inside it. */
export function frameOf({ anchor, wrappers }: Widget): Element {
  if (!is(anchor, "input,textarea")) return anchor;
  const hasEdge = (layer: Element) => {
    const { borderBottomWidth, boxShadow, opacity } = style(layer);
    return (borderBottomWidth !== "0px" || boxShadow !== "none") && opacity !== "0" && hasSize(layer);
  };
  const levels = takeWhile(
    wrappers.slice(0, MAX_FRAME_LEVELS),
    (layer) => !layer.querySelector("label,legend:not([aria-hidden] *)"),
  );
  return [anchor, ...levels].find(hasEdge) ?? levels[1] ?? levels[0] ?? anchor;
}

/** Each piece of text in the frame that is neither a placeholder nor a caption, with its element: one value, or chips. */
export function piecesOf(widget: Widget, { label, placeholder, disabled }: Facts): [text: string, holder: Element][] {
  const frame = frameOf(widget);
  const described = linked(widget.anchor, "aria-describedby");
  const byHolder = new Map<Element, string>();
  for (const [run, holder] of runs(frame, (element) => is(element, ASIDES) || described.includes(element))) {
    byHolder.set(holder, (byHolder.get(holder) ?? "") + run);
  }
  const isPlaceholder = (piece: string, holder: Element) => {
    const isHinted = [holder, parentOf(holder)].some((layer) => is(layer, "[class*=placeholder i]"));
    const marked = closest(holder, "[data-placeholder]");
    const isMarked = marked && holds(frame, marked) && ["", "true"].includes(attr(marked, "data-placeholder"));
    const isPale = !disabled && contrast(holder) < (isHinted ? PALE_IF_HINTED : PALE);
    return isMarked || isPale || isPrompt(piece) || piece === placeholder || fold(piece) === fold(label);
  };
  const isSeen = (holder: Element) => hasSize(holder) || style(holder).display === "contents";
  const pieces = [...byHolder].map(([holder, run]): [string, Element] => [collapse(run), holder]);
  return pieces.filter(([piece, holder]) => hasWords(piece) && isSeen(holder) && !isPlaceholder(piece, holder));
}

/** The button that takes a chip away. */
export function removerOf(holder: Element, frame: Element): Element | undefined {
  const chip = takeWhile(
    andAncestors(holder, 3),
    (layer) => layer !== frame && fold(text(layer)) === fold(text(holder)),
  );
  return chip
    .flatMap((layer) => allDeep(layer, "button,[role=button],[role=img],svg,i,a"))
    .find((button) => !holds(button, holder));
}
