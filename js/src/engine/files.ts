import type { Link } from "../link.js";

const MAX_FILES = 20;
const PARSE_MS = 30_000;
/** The engine searches this much for card numbers in a few milliseconds. */
const SLICE_CHARS = 100_000;

type Run = (method: string, args: object, signal: AbortSignal) => Promise<unknown>;

/** The visitor's files: their bytes stay here for the page's file inputs, and the engine gets their text. */
export class VisitorFiles {
  readonly byId = new Map<string, File>();

  constructor(
    private link: Link,
    private run: Run,
  ) {}

  /** The arguments of an engine call, with its files read. */
  async prepare(args: { files?: unknown }, signal: AbortSignal): Promise<object> {
    const { files } = args;
    if (!Array.isArray(files) || !files.length) return args;
    if (!files.every((file) => file?.arrayBuffer)) throw new Error("That is not a File.");
    if (files.length > MAX_FILES)
      throw { code: "MESSAGE_TOO_LONG", message: `A message has at most ${MAX_FILES} files.`, retryable: false };
    const read = [];
    for (const file of files) read.push(await this.#hand(file, signal));
    return { ...args, files: read };
  }

  async #hand(file: File, signal: AbortSignal): Promise<object> {
    const id = String(Math.max(0, ...[...this.byId.keys()].map(Number)) + 1);
    this.byId.set(id, file);
    const { text = "", ...facts } = await this.#read(file, signal);
    for (let start = 0, end = 0; start < text.length; start = end) {
      const lineEnd = text.indexOf("\n", start + SLICE_CHARS);
      end = lineEnd < 0 ? text.length : lineEnd + 1;
      await this.run("stage", { file: id, text: text.slice(start, end) }, signal);
    }
    return { ...facts, id, name: file.name ?? "file", size: file.size };
  }

  /** The time limit starts again at each sign of progress. */
  async #read(file: File, signal: AbortSignal) {
    const { known, store, parsers, load } = this.link;
    const { readFile } = await load("files");
    const stuck = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onProgress = (done: number, total: number) => {
      if (stuck.signal.aborted) return;
      clearTimeout(timer);
      timer = setTimeout(() => stuck.abort(), known.limits?.callMs ?? PARSE_MS);
      store.set({ reading: { name: file.name ?? "file", done, total } });
    };
    onProgress(0, 1);
    try {
      const stop = AbortSignal.any([signal, stuck.signal]);
      return await readFile(file, {
        parsers: [...parsers],
        wantsImages: !!known.policy?.images,
        signal: stop,
        onProgress,
      });
    } finally {
      clearTimeout(timer);
      stuck.abort();
      store.set({ reading: null });
    }
  }
}
