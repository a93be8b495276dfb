// Closing what a write opened.
import { all, closest, focused, is, isIgnored } from "../dom.js";
import { blur, hasFocus, key, press } from "../input.js";
import { isVisible } from "../sight.js";
import { nextFrame, until } from "../wait.js";

/** Long enough for a closing animation. */
const CLOSE_MS = 450;
const REACT_MS = 80;
const STILL_FRAMES = 6;
const MAX_GLIDE_ROUNDS = 6;

/**
 * Tries the gentlest way first. Escape and a press outside go out only while it is open, or a dialog around the form
 * would take them for itself.
 */
export async function closePopup(owner: Element, isOpen: () => boolean): Promise<void> {
  // Where the widget says that it is shut, what is left to see is its animation.
  const statesIt = is(owner, "[aria-expanded]");
  const isClosed = () => !isOpen() || (statesIt && !is(owner, "[aria-expanded=true]"));
  // A modal list hides the rest of the page from screen readers.
  const isModal = () => !!closest(owner, "[aria-hidden=true]");
  const holder = focused();
  blur(holder && !is(holder, "body") && !isIgnored(holder) ? holder : owner);
  if (!(await until(statesIt ? REACT_MS : CLOSE_MS, isClosed)) && !isModal()) {
    // Inside the form, so that a dialog around it does not count it as outside.
    await press(closest(owner, "form") ?? closest(owner, "dialog,[role=dialog],body") ?? owner);
  }
  if (!(await until(REACT_MS, isClosed)))
    await key((isModal() && all(owner.ownerDocument, "[role=listbox]").findLast(isVisible)) || owner, "Escape");
  await until(CLOSE_MS, () => !isOpen());
  // A list hands the focus back to its button once it has gone.
  await nextFrame();
  if (hasFocus(owner)) blur(owner);
}

/** A pop-up may stay hidden while its control is out of sight. The page's position is put back after the write. */
export async function reveal(owner: Element, isShown: () => unknown): Promise<void> {
  if (!is(owner, "[aria-expanded=true]") || (await until(CLOSE_MS, isShown))) return;
  owner.scrollIntoView({ block: "nearest", behavior: "instant" });
  await until(CLOSE_MS, isShown);
}

/** A list that glides the page to show itself goes on for a while, and would undo putting the position back. */
export async function glideToEnd(from: number): Promise<void> {
  let top = from;
  for (let round = 0; round < MAX_GLIDE_ROUNDS && top !== scrollY; round++) {
    top = scrollY;
    for (let frame = 0; frame < STILL_FRAMES; frame++) await nextFrame();
  }
}
