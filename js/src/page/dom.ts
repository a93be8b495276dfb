// The DOM as the visitor sees it: through shadow roots, slots and same-origin frames. Nodes are never tested with
// `instanceof`, which is false across frames. A form's controls shadow its properties, so those of an element that may
// be a form are read through `native`.

export type Root = Document | ShadowRoot | Element;

export const CONTROLS = "input:not([type=hidden]),select,textarea";

const { getAttribute, matches, closest: closestInTree, getBoundingClientRect } = Element.prototype;

export const native = <N extends Node, Key extends keyof N>(node: N, key: Key): N[Key] =>
  Reflect.get(Object.getPrototypeOf(node), key, node);
export const boxOf = (element: Element): DOMRect => getBoundingClientRect.call(element);
export const isElement = (node: Node | null | undefined): node is Element =>
  !!node && native(node, "nodeType") === Node.ELEMENT_NODE;
export const isText = (node: Node): boolean => node.nodeType === Node.TEXT_NODE;
export const is = (node: Node | null | undefined, selector: string): boolean =>
  isElement(node) && matches.call(node, selector);
export const attr = (element: Element | undefined, name: string): string =>
  (element && getAttribute.call(element, name)) || "";
export const all = <E extends Element = HTMLElement>(root: Root | undefined, selector: string): E[] =>
  root ? ([...native(root, "querySelectorAll").call(root, selector)] as E[]) : [];
export const windowOf = (node: Node) =>
  (native(node, "ownerDocument")?.defaultView ?? window) as Window & typeof globalThis;
export const style = (element: Element): CSSStyleDeclaration => getComputedStyle(element);
export const rootOf = (node: Node) => Node.prototype.getRootNode.call(node) as Document | ShadowRoot;
export const textOfValue = (element: Element | undefined): string =>
  String((element as HTMLInputElement | undefined)?.value ?? "");
export const labelsOf = (element: Element): HTMLLabelElement[] => [...((element as HTMLInputElement).labels ?? [])];

/** The words of its classes, such as `date picker` for `datePicker` or `date-picker`. */
export const classWords = (element: Element): string =>
  attr(element, "class")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z]+/gi, " ")
    .toLowerCase();

/** The shadow host or the frame that holds this node's tree. */
export function hostOf(node: Node): Element | undefined {
  const root: Node = rootOf(node);
  if (root.nodeType === Node.DOCUMENT_FRAGMENT_NODE) return (root as ShadowRoot).host;
  return root === document ? undefined : ((root as Document).defaultView?.frameElement ?? undefined);
}

/** The shadow root, or the document of a same-origin frame. */
export const innerRoot = (element: Element): Document | ShadowRoot | undefined =>
  native(element, "shadowRoot") ??
  (element.localName === "iframe" ? ((element as HTMLIFrameElement).contentDocument ?? undefined) : undefined);

/** The element that the node is drawn in. */
export const parentOf = (node: Node): Element | undefined =>
  native(node as Element, "assignedSlot") ?? native(node, "parentElement") ?? hostOf(node);

/** From the parent outwards. Slots draw nothing, and do not count. */
export function ancestors(node: Node, limit = Number.POSITIVE_INFINITY): Element[] {
  const found: Element[] = [];
  for (let next = parentOf(node); next && found.length < limit; next = parentOf(next)) {
    if (next.localName !== "slot") found.push(next);
  }
  return found;
}

export const andAncestors = (element: Element, limit?: number): Element[] => [element, ...ancestors(element, limit)];

export function holds(outer: Element, inner: Node | undefined): boolean {
  for (let next = inner; next; next = parentOf(next)) if (next === outer) return true;
  return false;
}

export function closest(element: Element | undefined, selector: string): Element | undefined {
  return element && (closestInTree.call(element, selector) ?? closest(hostOf(element), selector));
}

export const isIgnored = (element: Element): boolean => !!closest(element, "[data-linda-ignore],linda-chat");

export function takeWhile<T>(items: Iterable<T>, test: (item: T) => unknown): T[] {
  const taken: T[] = [];
  for (const item of items) {
    if (!test(item)) break;
    taken.push(item);
  }
  return taken;
}

/** Every match in page order, inside open shadow roots and same-origin frames too. Those are added to `roots`. */
export function allDeep(root: Root, selector: string, roots: Root[] = [], found: HTMLElement[] = []): HTMLElement[] {
  const enter = (element: Element) => {
    const inner = innerRoot(element);
    if (!inner || isIgnored(element)) return;
    roots.push(inner);
    allDeep(inner, selector, roots, found);
  };
  if (isElement(root)) enter(root);
  const matched = all(root, selector);
  let next = 0;
  // No selector finds a shadow host, so each element is asked.
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  for (let element = walker.nextNode(); element; element = walker.nextNode()) {
    if (element === matched[next]) found.push(matched[next++] as HTMLElement);
    enter(element as Element);
  }
  return found;
}

/** The nodes that are drawn inside this one. */
export function drawnChildren(element: Element): Node[] {
  const assigned = element.localName === "slot" ? (element as HTMLSlotElement).assignedNodes() : [];
  return assigned.length
    ? assigned
    : [...native<Node, "childNodes">(native(element, "shadowRoot") ?? element, "childNodes")];
}

/** The elements whose ids an attribute such as `aria-labelledby` lists. */
export const linked = (element: Element, attribute: string): Element[] =>
  attr(element, attribute)
    .split(/\s+/)
    .flatMap((id) => (id && rootOf(element).getElementById?.(id)) || []);

/** The element with the focus, inside shadow roots and frames too. */
export function focused(): HTMLElement | undefined {
  let element = document.activeElement;
  for (let inner = element; inner; inner = innerRoot(inner)?.activeElement ?? null) element = inner;
  return (element as HTMLElement | null) ?? undefined;
}
