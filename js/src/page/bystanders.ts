// Controls that hold text and are no fields. What they hold may be a secret that the page echoes.
import { all, closest, innerRoot, is, type Root, rootOf, textOfValue } from "./dom.js";
import { nextTask } from "./wait.js";

const HOLDERS = "input:not([type=checkbox],[type=radio],[type=submit],[type=button],[type=file]),textarea";
const MARKED = "[type=password],[autocomplete]:not([autocomplete=off]),[data-linda-private],[data-linda-private] *";
const MAX_BYSTANDERS = 500;
const ELEMENTS_IN_TASK = 5_000;

/**
 * Walking the whole page for its shadow roots and frames at each scan would cost more than the scan. So that is done
 * once, and later ones become known when something is entered there.
 */
export function followBystanders(signal: AbortSignal) {
  const inner = new Set<Root>();
  const note = (event: Event) => inner.add(rootOf(event.composedPath()[0] as Node));
  document.addEventListener("input", note, { capture: true, signal });
  return {
    async survey(): Promise<void> {
      let count = 0;
      for (const root of inner.add(document)) {
        const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
        for (let element = walker.nextNode(); element; element = walker.nextNode()) {
          inner.add(innerRoot(element as Element) ?? root);
          if (++count % ELEMENTS_IN_TASK === 0) await nextTask();
        }
      }
    },

    /** `roots` are those inside the target. */
    find(roots: Root[], fields: Set<Element>): Element[] {
      for (const root of inner) if (!root.isConnected || (root as Document).defaultView === null) inner.delete(root);
      const holdsText = (element: Element) =>
        !fields.has(element) &&
        textOfValue(element) &&
        !closest(element, "linda-chat") &&
        (!is(element, "[type=hidden]") || closest(element, "[data-linda-private]"));
      const holders = [...new Set([document, ...roots, ...inner])]
        .flatMap((root) => all(root, HOLDERS))
        .filter(holdsText);
      return [...new Set([...holders.filter((element) => is(element, MARKED)), ...holders])].slice(0, MAX_BYSTANDERS);
    },
  };
}
