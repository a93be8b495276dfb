// Keeps one instance's conversation in IndexedDB, and reads it back.

import { type Area, erasureKeys, markIn } from "../../base/erasure.js";
import { messageOf } from "../../base/errors.js";
import { flowName, mayStore } from "../../base/flow.js";
import { stringify } from "../../base/json.js";
import { DEFAULT_FOLDER, eraseFolder, eraseUnlessOwned } from "../../base/private-folder.js";
import { randomId, STORED, tryStorage } from "../../base/storage.js";
import type { Parts } from "../../loader/contracts.js";
import type { Checkpoint, ConversationStorage, Saved, SavedFile } from "../../loader/conversation.js";
import { emptyConversation } from "../../loader/store.js";
import { allOf, FORMAT, result, type Stored, sweep, transact } from "./database.js";
import { seal, unseal } from "./seal.js";
import { draftQueuedOnDestroy, keepUnsent, sendUnsent } from "./unsent.js";

const DAY_MS = 24 * 3_600_000;
const DEVICE_DAYS = 30;
/** A turn that a page load cut off goes on by itself, if that was just now and has not kept happening. */
const RESUME_WITHIN_MS = 60_000;
const MAX_RESUMES = 20;
const AREAS: Area[] = ["sessionStorage", "localStorage"];
/** For the model. */
const INCOMPLETE =
  "The end of this conversation could not be stored. What the visitor last asked for may have been done: ask before you do it again.";

/** The facade's own part of a conversation, around the engine's. */
interface StoredConversation {
  user?: string;
  conversationId: string;
  time: number;
  open: boolean;
  /** The visitor chose to go on without the model. */
  guided: boolean;
  assisted: boolean;
  consent?: boolean;
  /** How often a turn has gone on by itself since the visitor's last message. */
  resumes: number;
  checkpoint: Checkpoint;
}

/** Where a conversation lies. One that belongs to a tab has a secret, which only that tab knows. */
interface Place {
  id: string;
  secret?: string;
}

export class IndexedDbStorage implements ConversationStorage {
  /** In `sessionStorage`. */
  readonly #tabKey: string;
  readonly #device: Place | undefined;
  readonly #erasureKeys: string[];
  /** What this page last read or wrote: the revision, how many files, the checkpoint, and the content but for its time. */
  #last: { revision?: string; files?: number; checkpoint?: Checkpoint; content?: string } = {};
  #resumes = 0;
  #parts: Parts;
  #keepMs: number;
  #hasFailed = false;
  /** How many erasures this page has asked for that are not done. Their marks may not have fitted into storage. */
  #erasures = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(parts: Parts) {
    const { persist } = parts.settings.config;
    const { scope, days = DEVICE_DAYS } = typeof persist === "object" && persist ? persist : { scope: persist };
    const name = flowName(parts.settings);
    this.#parts = parts;
    this.#tabKey = `linda:tab:${name}`;
    this.#device = scope === "device" ? { id: `device ${name}` } : undefined;
    this.#erasureKeys = erasureKeys(parts.settings);
    this.#keepMs = days * DAY_MS;
    let { open } = parts.store.state;
    parts.store.subscribe((state) => {
      if (open !== state.open) void this.save();
      open = state.open;
    });
    draftQueuedOnDestroy(parts.linda);
    const { signal } = parts.linda;
    addEventListener("pagehide", ({ persisted }) => this.#leave(persisted), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.#comeBack(), { signal });
  }

  get #place(): Place | undefined {
    return tryStorage(() => JSON.parse(sessionStorage[this.#tabKey])) ?? this.#device;
  }

  async restore(): Promise<void> {
    await this.#enqueue(() => this.#eraseFolders());
    const found = await this.#enqueue(() => sweep().then(() => this.#read()));
    this.#goOn(found);
  }

  #goOn(found: StoredConversation | undefined): void {
    const { linda } = this.#parts;
    if (linda.signal.aborted) return;
    if (found) this.#resume(found);
    sendUnsent(linda, `${this.#tabKey} unsent`, RESUME_WITHIN_MS);
  }

  #resume(found: StoredConversation): void {
    const { linda, store } = this.#parts;
    const isRecent = Date.now() - found.time < RESUME_WITHIN_MS;
    if (found.open && (isRecent || this.#place?.secret)) store.set({ open: true, autoOpened: true });
    // A conversation of the device may be under way in another tab, and only a page of this tab has its mark.
    const isThisTabs = this.#place?.secret || tryStorage(() => sessionStorage[`${this.#tabKey} wrote`]);
    const { unfinished, pagesWithWork } = found.checkpoint;
    if (unfinished && isRecent && isThisTabs && found.resumes < MAX_RESUMES) {
      this.#resumes = found.resumes + 1;
      linda.retry().catch(() => {});
    } else if (pagesWithWork?.includes?.(location.href.replace(/[?#].*/s, ""))) {
      // The engine puts back what it had filled, and asks again what it had asked.
      linda.refresh().catch(() => {});
    }
  }

  /** The page ends, or goes into the back-forward cache. Its turn now belongs to whichever page comes next. */
  #leave(isCached: boolean): void {
    const { linda, store, conversation, turns } = this.#parts;
    if (!mayStore(linda) || (isCached && this.#hasFailed)) return;
    const stored = new Set(this.#last.checkpoint?.messages.map(({ id }) => id));
    const unsent = store.state.messages.filter(({ id, role, delivery }) => {
      // A cached page keeps those that failed. After a failure of storage, one that is not stored may have been answered.
      if (delivery) return delivery === "queued" || !isCached;
      return role === "user" && turns.isBusy && !this.#hasFailed && !stored.has(id);
    });
    // While a reset is under way, the state still shows what it erases.
    if (!this.#isErasing && (conversation.saved?.checkpoint || !conversation.saved?.isNew))
      keepUnsent(linda, `${this.#tabKey} unsent`, unsent);
    // A confirmed press is no turn, and the next page goes on from it all the same.
    if (!isCached || !(turns.isBusy || conversation.saved?.checkpoint?.unfinished)) return;
    for (const { id } of unsent) store.apply({ drop: id });
    conversation.saved = { files: [], ...conversation.saved, isNew: true };
    turns.stopAll();
  }

  /** Back from the cache, the page takes up what is stored, as a page that loads does. */
  #comeBack(): void {
    const { conversation, engine, turns } = this.#parts;
    const takeUp = async () => {
      const wasStored = !!this.#last.revision;
      const found = await this.#enqueue(() => (conversation.saved?.isNew ? this.#read() : this.#readIfChanged()));
      // A later page has erased it, and perhaps withdrawn the consent.
      if (wasStored && !this.#last.revision) {
        show(this.#parts, undefined, []);
        conversation.consent = undefined;
      }
      if (engine.isStarted) await engine.call((engine, call) => engine.catchUp(call));
      this.#goOn(found);
    };
    if (mayStore(this.#parts.linda)) void turns.add(takeUp, undefined, false);
  }

  catchUp(isNewMessage = false): Promise<unknown> {
    if (isNewMessage) this.#resumes = 0;
    return this.#enqueue(() => this.#readIfChanged());
  }

  save(): Promise<unknown> {
    return this.#enqueue(async () => {
      const { settings, store } = this.#parts;
      const { config, startsGuided } = settings;
      const { saved, id: conversationId, isAssisted, consent } = this.#parts.conversation;
      if (!saved?.checkpoint || !mayStore(this.#parts.linda)) return;
      const conversation = {
        user: config.user,
        conversationId,
        open: store.state.open,
        guided: store.state.guided && !startsGuided,
        assisted: isAssisted,
        consent,
        resumes: this.#resumes,
        checkpoint: saved.checkpoint,
      };
      const content = stringify(conversation) + saved.files.length;
      if (content === this.#last.content) return;
      const write = (place: Place) => this.#write(place, { ...conversation, time: Date.now() }, saved);
      // Where two tabs write at once, the later one goes on with a copy of its own.
      if (!(await write(this.#place ?? this.#newPlace()))) await write(this.#newPlace());
      this.#last.content = content;
    });
  }

  /** Also after a failure: what was stored before it must still go. */
  erase(): Promise<unknown> {
    this.#erasures += 1;
    return this.#enqueue(async () => {}, true);
  }

  get #isErasing(): boolean {
    return this.#erasures > 0 || AREAS.some((area) => markIn(area, this.#erasureKeys));
  }

  /** Carries out an erasure that this page, an earlier one or another tab has asked for. */
  async #finishErasure(): Promise<void> {
    const asked = this.#erasures;
    const marks = AREAS.map((area) => markIn(area, this.#erasureKeys));
    const [isForTab, isForDevice] = marks.map((mark) => asked > 0 || !!mark);
    try {
      if (isForDevice) await this.#eraseFolders(marks[1], !marks[1]);
    } finally {
      await (isForTab ? this.#erase() : this.#eraseRecords([this.#device?.id]));
    }
    this.#erasures -= asked;
    for (const [index, area] of AREAS.entries()) {
      if (markIn(area, this.#erasureKeys) !== marks[index]) continue;
      for (const key of this.#erasureKeys) tryStorage(() => window[area].removeItem(key));
    }
  }

  /** Those of the `opfs` mounts that Linda writes to: where they are another user's, or are to be erased. */
  async #eraseFolders(erasure?: string, isUnconditional = false): Promise<void> {
    const { mounts, user } = this.#parts.settings.config;
    for (const spec of Array.isArray(mounts) ? mounts : []) {
      if (spec?.type !== "opfs" || spec.writable === false) continue;
      const { folder = DEFAULT_FOLDER } = spec;
      await (isUnconditional ? eraseFolder(folder) : eraseUnlessOwned(folder, { user, erasure }));
    }
  }

  /** Runs one job at a time, and none before an erasure is done. After a failure it runs only those that are always tried. */
  #enqueue<T>(work: () => Promise<T>, isAlwaysTried = false): Promise<T | undefined> {
    const done = this.#queue
      .then(async () => {
        if (this.#hasFailed && !isAlwaysTried) return undefined;
        if (this.#isErasing) await this.#finishErasure();
        return work();
      })
      .catch((cause) => {
        const message = `The conversation will not outlast this page: its storage cannot be used (${messageOf(cause)}). With persist: false, Linda does not try.`;
        if (!this.#hasFailed) this.#parts.hooks.report({ code: "STORAGE_FAILED", message, retryable: false });
        this.#hasFailed = true;
        // The conversation goes on, so no later page may go on from what is stored.
        const { revision } = this.#last;
        if (revision) tryStorage(() => sessionStorage.setItem(`${this.#tabKey} stale`, revision));
        return undefined;
      });
    this.#queue = done;
    return done;
  }

  async #readIfChanged(): Promise<StoredConversation | undefined> {
    const place = this.#place;
    const stored: Stored | undefined = place && (await transact((store) => result(store.get([place.id, 0]))));
    return place && stored?.revision === this.#last.revision ? undefined : this.#read();
  }

  /** Shows what is stored, in place of what this page has. */
  async #read(): Promise<StoredConversation | undefined> {
    const place = this.#place;
    const hadConversation = !!this.#last.revision;
    const [main, ...rest] = place ? await transact((store) => result<Stored[]>(store.getAll(allOf(place.id)))) : [];
    if (!place || !main) {
      // Another tab has erased the device's. A tab's own was only swept, and is written again.
      if (hadConversation && place && !place.secret) show(this.#parts, undefined, []);
      this.#last = {};
      return undefined;
    }
    if (main.format > FORMAT) throw new Error("a newer version of Linda wrote it");
    try {
      const [conversation] = await unseal<StoredConversation>(place.secret, main);
      if (conversation.user === this.#parts.settings.config.user) {
        const files = await Promise.all(rest.map((stored) => openFile(place, stored)));
        if (this.#isErasing) return undefined;
        const { checkpoint } = conversation;
        if (tryStorage(() => sessionStorage[`${this.#tabKey} stale`]) === main.revision)
          Object.assign(checkpoint, { unfinished: false, news: [...checkpoint.news, INCOMPLETE] });
        show(this.#parts, conversation, files);
        this.#last = { revision: main.revision, files: files.length, checkpoint };
        return conversation;
      }
    } catch (cause) {
      // So that the next page starts clean.
      await this.#erase();
      throw new Error(`it is damaged: ${messageOf(cause)}`);
    }
    await this.#erase();
    // A page that the last user left open must not write their conversation back.
    if (hadConversation) show(this.#parts, undefined, []);
    return undefined;
  }

  async #erase(): Promise<void> {
    // The tab's key goes at once. Its record's id stays until the record has gone, which this page may not live to see.
    const dueKey = `${this.#tabKey} erased`;
    const ids = [this.#place?.id, this.#device?.id, tryStorage(() => sessionStorage[dueKey])];
    if (this.#place?.secret) tryStorage(() => sessionStorage.setItem(dueKey, ids[0]));
    this.#last = {};
    for (const suffix of ["", " wrote", " stale", " unsent", " draft"])
      tryStorage(() => sessionStorage.removeItem(this.#tabKey + suffix));
    await this.#eraseRecords(ids);
    tryStorage(() => sessionStorage.removeItem(dueKey));
  }

  async #eraseRecords(ids: (string | undefined)[]): Promise<void> {
    if (this.#parts.settings.config.persist === false) return;
    await transact(async (store) => {
      for (const id of ids.filter((one) => one !== undefined)) {
        const { format }: Stored = Object(await result(store.get([id, 0])));
        if (!(format > FORMAT)) store.delete(allOf(id));
      }
    });
    await sweep();
  }

  #newPlace(): Place {
    const place = { id: `tab ${randomId()}`, secret: randomId() };
    sessionStorage[this.#tabKey] = stringify(place);
    this.#last = {};
    return place;
  }

  /** Returns `false`, and writes nothing, where another tab has written since. */
  async #write({ id, secret }: Place, conversation: StoredConversation, { files }: Saved): Promise<boolean> {
    const head = { format: FORMAT, revision: randomId(), expires: Date.now() + (secret ? DAY_MS : this.#keepMs) };
    const { revision, files: known = 0 } = this.#last;
    const sealFile = ({ taken, file }: SavedFile) => seal(secret, { taken, name: file?.name, type: file?.type }, file);
    const [main, ...added] = await Promise.all([seal(secret, conversation), ...files.slice(known).map(sealFile)]);
    const isWritten = await transact(async (store) => {
      const old: Stored | undefined = await result(store.get([id, 0]));
      if (old?.revision !== revision) return false;
      localStorage[STORED] = "1";
      if (!secret) sessionStorage[`${this.#tabKey} wrote`] = "1";
      store.put({ ...head, ...main }, [id, 0]);
      for (const [index, file] of added.entries()) store.put({ ...head, ...file }, [id, known + index + 1]);
      return true;
    });
    if (isWritten) this.#last = { revision: head.revision, files: files.length, checkpoint: conversation.checkpoint };
    return isWritten;
  }
}

async function openFile({ secret }: Place, stored: Stored): Promise<SavedFile> {
  type Head = Pick<SavedFile, "taken"> & Pick<File, "name" | "type">;
  const [{ taken, name, type }, bytes] = await unseal<Head>(secret, stored);
  return { taken, file: new File([bytes], name, { type }) };
}

const isWhole = ({ text, files, unread, replies, fills }: Checkpoint["messages"][number]) =>
  typeof text === "string" && [files, unread, replies, fills].every(Array.isArray);

/** Puts a stored conversation, or with none an empty one, into the state. */
function show(parts: Parts, conversation: StoredConversation | undefined, files: SavedFile[]): void {
  const { checkpoint, conversationId = "", guided, assisted = false, consent } = conversation ?? {};
  const { messages, usage, result, agent } = checkpoint ?? { ...parts.store.state, ...emptyConversation() };
  if (!messages.every(isWhole)) throw new Error("a message has lost its shape");
  const restored = messages.map((message) => ({ ...message, restored: true as const }));
  const waiting = parts.store.state.messages.filter(({ delivery }) => delivery);
  parts.store.set({
    messages: [...restored, ...waiting],
    usage,
    result,
    agent,
    guided: guided || parts.settings.startsGuided,
  });
  parts.conversation.saved = { checkpoint, files, isNew: true };
  parts.conversation.id = conversationId;
  parts.conversation.isAssisted = assisted;
  parts.conversation.consent ??= consent;
}
