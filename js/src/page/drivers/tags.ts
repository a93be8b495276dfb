import { is } from "../dom.js";
import { blur, fire, focus, key, press, setText } from "../input.js";
import { stated } from "../labels.js";
import { fold } from "../rules.js";
import { nextFrame, until } from "../wait.js";
import { type Driver, firstSeen, Widget } from "../widget.js";
import { replaceAll } from "./editor.js";
import { frameOf, piecesOf, REDRAW_MS, removerOf } from "./shown.js";

export const recogniseTags = (element: Element): Widget => new Widget(tags, element);

/** Backspace in the empty box takes the last chip, at the first or the second press. Gives those that it took. */
export async function popChips(box: Element, chips: () => string[], unwanted: string): Promise<string[]> {
  const before = chips();
  focus(box);
  for (let presses = 0; presses < before.length * 2 && chips().includes(unwanted); presses++) {
    const shown = chips().join();
    await key(box, "Backspace");
    await until(REDRAW_MS, () => chips().join() !== shown);
  }
  return before.filter((chip) => !chips().includes(chip));
}

async function type(box: Element, text: string): Promise<void> {
  focus(box);
  if (is(box, "input")) setText(box, text);
  else replaceAll(box, text);
  await nextFrame();
}

const tags: Driver = {
  read(widget, facts) {
    const value = piecesOf(widget, facts).map(([piece]) => piece);
    return {
      kind: "multiselect",
      value,
      default: firstSeen(widget.anchor, value),
      optionsPartial: true,
      // The owner's label is on the input that the widget replaced.
      label: (widget.backing && stated(widget.backing)) || facts.label,
    };
  },

  frame: frameOf,

  async write({ widget, facts, items = [] }) {
    const box = widget.anchor;
    const chips = () => piecesOf(widget, facts).map(([piece]) => piece);
    const chipFor = (item: string) => chips().find((chip) => fold(chip) === fold(item));
    for (const extra of chips().filter((chip) => !items.some((item) => chipFor(item) === chip))) {
      const [, holder] = piecesOf(widget, facts).find(([piece]) => piece === extra) ?? [];
      const button = holder && removerOf(holder, frameOf(widget));
      await (button ? press(button) : popChips(box, chips, extra));
      await until(REDRAW_MS, () => !chips().includes(extra));
    }
    for (const item of items.filter((one) => !chipFor(one))) {
      await type(box, item);
      await key(box, "Enter");
      if (await until(REDRAW_MS, () => chipFor(item))) continue;
      // Older widgets listen for this one.
      fire(box, "KeyboardEvent", "keypress", { key: "Enter", keyCode: 13, which: 13 });
      if (!(await until(REDRAW_MS, () => chipFor(item)))) await type(box, "");
    }
    blur(box);
    return items.map((item) => chipFor(item) ?? item);
  },
};
