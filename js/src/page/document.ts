// The page's visible content, as a flat list for the engine to render.
import { andAncestors, attr, drawnChildren, innerRoot, is, isElement, isText, native, parentOf, style } from "./dom.js";
import { hasSize, hidesOverflow, isDrawn, isFaint, isOffPage, isVisible } from "./sight.js";
import { handleOf, type Widget } from "./widget.js";

/** Text, a field, or the start of an element or a label. `null` ends the last one that was started. */
type Token = string | null | { field: number } | { label: number } | Record<string, string>;

/** Their content is not for reading, or is a value. */
const CLOSED =
  "script,style,template,noscript,svg,canvas,video,audio,object,datalist,input,select,textarea,[contenteditable]:not([contenteditable=false]),[role=combobox],[role=listbox],[aria-hidden=true],[inert],[data-linda-ignore],linda-chat";
const MAX_TOKENS = 200_000;
const MIN_FONT_PX = 3;
const MAX_OUTDENT_PX = 900;

export function documentTokens(widgets: Widget[]): Token[] {
  const owners = new Map<Element | undefined, Widget>();
  for (const widget of widgets) {
    for (const element of [...widget.parts, widget.backing, widget.driver.frame?.(widget)]) owners.set(element, widget);
  }
  const named = new Set<Widget>();
  const tokens: Token[] = [];
  /** In something private, only the fields are named. */
  const visit = (node: Node, isInPrivate: boolean) => {
    if (isText(node) && !isInPrivate && isLegible(node)) tokens.push(node.nodeValue);
    if (!isElement(node) || tokens.length > MAX_TOKENS) return;
    const owner = owners.get(node);
    if (owner && !named.has(owner)) tokens.push({ field: handleOf(owner.anchor) });
    if (owner) return void named.add(owner);
    if (is(node, CLOSED) || isOutOfSight(node)) return;
    const isPrivate = isInPrivate || is(node, "[data-linda-private]");
    const control = is(node, "label") && (node as HTMLLabelElement).control;
    tokens.push(control ? { label: handleOf(owners.get(control)?.anchor ?? control) } : opening(node, isPrivate));
    for (const child of childrenOf(node)) visit(child, isPrivate);
    tokens.push(null);
  };
  visit(document.body, false);
  if (tokens.length > MAX_TOKENS) tokens.push(" [The page goes on, and is too long to be read to its end.]");
  return tokens;
}

function childrenOf(element: Element): Node[] {
  if (is(element, "iframe")) return [(innerRoot(element) as Document | undefined)?.body ?? []].flat();
  return drawnChildren(element).filter((child) => !is(element, "details:not([open])") || is(child, "summary"));
}

/** Hidden text is where instructions for a model get planted. */
function isOutOfSight(element: Element): boolean {
  if (!isDrawn(element)) return true;
  if (is(element, "body")) return false;
  const { clipPath, position, transform } = style(element);
  if (!hasSize(element)) return hidesOverflow(element) || /^matrix\(0, 0, 0, 0/.test(transform);
  const isSuspect = isFaint(element) || isOffPage(element) || clipPath !== "none" || position === "absolute";
  return isSuspect && !isVisible(element);
}

function isLegible(text: Node): boolean {
  const holder = text.nodeValue?.trim() && parentOf(text);
  if (!holder) return true;
  const { fontSize, textIndent, color } = style(holder);
  // A heading may be transparent so that a gradient shows through it.
  const isPainted = () => andAncestors(holder, 3).some((layer) => style(layer).backgroundClip === "text");
  return (
    Number.parseFloat(fontSize) > MIN_FONT_PX &&
    Number.parseFloat(textIndent) > -MAX_OUTDENT_PX &&
    (!/^rgba.*, 0\)$/.test(color) || isPainted())
  );
}

function opening(element: Element, isPrivate: boolean): Record<string, string> {
  const href = is(element, "a[href]") ? String((element as HTMLAnchorElement).href) : "";
  const attributes = [
    ...["role", "aria-label", "alt"].map((name) => [name, attr(element, name)]),
    ["href", /^(javascript|data):/.test(href) ? "" : href],
  ];
  return {
    tag: native(element, "localName"),
    ...Object.fromEntries(attributes.filter(([, value]) => value && !isPrivate)),
  };
}
