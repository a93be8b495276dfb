// What a value means is the engine's decision, also half-way through a widget.
import { matchOption } from "../../../build/wasm/engine.js";
import { toJson } from "../engine/json.js";
import type { Choice } from "./widget.js";

export {
  datePart,
  fold,
  isHostedField,
  isPrompt,
  monthNamed,
  readDay,
  regionNames,
} from "../../../build/wasm/engine.js";

export interface Match<Option> {
  option?: Option;
  isExact: boolean;
  isAmbiguous: boolean;
  /** Where there is no option: what would work. */
  refusal: string;
}

export function match<Option extends Choice>(options: Option[], wanted: string): Match<Option> {
  const plain = options.map(({ value, label, disabled }) => ({ value, label, disabled }));
  const answer = matchOption(toJson({ options: plain }), wanted);
  return { ...answer, option: options[answer.index] };
}
