// The list that a combobox opens: finding it, reading its rows, and searching and scrolling it for one.
import {
  all,
  ancestors,
  attr,
  closest,
  drawnChildren,
  focused,
  holds,
  is,
  isElement,
  linked,
  parentOf,
  rootOf,
  style,
  takeWhile,
  textOfValue,
} from "../dom.js";
import { fire, focus, key, press, setText } from "../input.js";
import { match, regionNames } from "../rules.js";
import { isDrawn, isShown, runs, text } from "../sight.js";
import { nextFrame, until } from "../wait.js";
import { type Choice, isOff, Refusal } from "../widget.js";
import { reveal } from "./popup.js";
import { chipList } from "./shown.js";

export const INLINE_LIST = "[role=listbox]:not([aria-haspopup])";
const LISTS = "[role=listbox],[role=menu],[role=tree]";
const ROLELESS_LISTS = "[class*=select i]:is([class*=menu i],[class*=dropdown i]):has([class*=option i])";
const ROWS = "[role=option],[role=menuitem],[role=menuitemradio],[role=menuitemcheckbox],[role=treeitem]";
const SEARCH_BOXES =
  "input:not([readonly],[aria-readonly=true],[type=hidden],[type=checkbox],[type=radio],[aria-hidden=true],[inputmode=none]),textarea";
const AT_ONCE_MS = 50;
const OPEN_MS = 300;
/** For rows that come from a server. */
const LOAD_MS = 3_000;
/** For a list that has answered a search at once, and so filters in the page. */
const FILTER_MS = 400;
const DRAW_MS = 150;
const MAX_SCROLLS = 400;
const FIRST_PAGES = 8;

export interface Row extends Choice {
  element: Element;
}

export const isSelected = ({ element }: Row): boolean => is(element, "[aria-selected=true],[aria-checked=true]");

/** The innermost rows that are drawn in the element, through slots and shadow roots. */
function rowsIn(element: Element): Element[] {
  const inner = drawnChildren(element).filter(isElement).flatMap(rowsIn);
  return inner.length || !is(element, ROWS) ? inner : [element];
}

const keyOf = ({ value, label }: Choice) => `${value}\n${label}`;
const keysOf = (rows: Row[]) => rows.map(keyOf).join("\n");

export class List {
  /** Lists and boxes that were on show before, and so are somebody else's. */
  #others: Element[];

  /** Some widgets drop their choice when the box that shows it is emptied. */
  #showsChoiceInBox: boolean;

  constructor(private owner: Element) {
    this.#showsChoiceInBox = is(owner, "input") && !!textOfValue(owner);
    this.#others = [owner.ownerDocument, rootOf(owner)].flatMap((root) =>
      all(root, `${LISTS},${ROLELESS_LISTS},${SEARCH_BOXES}`).filter(isShown),
    );
  }

  /** The element that holds the rows. A virtual list's `listbox` may be an unseen stand-in beside them. */
  get element(): Element | undefined {
    const { owner } = this;
    if (is(owner, INLINE_LIST)) return owner;
    const speakers = [owner, all(owner, "input")[0], closest(parentOf(owner), "[role=combobox]")].filter(
      (speaker) => !!speaker,
    );
    const seen = (list: Element) =>
      isShown(list) || rowsIn(list).some(isShown)
        ? list
        : ancestors(list, 1).find((layer) => isDrawn(list) && rowsIn(list).length && isShown(layer));
    const controlled = speakers.flatMap((speaker) => [
      ...linked(speaker, "aria-controls"),
      ...linked(speaker, "aria-owns"),
    ]);
    const appeared = (lists: string) =>
      [...all(owner.ownerDocument, lists), ...all(rootOf(owner), lists)].findLast(
        (list) => isShown(list) && !this.#others.includes(list) && list !== chipList(owner),
      );
    return (
      controlled.map(seen).find(Boolean) ??
      appeared(LISTS) ??
      (is(owner, "div:not([role])") ? appeared(ROLELESS_LISTS) : undefined)
    );
  }

  get isMultiple(): boolean {
    return is(this.element, "[aria-multiselectable=true],:has([aria-multiselectable=true])");
  }

  get rows(): Row[] {
    const list = this.element;
    if (!list) return [];
    const marked = rowsIn(list);
    let elements = marked.filter(isShown);
    if (!elements.length && (marked.length || is(list, `:has(li),${ROLELESS_LISTS}`))) {
      const rowOf = (holder: Element) =>
        [closest(holder, "li,[aria-selected],[title]")].find((row) => holds(list, row)) ?? holder;
      elements = [
        ...new Set(
          runs(list)
            .filter(([run]) => run.trim())
            .map(([, holder]) => rowOf(holder)),
        ),
      ];
    }
    const read = (element: Element) => {
      const label = text(element) || attr(element, "aria-label");
      return {
        element,
        label,
        value: attr(element, "data-value") || attr(element, "value") || label,
        disabled: isOff(element),
      };
    };
    return elements.map(read).filter(({ label }) => label);
  }

  /** Where to type: the control itself, or a box in its pop-up. */
  get searchBox(): Element | undefined {
    const { owner, element: list } = this;
    const holder = focused();
    const around = list ? takeWhile([list, ...ancestors(list, 2)], (layer) => !is(layer, "form,body")) : [];
    const boxes = [
      owner,
      ...all(owner, SEARCH_BOXES),
      list && is(holder, "[role=combobox],[role=searchbox],[type=search]") ? holder : undefined,
      ...around.flatMap((layer) => all(layer, SEARCH_BOXES)),
    ];
    const isOwn = (box: Element) => holds(owner, box) || !this.#others.includes(box);
    return boxes.find((box) => box && is(box, SEARCH_BOXES) && isDrawn(box) && isOwn(box));
  }

  get #isLoading(): boolean {
    const areas = [this.element && parentOf(this.element), ancestors(this.owner, 2)[1]].filter(
      (area) => !is(area, "body,form"),
    );
    // Some widgets keep the place for their spinner at all times.
    const isAtWork = (sign: Element) =>
      isShown(sign) && (is(sign, "[aria-busy=true]") || text(sign) || sign.getAnimations({ subtree: true }).length);
    return (
      is(this.owner, "[aria-busy=true]") ||
      areas.some((area) => all(area, "[aria-busy=true],[role=progressbar],[class*=loading i]").some(isAtWork))
    );
  }

  /** Presses the control, and failing that its frame, and failing that the key that opens lists. */
  async open(frame: Element): Promise<void> {
    const { owner } = this;
    if (is(owner, INLINE_LIST)) return;
    const isExpanded = () => this.element || is(owner, "[aria-expanded=true]");
    // A list that is still fading out is not open.
    if (is(owner, "[aria-expanded=false]")) await until(OPEN_MS, () => !this.element);
    if (!isExpanded()) await press(owner);
    const types = !!this.searchBox;
    if (!(await until(types ? AT_ONCE_MS : OPEN_MS, isExpanded)) && frame !== owner) await press(frame);
    if (!(await until(AT_ONCE_MS, isExpanded))) {
      focus(owner);
      await key(owner, "ArrowDown");
    }
    const { bottom, top } = owner.getBoundingClientRect();
    if (bottom < 0 || top > innerHeight) await reveal(owner, () => this.element);
    await until(
      !this.searchBox && isExpanded() ? LOAD_MS : OPEN_MS,
      () => this.rows.length || (types && !isExpanded()),
    );
    await until(LOAD_MS, () => !this.#isLoading);
    // A list that has only just opened may still move, and may ignore a press.
    await nextFrame();
  }

  async search(query: string): Promise<void> {
    const box = this.searchBox;
    if (!box || textOfValue(box) === query) return;
    focus(box);
    setText(box, query);
    // Older widgets search when a key comes up.
    await key(box, "Unidentified");
    await nextFrame();
  }

  /** The row that `wanted` means: among those on show, then by searching, then by scrolling through all of them. */
  async find(wanted: string): Promise<Row> {
    return (
      this.#exact(wanted) ?? (this.searchBox && (await this.#findBySearching(wanted))) ?? this.#findByScrolling(wanted)
    );
  }

  #exact(wanted: string): Row | undefined {
    const { option, isExact } = match(this.rows, wanted);
    return isExact ? option : undefined;
  }

  async #findBySearching(wanted: string): Promise<Row | undefined> {
    const offered = this.rows;
    const atFirst = keysOf(offered);
    const names = regionNames(wanted).split("\n").filter(Boolean);
    // A code such as "DE" finds little by itself.
    for (const query of new Set(wanted.length <= 3 ? [...names, wanted] : [wanted, ...names])) {
      await this.search(query);
      const isLocal = atFirst && keysOf(this.rows) !== atFirst;
      const hasAnswer = () =>
        this.#exact(wanted) || (!this.#isLoading && this.rows.length && keysOf(this.rows) !== atFirst);
      if (!(await until(isLocal ? FILTER_MS : LOAD_MS, hasAnswer))) await until(LOAD_MS, () => !this.#isLoading);
      const { option, isAmbiguous, refusal } = match(this.rows, wanted);
      if (option) return option;
      if (isAmbiguous) throw new Refusal(refusal);
    }
    if (!atFirst) throw new Refusal(match(this.rows, wanted).refusal);
    if (this.#showsChoiceInBox) {
      const { option, refusal } = match(offered, wanted);
      if (!option || option.label === wanted) throw new Refusal(refusal);
      return this.#findBySearching(option.label);
    }
    await this.search("");
    await until(FILTER_MS, () => keysOf(this.rows) === atFirst);
    return undefined;
  }

  async #findByScrolling(wanted: string): Promise<Row> {
    const seen = new Map<string, Row>();
    const gather = () => {
      for (const row of this.rows) seen.set(keyOf(row), row);
      return this.#exact(wanted);
    };
    // A list that has just opened scrolls to its chosen row by itself, which can take the first page out of the search.
    const exact = (await this.#scroll(gather)) ?? (await this.#scroll(gather, FIRST_PAGES));
    if (exact) return exact;
    const { option, refusal } = match([...seen.values()], wanted);
    const row = option && (await this.#scroll(() => this.rows.find((shown) => keyOf(shown) === keyOf(option))));
    if (!row) throw new Refusal(refusal ?? "The option left the list before it could be chosen.");
    return row;
  }

  /** Shows a virtual list to `look` a page at a time, from the top, until it finds something. */
  async #scroll(look: () => Row | undefined, pages = MAX_SCROLLS): Promise<Row | undefined> {
    const first = this.rows[0]?.element;
    let found = look();
    const scrolls = (layer: Element) =>
      layer.scrollHeight > layer.clientHeight + 4 && style(layer).overflowY !== "visible";
    const layers = first ? takeWhile(ancestors(first, 6), (layer) => !is(layer, "body,form")).filter(scrolls) : [];
    const [scroller] = layers.toSorted((a, b) => b.scrollHeight - a.scrollHeight);
    const rowHeight = first?.getBoundingClientRect().height ?? 0;
    for (let page = 0; scroller && !found && page < pages; page++) {
      const top = page * Math.max(scroller.clientHeight, rowHeight, 1);
      const isAllRendered = this.rows.length * rowHeight >= scroller.scrollHeight * 0.8;
      if (isAllRendered || top >= scroller.scrollHeight) break;
      await this.#scrollTo(scroller, top);
      found = look();
    }
    return found;
  }

  /** A list that has just opened may scroll back to its chosen row, and may draw the new rows late. */
  async #scrollTo(scroller: Element, top: number): Promise<void> {
    const goal = Math.min(top, scroller.scrollHeight - scroller.clientHeight);
    for (let attempt = 0; attempt < 10 && Math.abs(scroller.scrollTop - goal) > 2; attempt++) {
      const before = keysOf(this.rows);
      scroller.scrollTop = goal;
      fire(scroller, "Event", "scroll");
      await nextFrame();
      await until(DRAW_MS, () => keysOf(this.rows) !== before);
    }
  }
}
