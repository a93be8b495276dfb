// One write to a styled list: adding and removing options until exactly the wanted ones are chosen.
import { allDeep, is, rootOf, textOfValue } from "../dom.js";
import { commit, key, press } from "../input.js";
import { fold, match } from "../rules.js";
import { runs } from "../sight.js";
import { nextFrame, until } from "../wait.js";
import { type Choice, itemsOf, type Job } from "../widget.js";
import { isSelected, type List, type Row } from "./list.js";
import { choicesOf, choose } from "./select.js";
import { frameOf, piecesOf, REDRAW_MS, removerOf } from "./shown.js";
import { popChips } from "./tags.js";

const named = (label: string): Choice => ({ value: label, label });
const without = (choices: Choice[], others: Choice[]) =>
  choices.filter(({ label }) => !others.some((other) => fold(other.label) === fold(label)));

export class Picking {
  readonly chosen: Choice[] = [];
  /** Whether the widget answered each press. Text left in its box proves nothing. */
  isConfirmed = true;
  /** Whether the open list said that it takes several. */
  isMultiple = false;
  /** Whether any list has ever answered. If none does, this is a text box. */
  #hasList = false;
  #takesSeveral = false;
  /** Chips that Backspace took on its way to an earlier one. */
  #popped: Choice[] = [];

  constructor(
    private job: Job,
    private list: List,
    private display: () => string,
  ) {}

  async run(): Promise<void> {
    const { facts, items = [] } = this.job;
    await this.#open();
    this.isMultiple = this.list.isMultiple;
    this.#takesSeveral = this.isMultiple || facts.kind === "multiselect" || items.length > 1;
    const held = itemsOf(facts.value).map(named);
    for (const item of items) {
      const { option, isExact } = match(held, item);
      this.chosen.push(option && isExact ? option : await this.#add(item, held));
    }
    if (this.#takesSeveral || !items.length) await this.#removeAll(without(held, this.chosen), this.chosen);
  }

  /** After a refusal. A list of several takes all of a write or none, and typing in a box may have dropped its choice. */
  async takeBack(oldText: string): Promise<void> {
    const held = itemsOf(this.job.facts.value).map(named);
    if (this.#takesSeveral) return this.#removeAll(without(this.chosen, held), held);
    if (!oldText || !held[0] || textOfValue(this.list.searchBox) === oldText) return;
    const row = await this.list.find(held[0].label);
    if (row.label === held[0].label && !isSelected(row)) await this.#press(row);
  }

  async #removeAll(extras: Choice[], kept: Choice[]): Promise<void> {
    for (const extra of extras) await this.#remove(extra);
    for (const { label } of without(kept, without(kept, this.#popped))) await this.#add(label, []);
  }

  async #open(): Promise<void> {
    await this.list.open(frameOf(this.job.widget));
    this.#hasList ||= !!this.list.element;
  }

  async #reopen(): Promise<void> {
    await this.list.search("");
    await this.#open();
  }

  async #add(item: string, held: Choice[]): Promise<Choice> {
    if (this.chosen.length) await this.#reopen();
    let row: Row;
    try {
      row = await this.#find(item);
    } catch (refusal) {
      return (await this.#viaNativeSelect(item)) ?? (await this.#asFreeText(item)) ?? Promise.reject(refusal);
    }
    // In a list of several, a press on a chosen row would take it out.
    if (!(this.#takesSeveral && held.some(({ label }) => label === row.label))) await this.#press(row);
    // A row such as `Create "rust"` leaves the text itself.
    const shown = this.display().split("\n");
    return shown.includes(item) &&
      !shown.includes(row.label) &&
      row.label.includes(item) &&
      !textOfValue(this.list.searchBox)
      ? named(item)
      : row;
  }

  /** A list may shut by itself a moment after an earlier write or press, and is then opened once more. */
  async #find(item: string): Promise<Row> {
    try {
      return await this.list.find(item);
    } catch (refusal) {
      if (!this.#hasList || this.list.rows.length || is(this.job.widget.anchor, "input")) throw refusal;
      await this.#reopen();
      return this.list.find(item);
    }
  }

  async #press(row: Row): Promise<void> {
    const state = () => `${isSelected(row)} ${this.display()}`;
    const before = state();
    // A real press lands on the innermost element, and a row's handler may sit on any layer around that.
    const [, holder] = runs(row.element).find(([run]) => run.trim()) ?? [];
    await press(holder && rootOf(holder) === rootOf(row.element) ? holder : row.element);
    const isShut = () => !this.list.element || is(this.job.widget.anchor, "[aria-expanded=false]");
    this.isConfirmed &&= await until(REDRAW_MS, () => isShut() || !row.element.isConnected || state() !== before);
    await nextFrame();
  }

  /** The hidden `<select>` knows each option's value, and may work where the list does not. */
  async #viaNativeSelect(item: string): Promise<Choice | undefined> {
    const select = this.job.widget.backing as HTMLSelectElement;
    const option = is(select, "select") && !this.#takesSeveral ? match(choicesOf(select), item).option : undefined;
    if (!option) return undefined;
    const row = option.label === item ? undefined : await this.list.find(option.label).catch(() => undefined);
    await (row ? this.#press(row) : choose(select, [option.value]));
    return option;
  }

  /** A new tag, or the text itself where the form sends the box and no list has ever answered. */
  async #asFreeText(item: string): Promise<Choice | undefined> {
    const { widget, facts } = this.job;
    const box = this.list.searchBox;
    if (!box) return undefined;
    this.#hasList ||= !!this.list.element || is(widget.anchor, "[aria-expanded=true]");
    const chips = () => piecesOf(widget, facts).length;
    const before = chips();
    await this.list.search(item);
    if (this.#takesSeveral && !this.list.rows.length) {
      await key(box, "Enter");
      return (await until(REDRAW_MS, () => chips() > before)) ? named(item) : undefined;
    }
    if (this.#hasList || widget.backing || !is(box, "[name]")) return undefined;
    await commit(box);
    await nextFrame();
    return textOfValue(box) === item ? named(item) : undefined;
  }

  async #remove({ label }: Choice): Promise<void> {
    const { widget, facts } = this.job;
    if (this.#popped.some((gone) => gone.label === label)) return;
    await this.list.search("");
    const [frame, before] = [frameOf(widget), this.display()];
    const [, chip] = piecesOf(widget, facts).find(([piece]) => piece === label) ?? [];
    const button = this.#takesSeveral
      ? chip && removerOf(chip, frame)
      : allDeep(frame, "[aria-label*=clear i],[title*=clear i],[class*=clear i]").at(-1);
    if (button) await press(button);
    else if (this.#takesSeveral) {
      await this.#reopen();
      // A list may leave out what is chosen already.
      const row = await this.list.find(label).catch(() => undefined);
      await (row ? this.#press(row) : this.#popTo(label));
    } else await key(widget.anchor, "Backspace");
    await until(REDRAW_MS, () => this.display() !== before);
  }

  async #popTo(label: string): Promise<void> {
    await this.list.search("");
    const chips = () => this.display().split("\n");
    this.#popped.push(...(await popChips(this.list.searchBox ?? this.job.widget.anchor, chips, label)).map(named));
  }
}
