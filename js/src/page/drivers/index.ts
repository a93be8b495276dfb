// One small driver for each way in which a control behaves. None of them knows a library.

import { closest, is } from "../dom.js";
import type { Pool } from "../pool.js";
import type { Widget } from "../widget.js";
import { recogniseBoxes } from "./boxes.js";
import { CHECKS, isCustomRadio, recogniseChecks } from "./checks.js";
import { recogniseFormAssociated } from "./custom.js";
import { recogniseFile } from "./file.js";
import { recogniseFrame } from "./frame.js";
import { styledDrivers } from "./on-demand.js";
import { recogniseSelect } from "./select.js";
import { isStyled } from "./signs.js";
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
  if (isStyled(element)) return styledDrivers.ifLoaded()?.recogniseStyled(element, pool);
  if (is(element, "input,textarea"))
    return recogniseBoxes(element, pool) ?? recogniseText(element) ?? recogniseVeiled(element);
  return recogniseFormAssociated(element, pool);
}
