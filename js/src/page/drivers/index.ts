// One small driver for each way in which a control behaves. None of them knows a library.
import { closest, is } from "../dom.js";
import type { Pool } from "../pool.js";
import type { Widget } from "../widget.js";
import { recogniseBoxes } from "./boxes.js";
import { CHECKS, isCustomRadio, recogniseChecks } from "./checks.js";
import { isCombobox, recogniseCombobox } from "./combobox.js";
import { recogniseFormAssociated } from "./custom.js";
import { recogniseDateButton } from "./date-button.js";
import { recogniseEditor } from "./editor.js";
import { recogniseFile } from "./file.js";
import { recogniseFrame } from "./frame.js";
import { recogniseSegments } from "./segments.js";
import { recogniseSelect } from "./select.js";
import { recogniseStepper } from "./stepper.js";
import { isTagBox, recogniseTags } from "./tags.js";
import { recogniseText } from "./text.js";
import { recogniseVeiled } from "./veiled.js";

/** The visible field that starts with `element`. Its other parts are taken from the pool. */
export function recognise(element: Element, pool: Pool): Widget | undefined {
  // Libraries keep such a twin beside the real widget, for forms and autofill.
  const isTwin = is(element, "[tabindex='-1']") && !!closest(element, "[aria-hidden=true]");
  if (is(element, "iframe")) return recogniseFrame(element, pool);
  if (is(element, CHECKS) || isCustomRadio(element)) return recogniseChecks(element, pool);
  if (is(element, "select")) return recogniseSelect(element as HTMLSelectElement, isTwin);
  if (is(element, "input[type=file]")) return recogniseFile(element);
  if (isTwin) return undefined;
  if (isCombobox(element)) return recogniseCombobox(element, pool);
  if (is(element, "button[aria-haspopup=dialog]")) return recogniseDateButton(element);
  if (isTagBox(element)) return recogniseTags(element);
  if (is(element, "input,textarea"))
    return recogniseBoxes(element, pool) ?? recogniseText(element) ?? recogniseVeiled(element);
  if (is(element, "[role=slider],[role=spinbutton]"))
    return recogniseSegments(element, pool) ?? recogniseStepper(element, pool);
  return (element as HTMLElement).isContentEditable
    ? recogniseEditor(element, pool)
    : recogniseFormAssociated(element, pool);
}
