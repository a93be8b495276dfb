import type { Watch } from "../watch.js";

interface Level {
  submits: boolean;
  navigation: boolean;
}

interface NavigateEvent extends Event {
  userInitiated: boolean;
  destination: { url: string; sameDocument: boolean };
}

const OFF: Level = { submits: false, navigation: false };
/** A page may validate for a moment between the visitor's press and its submit. */
const VISITOR_MS = 1_000;
/** A longer timer is not an answer to what Linda did. */
const LONGEST_DEBOUNCE_MS = 3_000;
const MAX_TIMER_CHAIN = 2;
const KEPT = 20;

/** Stops the submits and navigations that Linda's own writes and presses set off, and can let them happen later. */
export class Guard {
  submitCount = 0;
  #level = OFF;
  #since = 0;
  #chain = 0;
  #holds = 0;
  #isReleased = true;
  #restore: (() => void)[] = [];
  #windows = new Set<WeakRef<Window & typeof globalThis>>();
  #covered = new WeakSet<object>();
  #fresh: { id: number; url?: string }[] = [];
  #replays = new Map<number, () => void>();
  #lastId = 0;

  constructor(
    private watch: Watch,
    private onStopped: () => void,
    private signal: AbortSignal,
  ) {
    this.cover(document);
    signal.addEventListener("abort", () => this.set(OFF));
    const onNavigate = (event: Event) => {
      const { userInitiated, destination } = event as NavigateEvent;
      if (
        !this.#level.navigation ||
        this.#isVisitors() ||
        userInitiated ||
        destination.sameDocument ||
        !event.cancelable
      )
        return;
      event.preventDefault();
      this.#stop(() => location.assign(destination.url), destination.url);
    };
    (window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", onNavigate, { signal });
  }

  /** `submit` does not leave a shadow root or a frame, so each needs its own listener. */
  cover(root: Node): void {
    if (this.#covered.has(root)) return;
    this.#covered.add(root);
    const view = (root as Document).defaultView;
    if (view) this.#windows.add(new WeakRef(view));
    const onSubmit = (event: Event) => {
      const { target, submitter } = event as SubmitEvent;
      if (!this.#stopsSubmit()) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      this.#stop(() =>
        HTMLFormElement.prototype.requestSubmit.call(target, submitter?.isConnected ? submitter : undefined),
      );
    };
    (view ?? root).addEventListener("submit", onSubmit, { capture: true, signal: this.signal });
  }

  set(level: Level, since = performance.now()): void {
    this.#isReleased = !level.submits;
    if (this.#holds && this.#isReleased && !this.signal.aborted) return;
    const wasOn = this.#level.submits;
    this.#level = this.signal.aborted ? OFF : level;
    if (wasOn === this.#level.submits) return;
    this.watch.writers += wasOn ? -1 : 1;
    this.#since = since;
    if (wasOn) for (const restore of this.#restore.splice(0)) restore();
    else this.#wrap();
  }

  /** Keeps the guard from going off until the returned function is called. */
  hold(): () => void {
    this.#holds += 1;
    return () => {
      if (--this.#holds === 0 && this.#isReleased) this.set(OFF);
    };
  }

  takeStopped(): { id: number; url?: string }[] {
    return this.#fresh.splice(0);
  }

  resume(id: number): void {
    const level = this.#level;
    this.set(OFF);
    try {
      this.#replays.get(id)?.();
    } finally {
      this.#replays.delete(id);
      this.set(level);
    }
  }

  #isVisitors(): boolean {
    const { lastGesture } = this.watch;
    return lastGesture > this.#since && performance.now() - lastGesture < VISITOR_MS;
  }

  #stopsSubmit(): boolean {
    const stops = this.#level.submits && !this.#isVisitors();
    if (!stops) this.submitCount += 1;
    return stops;
  }

  #stop(replay: () => void, url?: string): void {
    const id = ++this.#lastId;
    this.#replays.set(id, replay);
    this.#replays.delete(id - KEPT);
    this.#fresh.push({ id, url });
    this.onStopped();
  }

  /** For as long as the guard is on: `form.submit()` sends no event, and a debounced submit comes after the write. */
  #wrap(): void {
    const guard = this;
    for (const reference of this.#windows) {
      const prototype = reference.deref()?.HTMLFormElement?.prototype;
      if (!prototype) {
        this.#windows.delete(reference);
        continue;
      }
      this.#replace(
        prototype,
        "submit",
        (submit) =>
          function (this: HTMLFormElement) {
            if (guard.#stopsSubmit()) guard.#stop(() => submit.call(this));
            else submit.call(this);
          },
      );
    }
    this.#replace(
      window,
      "setTimeout",
      (setTimer) =>
        ((handler: TimerHandler, ms = 0, ...args: unknown[]) => {
          const isAnswer =
            typeof handler === "function" &&
            this.#level.submits &&
            ms <= LONGEST_DEBOUNCE_MS &&
            this.#chain < MAX_TIMER_CHAIN;
          return Reflect.apply(setTimer, window, [
            isAnswer ? this.#guarded(handler as () => unknown) : handler,
            ms,
            ...args,
          ]);
        }) as typeof setTimer,
    );
  }

  /** Runs a timer's callback under the guard that was on when the timer was set. */
  #guarded(callback: (...args: unknown[]) => unknown): (...args: unknown[]) => unknown {
    const [level, since, chain] = [this.#level, this.#since, this.#chain + 1];
    return (...args) => {
      if (this.#level.submits || this.watch.lastGesture > since) return callback(...args);
      this.#chain = chain;
      this.set(level, since);
      try {
        return callback(...args);
      } finally {
        this.#chain = 0;
        this.set(OFF);
      }
    };
  }

  #replace<Owner, Key extends keyof Owner>(owner: Owner, key: Key, wrap: (original: Owner[Key]) => Owner[Key]): void {
    const original = owner[key];
    const wrapped = wrap(original);
    // A page may have frozen it, and somebody else may wrap it in the meantime.
    Reflect.set(owner as object, key, wrapped);
    this.#restore.push(() => owner[key] === wrapped && Reflect.set(owner as object, key, original));
  }
}
