import type { Watch } from "../watch.js";
import { focused, is } from "./dom.js";
import { hasFocus } from "./input.js";

/** Runs `work`, then gives the visitor back their focus, and their scroll position if `keepsScroll`. */
export async function politely<T>(watch: Watch, keepsScroll: boolean, work: () => Promise<T>): Promise<T> {
  const [before, left, top, gestures] = [focused(), scrollX, scrollY, watch.gestures];
  const { typingIn } = watch;
  try {
    return await work();
  } finally {
    // Where the visitor has clicked, tabbed or scrolled in the meantime, or types elsewhere, they have moved on.
    if (watch.gestures === gestures && !(watch.typingIn === focused() && watch.typingIn !== typingIn)) {
      if (before?.isConnected && !hasFocus(before)) {
        // An input keeps its own caret while it is away from the focus.
        if (is(before, "body")) focused()?.blur();
        else before.focus({ preventScroll: true });
      }
      if (keepsScroll && (left !== scrollX || top !== scrollY)) scrollTo({ left, top, behavior: "instant" });
    }
  }
}

/** An animation leaves the page's DOM and styles as they are. */
export function highlight(element: Element, isWanted: boolean): void {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const ring = (alpha: number) => ({
    outline: `3px solid color-mix(in srgb, var(--linda-accent, #4f46e5) ${alpha * 100}%, transparent)`,
    outlineOffset: "1px",
  });
  if (isWanted) element.scrollIntoView({ block: "nearest", behavior: isCalm ? "instant" : "smooth" });
  element.animate([ring(0.5), ring(0.5), ring(isCalm ? 0.5 : 0)], isWanted ? 5_000 : 1_400);
}
