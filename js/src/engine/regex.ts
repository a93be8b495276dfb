import loadWasm, { Pattern } from "../../../build/wasm/regex.js";

export async function init(): Promise<void> {
  await loadWasm();
}

/** The pattern's memory is freed when it is collected. */
export function compile(pattern: string): Pattern {
  try {
    return new Pattern(pattern);
  } catch (cause) {
    throw { code: "EINVAL", message: `Bad pattern; put \\ before punctuation that is plain text. ${cause}` };
  }
}
