// Text inputs with a pop-up calendar: typed where they allow it, and else picked in the calendar.
import { all, allDeep, ancestors, andAncestors, attr, classWords, is, takeWhile, textOfValue } from "../dom.js";
import { changed, fire, key, press, setNative, setText } from "../input.js";
import { monthNamed, readDay } from "../rules.js";
import { isDrawn, isShown, runs, text } from "../sight.js";
import { nextFrame, until } from "../wait.js";
import { isOff, type Job, Refusal } from "../widget.js";
import { closePopup, reveal } from "./popup.js";
import { padded } from "./segments.js";
import { typeKeys } from "./typing.js";

const OPEN_MS = 600;
const REDRAW_MS = 2_000;
const MAX_PAGE_TURNS = 400;
/** No month has fewer. */
const MIN_DAYS = 28;
const MAX_DAYS = 31;
const CELLS = "[aria-label*='1'],[aria-label*='2'],td[title],[data-date],[data-day],[role=gridcell]";

/** The days on show by ISO date. They name their dates for screen readers, for tooltips or for scripts. */
function daysNear(input: Element): [day: string, cell: Element][] {
  const dayOf = (cell: Element) =>
    ["aria-label", "title", "data-date", "data-day", "data-value"]
      .map((name) => readDay(attr(cell, name)))
      .find(Boolean);
  const days = allDeep(input.ownerDocument, CELLS)
    .filter(isShown)
    .map((cell) => [dayOf(cell), cell])
    .filter((day): day is [string, HTMLElement] => !!day[0]);
  return days.length >= MIN_DAYS
    ? days
    : all(input.ownerDocument, "table,[role=grid]").filter(isShown).flatMap(numberedDays);
}

/** The days of a grid that shows only their numbers, under a heading with the month and the year. */
function numberedDays(grid: Element): [day: string, cell: Element][] {
  const cells = all(grid, "td,[role=gridcell]").filter(isShown);
  const first = cells.findIndex((cell) => text(cell) === "1");
  const month = takeWhile(cells.slice(first).entries(), ([index, cell]) => text(cell) === `${index + 1}`);
  if (month.length < MIN_DAYS || month.length > MAX_DAYS) return [];
  const heading = (layer: Element) => {
    const chosen = all<HTMLSelectElement>(layer, "select").map((select) => select.selectedOptions[0]?.label);
    const words = [...chosen, ...runs(layer, (part) => is(part, "tbody")).map(([run]) => run)].join(" ");
    const [year, number] = [
      /\b\d{4}\b/.exec(words),
      words
        .split(/[\s,]+/)
        .map(monthNamed)
        .find(Boolean),
    ];
    return year && number && `${year[0]}-${padded(number)}`;
  };
  const prefix = takeWhile(andAncestors(grid, 2), (layer) => !is(layer, "form,body"))
    .map(heading)
    .find(Boolean);
  return prefix ? month.map(([index, cell]) => [`${prefix}-${padded(index + 1)}`, cell]) : [];
}

const isChosen = (cell: Element) =>
  is(cell, "[aria-selected=true],[data-selected]") || /\bselected\b/.test(classWords(cell));
const isOpen = (input: Element) => is(input, "[aria-expanded=true]") || daysNear(input).length > 0;

export async function writeDate(job: Job): Promise<void> {
  const input = job.widget.anchor;
  // A calendar that is always on show is nothing to close.
  const wasOpen = isOpen(input);
  try {
    await press(input);
    if (!is(input, "input:not([readonly])")) await pick(input, job);
    // The text was not kept the first time, so its format may be one that the field does not state.
    else await (job.byKeys && job.day ? pick(input, job).catch(() => typeIn(input, job)) : typeAndCheck(input, job));
  } finally {
    await closePopup(input, () => !wasOpen && isOpen(input));
  }
}

/** Text that stays in the box as it was typed may never have been understood, so the calendar has the last word. */
async function typeAndCheck(input: Element, job: Job): Promise<void> {
  const before = textOfValue(input);
  if (!(await typeIn(input, job)) || !job.day || textOfValue(input) !== job.text) return;
  await closePopup(input, () => isOpen(input));
  await press(input);
  if (!(await until(OPEN_MS, () => daysNear(input).length))) return;
  await pick(input, job).catch(async (refusal) => {
    await typeIn(input, { ...job, text: before });
    throw refusal;
  });
}

/** Gives whether a calendar that Linda can read was on show. */
async function typeIn(input: Element, { text: wanted = "", byKeys }: Job): Promise<boolean> {
  await nextFrame();
  await (byKeys ? typeKeys(input, wanted) : setText(input, wanted));
  await nextFrame();
  fire(input, "Event", "change");
  // Pickers take typed text on Enter. With no pop-up open, the key would be the form's.
  const hasDays = daysNear(input).length > 0;
  if (isOpen(input)) await key(input, "Enter");
  await nextFrame();
  return hasDays;
}

async function pick(input: Element, { text: wanted, day }: Job): Promise<void> {
  if (!wanted) return key(input, "Backspace");
  if (!day) throw new Refusal("The field takes a date such as 2027-03-01.");
  await reveal(input, () => daysNear(input).length);
  if (!(await until(OPEN_MS, () => daysNear(input).length))) {
    throw new Refusal(
      "The field is read-only, and Linda found no calendar that it can use. Ask the visitor to set it.",
    );
  }
  for (let turn = 0; turn < MAX_PAGE_TURNS; turn++) {
    const days = daysNear(input);
    const [, cell] = days.find(([shown]) => shown === day) ?? [];
    if (
      cell &&
      [cell, ...all(cell, "*")].some((part) => isOff(part) || /(^|[ _-])disabled\b/.test(attr(part, "class")))
    )
      throw new Refusal("The calendar does not offer that day.");
    // A second press might take the day out again.
    if (cell && textOfValue(input) === wanted && [cell, ...ancestors(cell, 1)].some(isChosen)) return;
    if (cell) return press(runs(cell).find(([run]) => run.trim())?.[1] ?? cell).then(nextFrame);
    const middle = days[days.length >> 1];
    // All of them, since another field's calendar may be on show too.
    const hasMoved = () => daysNear(input).some(([now]) => !days.some(([before]) => before === now));
    if (!middle || !(await turnTowards(middle, day)) || !(await until(REDRAW_MS, hasMoved))) break;
  }
  throw new Refusal("The calendar does not go to that day.");
}

/** Sets the year where the calendar has a box for it, and else presses the button for the next year or month. */
async function turnTowards([shown, cell]: [string, Element], wanted: string): Promise<boolean> {
  const yearOf = (day: string) => day.slice(0, 4);
  const months = (day: string) => Number(yearOf(day)) * 12 + Number(day.slice(5, 7));
  const distance = months(wanted) - months(shown);
  const wording = (button: Element) =>
    [classWords(button), ...[...button.attributes].map(({ value }) => value)].join(" ");
  const isTurner = (button: Element) =>
    (distance > 0 ? /\bnext\b/i : /\bprev(ious)?\b/i).test(wording(button)) &&
    !/\b(day|cell)\b/i.test(wording(button)) &&
    isDrawn(button);
  const turnersIn = (panel: Element | undefined) => all(panel, "button,a,span,th,[role=button]").filter(isTurner);
  const panel = ancestors(cell, 10).find((layer) => turnersIn(layer).length);
  const yearBox = all(panel, "input,select").find((field) => textOfValue(field) === yearOf(shown));
  if (yearBox && yearOf(shown) !== yearOf(wanted) && Math.abs(distance) > 6) {
    setNative(yearBox, "value", yearOf(wanted));
    changed(yearBox);
    await key(yearBox, "Enter");
    return true;
  }
  const isByYear = (button: Element) => /\b(year|super)\b/i.test(wording(button));
  const button =
    (Math.abs(distance) >= 12 && turnersIn(panel).find(isByYear)) ||
    turnersIn(panel).find((turner) => !isByYear(turner));
  if (button) await press(button);
  return !!button;
}
