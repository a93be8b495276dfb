// A date or time made of spin buttons, one for each of its parts.
import { attr, closest, focused, holds, is, parentOf } from "../dom.js";
import { blur, focus, key, typeChar } from "../input.js";
import type { Pool } from "../pool.js";
import { datePart, monthNamed } from "../rules.js";
import { isDrawn } from "../sight.js";
import { nextFrame, nextTask } from "../wait.js";
import { type Driver, Widget } from "../widget.js";
import { replaceAll } from "./editor.js";
import { stepTo } from "./stepper.js";

/** In the order in which they are written: the year and month decide how many days there are. */
const UNITS = ["year", "month", "day", "hour", "minute", "second", "meridiem"] as const;
type Unit = (typeof UNITS)[number];

function unitOf(segment: Element): Unit | undefined {
  const wording = `${attr(segment, "data-type")} ${attr(segment, "aria-label").split(",")[0]}`;
  const max = Number(attr(segment, "aria-valuemax"));
  if (/meridiem|dayperiod|am\W?pm/i.test(wording)) return "meridiem";
  if (/hour|stunde|heure|hora/i.test(wording) || max === 23) return "hour";
  if (max === 59) return /se[ckg][ou]nd/i.test(wording) ? "second" : "minute";
  return max === 12 ? "month" : max >= 28 && max <= 31 ? "day" : max > 1_000 ? "year" : UNITS[datePart(wording) ?? -1];
}

export function recogniseSegments(element: Element, pool: Pool): Widget | undefined {
  const group = closest(element, "[role=group]") ?? parentOf(element);
  if (!is(element, "[role=spinbutton]") || !unitOf(element) || !group || !isDrawn(element)) return undefined;
  // A range repeats the units, and its end is a field of its own.
  const units = new Set([unitOf(element)]);
  const others = pool.take(
    pool.upcoming(
      (next) => is(next, "[role=spinbutton]") && holds(group, next) && units.size < units.add(unitOf(next)).size,
    ),
  );
  return others.length ? new Widget(segments, element, [element, ...others]) : undefined;
}

const segmentFor = ({ parts }: Widget, unit: Unit) => parts.find((part) => unitOf(part) === unit);

/** An empty segment shows letters or dashes, though it may still report a value. */
function numberIn(segment: Element | undefined): number {
  const shown = segment?.textContent ?? "";
  return Number(/\d+/.exec(shown)?.[0] ?? monthNamed(shown));
}

export const padded = (number: number, digits = 2) => String(number).padStart(digits, "0");

const segments: Driver = {
  read(widget) {
    const [year, month, day, hour, minute, second, meridiem] = UNITS.map((unit) => segmentFor(widget, unit));
    const hours = meridiem ? (numberIn(hour) % 12) + (/p/i.test(meridiem.textContent ?? "") ? 12 : 0) : numberIn(hour);
    const date = [
      padded(numberIn(year), 4),
      ...[month, day].flatMap((part) => (part ? padded(numberIn(part)) : [])),
    ].join("-");
    const time = [hours, numberIn(minute), ...(numberIn(second) ? [numberIn(second)] : [])]
      .map((number) => padded(number))
      .join(":");
    const [kind, value] =
      day && hour
        ? (["datetime-local", `${date}T${time}`] as const)
        : hour
          ? (["time", time] as const)
          : ([day ? "date" : "month", date] as const);
    return { kind, value: value.includes("NaN") ? "" : value, readOnly: is(widget.anchor, "[aria-readonly=true]") };
  },

  frame: ({ wrappers, group }) => wrappers.slice(0, 3).find((wrapper) => is(wrapper, "[role=group]")) ?? group,

  async write({ widget, text = "" }) {
    const [year, month, day] = /^\d{4}(-\d+)+/.exec(text)?.[0].split("-").map(Number) ?? [];
    const [hour = 0, minute, second = 0] = /\d+(:\d+)+/.exec(text)?.[0].split(":").map(Number) ?? [];
    const wanted = {
      year,
      month,
      day,
      hour: segmentFor(widget, "meridiem") ? ((hour + 11) % 12) + 1 : hour,
      minute,
      second,
      meridiem: undefined,
    };
    for (const unit of UNITS) {
      const [segment, number] = [segmentFor(widget, unit), wanted[unit]];
      if (!segment) continue;
      focus(segment);
      await nextFrame();
      if (!text) for (const name of ["Delete", "Backspace", "Backspace", "Backspace"]) await key(segment, name);
      else await typeInto(segment, number === undefined ? (hour < 12 ? "a" : "p") : padded(number));
      if (text && number !== undefined && numberIn(segment) !== number) await stepTo(segment, number);
    }
    blur(holds(widget.outline, focused()) ? (focused() as Element) : widget.anchor);
  },
};

async function typeInto(segment: Element, text: string): Promise<void> {
  for (const letter of text) {
    await typeChar(segment, letter, () => replaceAll(segment, letter));
    await nextTask();
  }
}
