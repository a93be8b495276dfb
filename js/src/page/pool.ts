import { holds, takeWhile } from "./dom.js";

/** The controls that no widget has taken yet, in page order. */
export class Pool {
  #rest: Set<Element>;

  constructor(
    controls: Element[],
    readonly isWholePage: boolean,
  ) {
    this.#rest = new Set(controls);
  }

  next(): Element | undefined {
    const [first] = this.#rest;
    if (first) this.#rest.delete(first);
    return first;
  }

  /** The next ones, for as long as they pass the test. */
  upcoming(test: (element: Element) => unknown): Element[] {
    return takeWhile(this.#rest, test);
  }

  inside(container: Element): Element[] {
    return this.upcoming((element) => holds(container, element));
  }

  /** Wherever they are. */
  where(test: (element: Element) => unknown): Element[] {
    return [...this.#rest].filter(test);
  }

  take(elements: Element[]): Element[] {
    for (const element of elements) this.#rest.delete(element);
    return elements;
  }
}
