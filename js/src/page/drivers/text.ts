// Native inputs and text areas, with or without a mask or a calendar.

import type { FieldType } from "../../generated/types.js";
import { ancestors, attr, is, style } from "../dom.js";
import { commit, setText } from "../input.js";
import { isDrawn, isVisible } from "../sight.js";
import { microtasks } from "../wait.js";
import { type Driver, Widget } from "../widget.js";
import { styledDrivers } from "./on-demand.js";
import { hasCalendar } from "./signs.js";
import { typeKeys } from "./typing.js";

export const text: Driver = {
  read(widget) {
    const input = widget.anchor as HTMLInputElement;
    const kind = (input.type === "text" && is(input, "[role=spinbutton]") ? "number" : input.type) as FieldType;
    const isRange = kind === "range";
    const isTyped = !/number|range|date|time|month|week|color/.test(kind);
    return {
      kind,
      value: input.value,
      // These always hold something, with or without a `value` attribute.
      default: input.defaultValue || (isRange || kind === "color" ? startingValue(input) : ""),
      min: attr(input, "min") || attr(input, "aria-valuemin") || (isRange ? "0" : ""),
      max: attr(input, "max") || attr(input, "aria-valuemax") || (isRange ? "100" : ""),
      step: attr(input, "step"),
      minLength: isTyped ? attr(input, "minlength") : "",
      maxLength: isTyped ? attr(input, "maxlength") : "",
      readOnly: input.readOnly,
      hasPicker: kind === "text" && hasCalendar(widget),
    };
  },

  isInstant: ({ hasPicker, byKeys }) => !hasPicker && !byKeys,

  async write(job) {
    const { widget, text: value = "" } = job;
    if (job.hasPicker) return styledDrivers.ifLoaded()?.writeDate(job);
    if (job.byKeys) return commit(await typeKeys(widget.anchor, value));
    job.enter(widget.anchor);
    await microtasks();
    setText(widget.anchor, value);
    return commit(widget.anchor);
  },
};

export function recogniseText(element: Element): Widget | undefined {
  // A styled slider hides the native one inside its thumb.
  const isThumb = (layer: Element, level: number) =>
    isVisible(layer) && (!level || style(layer).position === "absolute");
  const isStyled = () =>
    is(element, "[type=range],[type=color]") && isDrawn(element) && ancestors(element, 2).some(isThumb);
  return isVisible(element) || isStyled() ? new Widget(text, element) : undefined;
}

/** What a fresh input with the same limits holds. A framework starts a slider at its lowest by script. */
function startingValue(input: HTMLInputElement): string {
  if (input.value === (attr(input, "min") || "0")) return input.value;
  const fresh = document.createElement("input");
  for (const name of ["min", "max", "step", "type"]) fresh.setAttribute(name, attr(input, name));
  return fresh.value;
}
