// The rules of a file system, once for every place that keeps files.

import type { Linda } from "../../base/api.js";
import { serialQueue } from "../../base/serial-queue.js";
import type { CallOptions, DirEntry, VfsMountHandler } from "../../base/types.js";
import { fail } from "./errors.js";

export type Kind = DirEntry["type"];

/** Paths are lists of names. Reads give nothing for a path that is absent or of the other kind. */
export interface Disk {
  kind(path: string[], signal: AbortSignal): Promise<Kind | undefined>;
  list(path: string[], signal: AbortSignal): Promise<DirEntry[] | undefined>;
  get(path: string[], signal: AbortSignal): Promise<Blob | undefined>;
  /** Changes come one at a time, with their parent folder in place and nothing in their way. */
  put(path: string[], text: string, isAppend: boolean, signal: AbortSignal): Promise<void>;
  makeFolder(path: string[], signal: AbortSignal): Promise<void>;
  remove(path: string[], kind: Kind, signal: AbortSignal): Promise<void>;
  move(from: string[], to: string[], kind: Kind, signal: AbortSignal): Promise<void>;
}

const MAX_TEXT_BYTES = 10_000_000;

const namesOf = (path: string) => path.split("/").filter(Boolean);

export class DiskMount implements VfsMountHandler {
  #enqueue = serialQueue();

  constructor(
    private linda: Linda,
    private disk: Disk,
  ) {}

  async ls(path: string, { signal }: CallOptions): Promise<DirEntry[] | undefined> {
    return (await this.disk.list(namesOf(path), signal))?.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Text comes as it is, and must be UTF-8. A PDF or an Office file comes as its text. */
  async read(path: string, { signal }: CallOptions): Promise<string | undefined> {
    const blob = await this.disk.get(namesOf(path), signal);
    if (!blob) return undefined;
    if (!/^%PDF-|\0/.test(await blob.slice(0, 1_024).text())) {
      if (blob.size > MAX_TEXT_BYTES) fail("EFBIG", "It is larger than 10 MB");
      return decodeUtf8(await blob.arrayBuffer());
    }
    const { text, reason } = await this.linda.parseFile(new File([blob], namesOf(path).at(-1) ?? ""), { signal });
    return text ?? fail("EIO", `It was not read: ${reason}`);
  }

  write(path: string, body: string, { mode, signal }: CallOptions & { mode: string }): Promise<void> {
    return this.#change(signal, async () => {
      const names = namesOf(path);
      const kind = await this.disk.kind(names, signal);
      if (kind === "dir") fail("EISDIR", "It is a folder");
      if (!kind) await this.#makeFolders(names.slice(0, -1), signal);
      await this.disk.put(names, body, mode === "append" && !!kind, signal);
    });
  }

  mkdir(path: string, { signal }: CallOptions): Promise<void> {
    return this.#change(signal, async () => {
      if ((await this.disk.kind(namesOf(path), signal)) === "file") fail("EEXIST", "A file has that name");
      await this.#makeFolders(namesOf(path), signal);
    });
  }

  rm(path: string, { signal }: CallOptions): Promise<void> {
    return this.#change(signal, async () =>
      this.disk.remove(namesOf(path), await this.#existing(path, signal), signal),
    );
  }

  mv(from: string, to: string, { signal }: CallOptions): Promise<void> {
    return this.#change(signal, async () => {
      const kind = await this.#existing(from, signal);
      if (await this.disk.kind(namesOf(to), signal)) fail("EEXIST", "Something has that name");
      // Some disks ignore case.
      if (to.toLowerCase().startsWith(`${from.toLowerCase()}/`)) fail("EINVAL", "It cannot be moved into itself");
      await this.#makeFolders(namesOf(to).slice(0, -1), signal);
      await this.disk.move(namesOf(from), namesOf(to), kind, signal);
    });
  }

  async #existing(path: string, signal: AbortSignal): Promise<Kind> {
    if (path === "/") fail("EINVAL", "That is the mount itself");
    return (await this.disk.kind(namesOf(path), signal)) ?? fail("ENOENT", "It is not there");
  }

  async #makeFolders(names: string[], signal: AbortSignal): Promise<void> {
    for (let depth = 1; depth <= names.length; depth++) {
      const folder = names.slice(0, depth);
      const kind = await this.disk.kind(folder, signal);
      if (kind === "file") fail("ENOTDIR", `${folder.at(-1)} is a file`);
      if (!kind) await this.disk.makeFolder(folder, signal);
    }
  }

  /** One at a time, or two appends would both start from the old content. */
  #change(signal: AbortSignal, run: () => Promise<void>): Promise<void> {
    return this.#enqueue(() => {
      signal.throwIfAborted();
      return run();
    });
  }
}

/** What a folder holds, given the paths of all files. */
export function listAmong(files: Iterable<string>, folder: string[]): DirEntry[] | undefined {
  const entries = new Map<string, DirEntry>();
  for (const names of Array.from(files, namesOf)) {
    const name = names[folder.length];
    if (name && folder.every((part, depth) => part === names[depth]))
      entries.set(name, { name, type: names.length > folder.length + 1 ? "dir" : "file" });
  }
  return entries.size || !folder.length ? [...entries.values()] : undefined;
}

/** For a disk that can only tell by listing. */
export async function kindByListing(disk: Disk, path: string[], signal: AbortSignal): Promise<Kind | undefined> {
  if (!path.length) return "dir";
  return (await disk.list(path.slice(0, -1), signal))?.find(({ name }) => name === path.at(-1))?.type;
}

function decodeUtf8(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return fail("EIO", "It is not UTF-8 text. Save it as UTF-8");
  }
}
