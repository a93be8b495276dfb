// One write to a styled list: adding and removing options until exactly the wanted ones are chosen.
import { allDeep, is, rootOf, textOfValue } from "../dom.js";
import { commit, key, press } from "../input.js";
import { fold, match } from "../rules.js";
import { runs } from "../sight.js";
import { nextFrame, until } from "../wait.js";
import { type Choice, itemsOf, type Job } from "../widget.js";
import { isSelected, type List, type Row } from "./list.js";
import { choicesOf, choose } from "./select.js";
import { frameOf, piecesOf, removerOf } from "./shown.js";

export const REDRAW_MS = 400;

const named = (label: string): Choice => ({ value: label, label });

export class Picking {
  readonly chosen: Choice[] = [];
  /** Whether the widget answered each press. Text left in its box proves nothing. */
  isConfirmed = true;
  /** Whether the open list said that it takes several. */
  isMultiple = false;
  /** Whether any list has ever answered. If none does, this is a text box. */
  #hasList = false;
  #takesSeveral = false;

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
    for (const extra of this.#takesSeveral || !items.length ? held : []) {
      if (!this.chosen.some(({ label }) => fold(label) === fold(extra.label))) await this.#remove(extra);
    }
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
      row = await this.list.find(item);
    } catch (refusal) {
      return (await this.#viaNativeSelect(item)) ?? (await this.#asFreeText(item)) ?? Promise.reject(refusal);
    }
    // In a list of several, a press on a chosen row would take it out.
    if (!(this.#takesSeveral && held.some(({ label }) => label === row.label))) await this.#press(row);
    return row;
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
    const [frame, before] = [frameOf(widget), this.display()];
    const [, chip] = piecesOf(widget, facts).find(([piece]) => piece === label) ?? [];
    const button = this.#takesSeveral
      ? chip && removerOf(chip, frame)
      : allDeep(frame, "[aria-label*=clear i],[title*=clear i],[class*=clear i]").at(-1);
    if (button) await press(button);
    else if (this.#takesSeveral) {
      await this.#reopen();
      await this.#press(await this.list.find(label));
    } else {
      await this.list.search("");
      await key(widget.anchor, "Backspace");
    }
    await until(REDRAW_MS, () => this.display() !== before);
  }
}
