import { unlessAborted } from "../assets.js";
import { messageOf } from "../errors.js";
import type { Link } from "../link.js";

const MAX_BYTES = 25_000_000;
const MAX_TEXT_CHARS = 2_000_000;
const MAX_FILES = 20;
const PARSE_MS = 30_000;

/** The visitor's files: kept here for the page's file inputs, and handed to the engine as text. */
export class VisitorFiles {
  #byPath = new Map<string, File>();

  constructor(private link: Link) {}

  at(path: string): File | undefined {
    return this.#byPath.get(path);
  }

  /** The arguments of an engine call, with a message's files read. */
  async prepare(method: string, args: object, signal: AbortSignal): Promise<object> {
    if (method === "reset") this.#byPath.clear();
    const { files } = args as { files?: File[] };
    if (method !== "send" || !files?.length) return args;
    if (files.length > MAX_FILES) {
      throw { code: "MESSAGE_TOO_LONG", message: `A message has at most ${MAX_FILES} files.`, retryable: false };
    }
    const stop = AbortSignal.any([signal, AbortSignal.timeout(this.link.known.limits?.callMs ?? PARSE_MS)]);
    return { ...args, files: await Promise.all(files.map((file) => this.#describe(file, stop))) };
  }

  async #describe(file: File, stop: AbortSignal): Promise<object> {
    const id = String(this.#byPath.size + 1);
    this.#byPath.set(`/user/files/${id}`, file);
    const info = { id, name: file.name ?? "file", type: file.type, size: file.size };
    try {
      const read = await unlessAborted(this.#read(file), stop);
      if (typeof read !== "string") throw new Error("the site's parser gave no text");
      const text = read.replace(/\r\n?/g, "\n");
      if (text.length > MAX_TEXT_CHARS) throw new Error(`it has more than ${MAX_TEXT_CHARS} characters`);
      return { ...info, text };
    } catch (error) {
      return { ...info, reason: stop.aborted ? "reading it took too long" : messageOf(error) };
    }
  }

  async #read(file: File): Promise<string> {
    if (file.size > MAX_BYTES) throw new Error("it is larger than 25 MB");
    if (!file.size) throw new Error("it is empty");
    const fits = (kind: string) =>
      kind === file.type.split(";")[0] || file.name?.toLowerCase().endsWith(`.${kind.replace(/^\./, "")}`);
    const parse = [...this.link.parsers].findLast(([kind]) => fits(kind.toLowerCase()))?.[1];
    return parse ? parse(file) : decode(new Uint8Array(await file.arrayBuffer()));
  }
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
