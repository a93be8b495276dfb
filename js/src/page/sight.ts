// What a person can see.
import {
  ancestors,
  andAncestors,
  attr,
  boxOf,
  closest,
  drawnChildren,
  hostOf,
  is,
  isElement,
  isText,
  native,
  parentOf,
  style,
  takeWhile,
  windowOf,
} from "./dom.js";

/** Never part of a caption, a hint or a message. */
const NOT_TEXT =
  "script,style,template,noscript,svg,input,select,textarea,[contenteditable]:not([contenteditable=false]),[role=listbox],[role=combobox],[role=spinbutton],[role=tooltip],[aria-hidden=true],[data-linda-ignore],linda-chat";
const MAX_TEXT_NODES = 400;
/** A wide table may put a field beyond the edge that the text runs towards, but not this far. */
const FAR_PX = 3_000;
const FAINTEST = 0.05;

type Skip = (element: Element) => boolean;

export const collapse = (text: string | null): string => text?.replace(/[\s\u200b]+/g, " ").trim() ?? "";
export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

const check = (element: Element): boolean =>
  native(element, "checkVisibility")?.call(element, { checkVisibilityCSS: true }) ??
  element.getClientRects().length > 0;

/** Whether the browser draws it at all, however small or faint. */
export function isDrawn(element: Element | undefined): boolean {
  return !!element && (check(element) || (style(element).display === "contents" && isDrawn(parentOf(element))));
}

export function hasSize(element: Element): boolean {
  const { width, height } = boxOf(element);
  return width > 2 && height > 2;
}

export const isShown = (element: Element): boolean => isDrawn(element) && hasSize(element);

/** Whether a person could see it, after scrolling. Traps for robots fail one of these tests. */
export function isVisible(element: Element | undefined): boolean {
  if (
    !element ||
    !isShown(element) ||
    isShrunk(element) ||
    isOffPage(element) ||
    isTransparent(element) ||
    isClipped(element)
  )
    return false;
  const frame = hostOf(windowOf(element).document);
  return !closest(element, "[inert]") && (!frame || isVisible(frame));
}

/** A text box of no size still has its border and padding. */
const isShrunk = (element: Element): boolean =>
  is(element, "input:read-write,textarea") && element.clientWidth < 6 && element.clientHeight < 6;

export function isOffPage(element: Element): boolean {
  const { left, right, top, bottom } = boxOf(element);
  const { innerWidth: width, innerHeight: height } = windowOf(element);
  // No scrolling brings a fixed box into view.
  if ((left >= width || top >= height) && style(element).position === "fixed") return true;
  if (right > 0 && bottom > 0 && left < width) return false;
  const scrolled = (key: "scrollLeft" | "scrollTop") => ancestors(element).reduce((sum, layer) => sum + layer[key], 0);
  const [before, after] = style(element).direction === "rtl" ? [FAR_PX, 0] : [0, FAR_PX];
  return (
    right + scrolled("scrollLeft") <= -before ||
    left + scrolled("scrollLeft") >= width + after ||
    bottom + scrolled("scrollTop") <= 0
  );
}

export const isFaint = (element: Element): boolean => Number(style(element).opacity || 1) < FAINTEST;

/** A whole form that fades in on scrolling, or a part that is fading in now, is not hidden. */
function isTransparent(element: Element): boolean {
  const hides = (layer: Element) => isFaint(layer) && !is(layer, "form,:has(form)") && !layer.getAnimations().length;
  return andAncestors(element).some(hides);
}

function isClipped(element: Element): boolean {
  const layers = andAncestors(element);
  const isCutAway = ({ clip, clipPath }: CSSStyleDeclaration) =>
    /^rect\([01]px,? [01]px/.test(clip) || /^(inset\((50|100)%\)|circle\(0(px|%))/.test(clipPath);
  if (layers.slice(0, 3).map(style).some(isCutAway)) return true;
  // A dialog or a pop-up escapes the box that it is written in.
  const shut = layers.findIndex((layer) => !is(layer, "html,body") && hidesOverflow(layer));
  return shut >= 0 && takeWhile(layers, (layer) => style(layer).position !== "fixed").length >= shut;
}

/** Whether it has no size, and shows nothing of what is in it. */
export function hidesOverflow(element: Element): boolean {
  if (hasSize(element)) return false;
  const { overflow, display } = style(element);
  return overflow !== "visible" && display !== "contents" && display !== "inline";
}

/** The runs of text drawn in `root`, each with the element that holds it. */
export function runs(root: Element, skip?: Skip): [text: string, holder: Element][] {
  // A caption that is hidden on purpose and linked by id still counts, with all that is in it.
  const isRootDrawn = isDrawn(root);
  const found: [string, Element][] = [];
  let budget = MAX_TEXT_NODES;
  const visit = (parent: Element) => {
    for (const node of drawnChildren(parent)) {
      if (budget-- <= 0) return;
      if (isText(node)) found.push([node.nodeValue ?? "", parent]);
      if (!isElement(node) || is(node, NOT_TEXT) || skip?.(node) || (isRootDrawn && !isDrawn(node))) continue;
      if (is(node, "img,br")) found.push([` ${attr(node, "alt")} `, node]);
      // What is in something private is a value, and no caption.
      if (!is(node, "[data-linda-private]:not(label,:has(input,select,textarea))")) visit(node);
    }
  };
  visit(root);
  return found;
}

export function text(root: Node, skip?: Skip): string {
  if (!isElement(root)) return collapse(root.nodeValue);
  const isBlock = (element: Element) => element !== root && !["inline", "contents"].includes(style(element).display);
  const spaced = runs(root, skip).map(([run, holder], index, list) => {
    const last = list[index - 1]?.[1];
    return last && last !== holder && (isBlock(last) || isBlock(holder)) ? ` ${run}` : run;
  });
  return collapse(spaced.join(""));
}

/** How far the text's lightness is from its background's, from 0 to 1. */
export function contrast(element: Element): number {
  const read = (colour: string) => {
    const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
    return colour.startsWith("rgb") ? { lightness: (red + green + blue) / 765, alpha } : undefined;
  };
  const ink = read(style(element).color);
  const paper = andAncestors(element)
    .map((layer) => read(style(layer).backgroundColor))
    .find((colour) => colour && colour.alpha > 0.5);
  return ink ? Math.abs(ink.lightness - (paper?.lightness ?? 1)) * ink.alpha * Number(style(element).opacity) : 1;
}
