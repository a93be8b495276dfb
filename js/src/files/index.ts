import { unlessAborted } from "../assets.js";
import { messageOf } from "../errors.js";
import type { ModelImage } from "../generated/types.js";
import type { Parser } from "../types.js";

const MAX_BYTES = 25_000_000;
const MAX_TEXT_CHARS = 2_000_000;

export interface ReadOptions {
  parsers: [string, Parser][];
  wantsImages: boolean;
  signal: AbortSignal;
  onProgress(done: number, total: number): void;
}

export interface Reading {
  type: string;
  text?: string;
  reason?: string;
  pages?: number;
  images?: ModelImage[];
}

export async function readFile(file: File, { parsers, signal }: ReadOptions): Promise<Reading> {
  try {
    const read = await unlessAborted(textOf(file, parsers, signal), signal);
    if (typeof read !== "string") throw new Error("the site's parser gave no text");
    const text = read.replace(/\r\n?/g, "\n");
    if (text.length > MAX_TEXT_CHARS) throw new Error(`it has more than ${MAX_TEXT_CHARS} characters`);
    return { type: file.type, text };
  } catch (error) {
    return { type: file.type, reason: signal.aborted ? "reading it took too long" : messageOf(error) };
  }
}

async function textOf(file: File, parsers: [string, Parser][], signal: AbortSignal): Promise<string> {
  if (file.size > MAX_BYTES) throw new Error("it is larger than 25 MB");
  if (!file.size) throw new Error("it is empty");
  const fits = (kind: string) =>
    kind === file.type.split(";")[0] || file.name?.toLowerCase().endsWith(`.${kind.replace(/^\./, "")}`);
  const parse = parsers.findLast(([kind]) => fits(kind.toLowerCase()))?.[1];
  return parse ? parse(file, { signal }) : decode(new Uint8Array(await file.arrayBuffer()));
}

/** Text in UTF-8, UTF-16 or Windows-1252, told by its bytes. */
function decode(bytes: Uint8Array): string {
  const [first, second, , fourth] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || (!!first && second === 0 && fourth === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && !!second && !!fourth);
  let text = new TextDecoder(isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8").decode(bytes);
  // Windows-1252 almost never makes a valid UTF-8 sequence, so one of those means UTF-8 with a damaged spot.
  if (!isLittle && !isBig && text.includes("\ufffd") && !/[^\0-\x7f\ufffd]/.test(text)) {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells a binary file.
  if (/^%PDF|^{\\rtf|[\0-\x08\x0e-\x19]/.test(text.slice(0, 4_096)))
    throw new Error("it is not a text file, and the site has no parser for its kind");
  // DOS ends a file with Ctrl-Z.
  return text.endsWith("\x1a") ? text.slice(0, -1) : text;
}
