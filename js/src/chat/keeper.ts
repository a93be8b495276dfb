type Kept = [source: unknown, element: HTMLElement];

/** Keeps an element for as long as what it was made from stays the same, and it is asked for in each render. */
export class Keeper {
  #old = new Map<string, Kept>();
  #new = new Map<string, Kept>();

  get(key: string, source: unknown, make: () => HTMLElement): HTMLElement {
    const kept = this.#old.get(key);
    const element = kept && kept[0] === source ? kept[1] : make();
    this.#new.set(key, [source, element]);
    return element;
  }

  endRender(): void {
    this.#old = this.#new;
    this.#new = new Map();
  }
}
