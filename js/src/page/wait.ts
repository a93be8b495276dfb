// The ways to wait for a page. Each has a cap, and none needs the tab to be in front.
import { all, is, isElement, native, type Root } from "./dom.js";

/** A tab in the background draws no frames. */
const FRAME_AT_MOST_MS = 50;
/** How long the target must be still. With the frame before it, this covers a render in a microtask, a task or a frame. */
const QUIET_MS = 20;
/** After the page has been seen to move, it gets longer to move again. */
const QUIET_AFTER_CHANGE_MS = 50;
/** A clock or a spinner never goes quiet. */
const SETTLE_AT_MOST_MS = 600;
const BUSY_AT_MOST_MS = 5_000;

/** Lets a framework that renders in a microtask catch up, without letting the visitor's next key in. */
export async function microtasks(): Promise<void> {
  for (let round = 0; round < 6; round++) await undefined;
}

/** Through a message, since timers are slowed to a second in the background. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export async function nextFrame(): Promise<void> {
  await Promise.race([new Promise(requestAnimationFrame), sleep(FRAME_AT_MOST_MS)]);
  await nextTask();
}

/** Looks once a frame until `isDone`, for at most `limitMs`. Gives whether it came to pass. */
export async function until(limitMs: number, isDone: () => unknown): Promise<boolean> {
  const deadline = performance.now() + limitMs;
  await microtasks();
  while (!isDone()) {
    if (performance.now() >= deadline) return false;
    await nextFrame();
  }
  return true;
}

/** `wait` can ask whether the roots have changed since it last asked. */
async function watching<T>(roots: Root[], wait: (hasChanged: () => boolean) => Promise<T>): Promise<T> {
  let changes = 0;
  const observer = new MutationObserver(() => changes++);
  for (const root of roots) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    // A target that is rendered anew is replaced in its parent.
    const parent = isElement(root) && native(root, "parentNode");
    if (parent) observer.observe(parent, { childList: true });
  }
  const hasChanged = () => {
    const seen = changes > 0;
    changes = 0;
    return seen;
  };
  return wait(hasChanged).finally(() => observer.disconnect());
}

export const settle = (roots: Root[]): Promise<void> =>
  watching(roots, async (hasChanged) => {
    await nextFrame();
    await sleep(QUIET_MS);
    const busy = "[aria-busy=true]";
    await until(BUSY_AT_MOST_MS, () => !roots.some((root) => is(root, busy) || all(root, busy).length));
    const deadline = performance.now() + SETTLE_AT_MOST_MS;
    while (hasChanged() && performance.now() < deadline) await sleep(QUIET_AFTER_CHANGE_MS);
  });

export const nextChange = (roots: Root[], withinMs: number): Promise<boolean> =>
  watching(roots, (hasChanged) => until(withinMs, hasChanged));
