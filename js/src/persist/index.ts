// Keeps a conversation in IndexedDB, and brings it back.
import type { Checkpoint, Saved, SavedFile } from "../engine/checkpoint.js";
import { messageOf } from "../errors.js";
import type { Link } from "../link.js";
import { quietly, randomId, STORED } from "../storage.js";
import { fresh } from "../store.js";
import { allOf, FORMAT, result, type Stored, sweep, transact } from "./database.js";
import { seal, unseal } from "./seal.js";

const DAY_MS = 24 * 3_600_000;
const DEVICE_DAYS = 30;
/** A turn that a page load cut off goes on by itself, if that was just now and has not kept happening. */
const RESUME_WITHIN_MS = 60_000;
const MAX_RESUMES = 20;

/** The facade's own part of a conversation, around the engine's. */
interface Conversation {
  user?: string;
  conversationId: string;
  time: number;
  open: boolean;
  /** The visitor chose to go on without the model. */
  guided: boolean;
  assisted: boolean;
  consent?: boolean;
  resumes: number;
  checkpoint: Checkpoint;
}

/** Where a conversation lies. One that belongs to a tab has a secret, which only that tab knows. */
interface Place {
  id: string;
  secret?: string;
}

export function keeperOf(link: Link): Keeper {
  link.keeper ??= new Keeper(link);
  return link.keeper;
}

function nameOf({ known, linda }: Link): string {
  const { form } = linda;
  const nth = form ? [...document.querySelectorAll(form.localName)].indexOf(form) : 0;
  const id = form && Element.prototype.getAttribute.call(form, "id");
  return known.id ?? `${location.pathname} ${known.target?.selector ?? id ?? nth}`;
}

export class Keeper {
  #link: Link;
  /** In `sessionStorage`. */
  #tabKey: string;
  #device: Place | undefined;
  #keepMs: number;
  #revision: string | undefined;
  /** How many of the files are stored already. */
  #files = 0;
  /** What the last write held, but for its time. */
  #written = "";
  #resumes = 0;
  #hasFailed = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(link: Link) {
    const { persist } = link.known;
    const { scope, days = DEVICE_DAYS } = typeof persist === "object" && persist ? persist : { scope: persist };
    const name = nameOf(link);
    this.#link = link;
    this.#tabKey = `linda:tab:${name}`;
    this.#device = scope === "device" ? { id: `device ${name}` } : undefined;
    this.#keepMs = days * DAY_MS;
    let { open } = link.store.state;
    link.store.subscribe((state) => {
      if (open !== state.open && this.#revision) void this.save();
      open = state.open;
    });
  }

  get #place(): Place | undefined {
    return quietly(() => JSON.parse(sessionStorage[this.#tabKey])) ?? this.#device;
  }

  /** At the start of a page. */
  async restore(): Promise<void> {
    const link = this.#link;
    const found = await this.#inTurn(async () => {
      await sweep();
      return this.#read();
    });
    if (!found) return;
    const isRecent = Date.now() - found.time < RESUME_WITHIN_MS;
    if (found.open && (isRecent || this.#place?.secret)) {
      link.isUninvited = true;
      link.store.set({ open: true });
    }
    if (!found.checkpoint.unfinished || !isRecent || found.resumes >= MAX_RESUMES) return;
    this.#resumes = found.resumes + 1;
    link.linda.retry().catch(() => {});
  }

  /** Before a message: takes what has been written since this page last looked. Gives whether there was anything. */
  async catchUp(): Promise<boolean> {
    this.#resumes = 0;
    const before = this.#link.saved;
    await this.#inTurn(() => this.#read());
    return this.#link.saved !== before;
  }

  save(): Promise<unknown> {
    return this.#inTurn(async () => {
      this.#link.conversationId ||= randomId();
      const { saved, known, store, conversationId, isAssisted, hasConsent, startsGuided } = this.#link;
      if (!saved?.checkpoint || (known.policy?.consent === "required" && !hasConsent)) return;
      const conversation = {
        user: known.user,
        conversationId,
        open: store.state.open,
        guided: store.state.guided && !startsGuided,
        assisted: isAssisted,
        consent: hasConsent,
        resumes: this.#resumes,
        checkpoint: saved.checkpoint,
      };
      const written = JSON.stringify(conversation) + saved.files.length;
      if (written === this.#written) return;
      const write = (place: Place) => this.#write(place, { ...conversation, time: Date.now() }, saved);
      // Where two tabs write at once, the later one goes on with a copy of its own.
      if (!(await write(this.#place ?? this.#newPlace()))) await write(this.#newPlace());
      this.#written = written;
    });
  }

  /** Also after a failure: what was stored before it must still go. */
  erase(): Promise<unknown> {
    this.#queue = this.#queue.then(() => this.#erase()).catch((cause) => this.#fail(cause));
    return this.#queue;
  }

  async #erase(): Promise<void> {
    const places = [this.#place, this.#device];
    this.#forget();
    quietly(() => sessionStorage.removeItem(this.#tabKey));
    await transact(async (store) => {
      for (const { id } of places.filter((place) => !!place)) {
        const stored: Stored | undefined = await result(store.get([id, 0]));
        if (stored && !(stored.format > FORMAT)) store.delete(allOf(id));
      }
    });
    await sweep();
  }

  #forget(): void {
    this.#revision = undefined;
    this.#files = 0;
    this.#written = "";
  }

  #newPlace(): Place {
    const place = { id: `tab ${randomId()}`, secret: randomId() };
    sessionStorage[this.#tabKey] = JSON.stringify(place);
    this.#forget();
    return place;
  }

  /** Gives `false`, and writes nothing, where another tab has written since. */
  async #write({ id, secret }: Place, conversation: Conversation, { files }: Saved): Promise<boolean> {
    const head = { format: FORMAT, revision: randomId(), expires: Date.now() + (secret ? DAY_MS : this.#keepMs) };
    const known = this.#files;
    const sealFile = ({ taken, file }: SavedFile) => seal(secret, { taken, name: file?.name, type: file?.type }, file);
    const [main, ...added] = await Promise.all([seal(secret, conversation), ...files.slice(known).map(sealFile)]);
    localStorage[STORED] = "1";
    const isWritten = await transact(async (store) => {
      const old: Stored | undefined = await result(store.get([id, 0]));
      if (old?.revision !== this.#revision) return false;
      store.put({ ...head, ...main }, [id, 0]);
      for (const [index, file] of added.entries()) store.put({ ...head, ...file }, [id, known + index + 1]);
      return true;
    });
    if (isWritten) [this.#revision, this.#files] = [head.revision, files.length];
    return isWritten;
  }

  /** Shows what is stored, if it is not what this page has. */
  async #read(): Promise<Conversation | undefined> {
    const [link, place] = [this.#link, this.#place];
    if (!place) return undefined;
    const [main, ...rest] = await transact<Stored[]>(async (store) => {
      const main: Stored | undefined = await result(store.get([place.id, 0]));
      return main && main.revision !== this.#revision
        ? result<Stored[]>(store.getAll(allOf(place.id)))
        : main
          ? [main]
          : [];
    });
    if (main && main.format > FORMAT) throw new Error("a newer version of Linda wrote it");
    if (main?.revision === this.#revision) return undefined;
    if (!main) {
      this.#forget();
      // Another tab has erased it. A tab's own was only swept, and is written again.
      if (!place.secret) this.#show(undefined, []);
      return undefined;
    }
    try {
      const [conversation] = await unseal<Conversation>(place.secret, main);
      if (conversation.user === link.known.user) {
        const files = await Promise.all(rest.map((stored) => openFile(place, stored)));
        this.#show(conversation, files);
        [this.#revision, this.#files] = [main.revision, files.length];
        return conversation;
      }
    } catch (cause) {
      // So that the next page starts clean.
      await this.#erase();
      throw new Error(`it is damaged: ${messageOf(cause)}`);
    }
    await this.#erase();
    return undefined;
  }

  #show(conversation: Conversation | undefined, files: SavedFile[]): void {
    const link = this.#link;
    const { checkpoint, conversationId = "", guided, assisted = false, consent } = conversation ?? {};
    const { messages, usage, result, agent } = checkpoint ?? { ...link.store.state, ...fresh() };
    const isWhole = ({ text, files, unread, replies, fills }: Checkpoint["messages"][number]) =>
      typeof text === "string" && [files, unread, replies, fills].every(Array.isArray);
    if (!messages.every(isWhole)) throw new Error("a message has lost its shape");
    const restored = messages.map((message) => ({ ...message, restored: true as const }));
    const waiting = link.store.state.messages.filter(({ delivery }) => delivery);
    link.store.set({ messages: [...restored, ...waiting], usage, result, agent, guided: guided || link.startsGuided });
    link.saved = { checkpoint, files };
    link.conversationId = conversationId;
    link.isAssisted = assisted;
    link.hasConsent ??= consent;
  }

  /** One thing at a time, and nothing more after a failure. */
  #inTurn<T>(work: () => Promise<T>): Promise<T | undefined> {
    const done = this.#queue.then(() => (this.#hasFailed ? undefined : work())).catch((cause) => this.#fail(cause));
    this.#queue = done;
    return done;
  }

  #fail(cause: unknown): undefined {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    const message = `The conversation lasts only as long as this page: its storage cannot be used (${messageOf(cause)}). With persist: false Linda does not try.`;
    this.#link.fail({ code: "STORAGE_FAILED", message, retryable: false });
  }
}

async function openFile({ secret }: Place, stored: Stored): Promise<SavedFile> {
  const [{ taken, name, type }, bytes] = await unseal<Pick<SavedFile, "taken"> & Pick<File, "name" | "type">>(
    secret,
    stored,
  );
  return { taken, file: new File([bytes], name, { type }) };
}
