// A labelled button that shows a date, and opens a calendar.
import { classWords, labelsOf, linked } from "../dom.js";
import { stated } from "../labels.js";
import { readDay } from "../rules.js";
import { isVisible, text } from "../sight.js";
import { type Driver, Widget } from "../widget.js";
import { writeDate } from "./calendar.js";

/** A display such as 03/04/2027 has two readings, so the day that was pressed stands for it while it lasts. */
const picked = new WeakMap<Element, { display: string; day: string }>();

export function recogniseDateButton(button: Element): Widget | undefined {
  const hasCaption = labelsOf(button).length || linked(button, "aria-labelledby").length;
  const isForDate = () =>
    readDay(text(button)) ||
    /\b(date|calendar|birthday)\b|datum|fecha/i.test(`${classWords(button)} ${stated(button)} ${text(button)}`);
  return hasCaption && isForDate() && isVisible(button) ? new Widget(dateButton, button) : undefined;
}

const dateButton: Driver = {
  read({ anchor }) {
    const [display, known] = [text(anchor), picked.get(anchor)];
    const day = known?.display === display ? known.day : readDay(display);
    return { kind: "date", value: day ?? (/\d/.test(display) ? display : "") };
  },

  async write(job) {
    const {
      widget: { anchor },
      text: day = "",
    } = job;
    const before = text(anchor);
    await writeDate({ ...job, day });
    const display = text(anchor);
    const showsDay = display
      .match(/\d+/g)
      ?.map(Number)
      .includes(Number(day.slice(8)));
    if (display !== before && showsDay && !readDay(display)) picked.set(anchor, { display, day });
  },
};
