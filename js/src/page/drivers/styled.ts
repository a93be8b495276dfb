// The drivers for styled widgets: a module that only a form with such a widget downloads.
import { is } from "../dom.js";
import type { Pool } from "../pool.js";
import type { Widget } from "../widget.js";
import { recogniseCombobox } from "./combobox.js";
import { recogniseDateButton } from "./date-button.js";
import { recogniseEditor } from "./editor.js";
import { recogniseSegments } from "./segments.js";
import { isCombobox, isTagBox } from "./signs.js";
import { recogniseStepper } from "./stepper.js";
import { recogniseTags } from "./tags.js";

export { bindRules } from "../rules.js";
export { writeDate } from "./calendar.js";

export function recogniseStyled(element: Element, pool: Pool): Widget | undefined {
  if (isCombobox(element)) return recogniseCombobox(element, pool);
  if (is(element, "button[aria-haspopup=dialog]")) return recogniseDateButton(element);
  if (isTagBox(element)) return recogniseTags(element);
  if (is(element, "[role=slider],[role=spinbutton]"))
    return recogniseSegments(element, pool) ?? recogniseStepper(element, pool);
  return recogniseEditor(element, pool);
}
