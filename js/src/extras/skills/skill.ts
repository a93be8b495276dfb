// What a built-in skill reaches Linda through.

import type { Linda } from "../../base/api.js";
import { stringify } from "../../base/json.js";
import { serialQueue } from "../../base/serial-queue.js";
import type { Json, LindaState, Question, Receipt } from "../../base/types.js";
import type { Vfs } from "../../base/vfs.js";
import type { Field } from "../../generated/types.js";
import type { Writes } from "./checks.js";
import { stringsOf } from "./strings.js";

/** A tool's refusal: the model hears it, and it is no error of the owner's. */
export class Refusal extends Error {}

/** In a list of a result's fields, it stands for which fields are on show. */
export const SHOWN_FIELDS = "*";

export const ASKED = {
  status: "pending",
  message: "The visitor has a card in the chat. End your turn with one short line: their answer comes next.",
};

const GOING_ON = /^\W*(continue|weiter|continuer|continuar|続ける|続けて|متابعة)\W*$/iu;
const REFUSING = /^\W*(no|not|don.t|skip|nein|non|não)\b|\b(later|später|plus tard|más tarde|depois)\b|後で/iu;

export const isEmpty = ({ value, filled }: Field): boolean =>
  value === undefined ? !filled : value === false || (value !== true && value.length === 0);

/** Why the page did not take a write, if it did not. */
export function complaintOf({ fields }: Receipt): [field: string, message: string] | undefined {
  const [name, outcome] = Object.entries(fields).find(([, { status }]) => status !== "filled") ?? [];
  return name === undefined ? undefined : [name, outcome?.message ?? ""];
}

/** The same writes, each saying whether it may replace the visitor's own value. */
export const withOverwrite = (writes: Writes, overwrite: boolean): Writes =>
  Object.fromEntries(Object.entries(writes).map(([name, value]) => [name, { value, overwrite }]));

/** The one that `wanted` names, or without it the only one. */
export function choose<T>(all: T[], idOf: (one: T) => string, wanted: string | undefined, what: string): T {
  const [found, other] = all.filter((one) => !wanted || idOf(one) === wanted);
  if (found !== undefined && other === undefined) return found;
  throw new Refusal(all.length ? `Name the ${what}: ${all.map(idOf).join(", ")}.` : `The form shows no ${what}.`);
}

export class Skill {
  /** For what is done in the model's place: the agent's limits hold, and the chat shows the fills with Undo. */
  readonly asAgent: Vfs;
  /** For what the visitor entered in a card. */
  readonly asVisitor: Vfs;
  #folder: string;
  #cards = new Map<string, AbortController>();
  /** A skill's jobs run one at a time, since each reads its result and then writes it. */
  readonly enqueue = serialQueue();
  #notes = new WeakMap<AbortSignal, Map<string, unknown>>();

  constructor(
    readonly linda: Linda,
    readonly name: string,
  ) {
    this.asAgent = linda.scope({ source: "agent" }).vfs;
    this.asVisitor = linda.scope({ source: "visitor" }).vfs;
    this.#folder = `/skills/installed/${name}`;
  }

  /** What lasts as long as this conversation does on this page, and is never stored. */
  get notes(): Map<string, unknown> {
    const { signal } = this.linda.conversation;
    const notes = this.#notes.get(signal) ?? new Map();
    this.#notes.set(signal, notes);
    return notes;
  }

  /** Whether the chat has changed length since this was last asked. */
  hasNewMessages(): boolean {
    const { length } = this.linda.state.messages;
    const seen = this.notes.get("messages");
    this.notes.set("messages", length);
    return length !== seen;
  }

  tool<Args>(name: string, description: string, properties: object, run: (args: Args) => Promise<unknown>): void {
    const schema = { type: "object", properties };
    const refuse = (error: unknown) => {
      if (error instanceof Refusal) return { status: "rejected", message: error.message };
      throw error;
    };
    const handler = (args: Args) => this.enqueue(() => run(args)).catch(refuse);
    this.linda.tool(name, { description, schema, skill: this.name, handler });
  }

  /** The fields as they are at this moment. */
  async fields(): Promise<readonly Field[]> {
    await this.linda.vfs.ls("/page/form/fields");
    return this.linda.state.fields;
  }

  async actions(): Promise<Json[]> {
    const { vfs } = this.linda;
    const texts = await Promise.all(
      (await vfs.ls("/page/actions")).map(({ name }) => this.read(`/page/actions/${name}`)),
    );
    return texts.flatMap((text) => (text ? [JSON.parse(text)] : []));
  }

  /** A file's text, or nothing where there is no such file. */
  read(path: string): Promise<string> {
    return this.linda.vfs.read(path).catch((error) => {
      if (error.code !== "ENOENT") throw error;
      return "";
    });
  }

  /** The text of each of the visitor's files, the latest first. */
  async visitorsFiles(): Promise<{ path: string; text: string }[]> {
    const ids = (await this.linda.vfs.ls("/user/files")).map(({ name }) => name);
    ids.sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
    const paths = ids.map((id) => `/user/files/${id}`);
    return Promise.all(paths.map(async (path) => ({ path, text: await this.read(`${path}/parsed/text.md`) })));
  }

  fill(writes: Writes, vfs = this.asAgent): Promise<Receipt> {
    return vfs.write("/page/form/values.json", writes);
  }

  /** The result, unless there is none or it has lapsed. */
  async result<T>(): Promise<T | null> {
    const text = await this.read(`${this.#folder}/result.json`);
    return text ? JSON.parse(text) : null;
  }

  /** The result as it was last given, from which one that has lapsed is made again. */
  async last<T>(): Promise<T | null> {
    const result = await this.result<T>();
    if (result) this.notes.set("result", result);
    return (this.notes.get("result") ?? null) as T | null;
  }

  /** Names the fields that the next result is about. It lapses when they no longer hold what they do now. */
  async restOn(fields: string[]): Promise<void> {
    const known = [SHOWN_FIELDS, ...this.linda.state.fields.map(({ name }) => name)];
    const named = known.filter((name) => fields.includes(name));
    await this.linda.vfs.write(`${this.#folder}/result-fields.json`, stringify(named));
  }

  /** `null` takes the result back. Without `fields`, it rests on those given to `restOn`. */
  async save(result: unknown, fields?: string[]): Promise<void> {
    if (fields) await this.restOn(fields);
    await this.linda.vfs.write(`${this.#folder}/result.json`, stringify(result));
    this.notes.set("result", result);
  }

  /** Shows a card, in the place of an earlier one with the same key. Its answer waits for the skill's other jobs. */
  show(key: string, { answered, ...question }: Question): void {
    this.withdraw(key);
    const card = new AbortController();
    this.#cards.set(key, card);
    this.markShown(key);
    this.linda
      .ask({ ...question, signal: card.signal, answered: (yes) => this.enqueue(async () => answered?.(yes)) })
      .catch((error) => this.linda.report(error))
      .finally(() => this.#cards.get(key) === card && this.#cards.delete(key));
  }

  /** The visitor's latest message. */
  get said(): { id: string; text: string } | undefined {
    return this.linda.state.messages.findLast(({ role }) => role === "user");
  }

  markShown(key: string): void {
    this.notes.set(`shown ${key}`, this.said?.id ?? "");
  }

  /** The visitor's latest message, if it came after that card was last shown. */
  saidSinceShown(key: string): string {
    const { said } = this;
    return said && (this.notes.get(`shown ${key}`) ?? said.id) !== said.id ? said.text.trim() : "";
  }

  /** Whether the visitor has asked for that card since it was last shown: by one of `words`, or its field's label. */
  isAskedFor(key: string, field: string, words: RegExp): boolean {
    const said = this.saidSinceShown(key);
    if (!said || this.isShowing(key)) return false;
    const { label = "", ...state } = this.linda.state.fields.find(({ name }) => name === field) ?? ({} as Field);
    const isNamed = label.length > 2 && said.toLowerCase().includes(label.toLowerCase());
    const isOpen = !field || isEmpty(state as Field);
    return !REFUSING.test(said) && (isNamed || words.test(said) || (isOpen && GOING_ON.test(said)));
  }

  /** Whether that card waits for its answer. A second one would lose what has been typed into it. */
  isShowing(key: string): boolean {
    return this.#cards.has(key);
  }

  withdraw(key: string): void {
    this.#cards.get(key)?.abort();
    this.#cards.delete(key);
  }

  /** Withdraws the cards whose fields have left the page, or were filled there. */
  keepOnly(keys: string[]): void {
    for (const key of this.#cards.keys()) if (!keys.includes(key)) this.withdraw(key);
  }

  async isInstalled(): Promise<boolean> {
    return (await this.linda.vfs.ls("/skills/installed")).some(({ name }) => name === this.name);
  }

  /** For what no tool call began. Returns whether the current agent has the skill, and `onSkillActivate` allows it. */
  async activate(): Promise<boolean> {
    if (!(await this.isInstalled())) return false;
    if (!this.notes.has("active")) {
      const isVetoed = (error: { code: string }) => (error.code === "EACCES" ? false : Promise.reject(error));
      this.notes.set("active", await this.linda.vfs.read(`${this.#folder}/SKILL.md`).then(() => true, isVetoed));
    }
    return !!this.notes.get("active");
  }

  /** Whether guided mode has come to that field: the chat is open, and all that is required above it is filled. */
  isReached(field: string): boolean {
    const { fields, guided, open } = this.linda.state;
    const above = fields.slice(
      0,
      Math.max(
        0,
        fields.findIndex(({ name }) => name === field),
      ),
    );
    return guided && open && above.every((one) => !one.required || one.disabled || !isEmpty(one));
  }

  /**
   * Guided mode calls no tools, so a card comes by itself when its field is reached. It comes again if the field is
   * emptied, or the visitor asks for it in one of `words`.
   */
  async isDue(key: string, field: string, words: RegExp): Promise<boolean> {
    const { fields, guided, open } = this.linda.state;
    const isOpen = fields.every((one) => one.name !== field || isEmpty(one));
    if (!isOpen) this.notes.set(`filled ${key}`, true);
    else if (this.notes.delete(`filled ${key}`) && !this.isShowing(key)) this.notes.delete(`shown ${key}`);
    const isFirst = isOpen && this.isReached(field) && !this.notes.has(`shown ${key}`);
    return guided && open && (isFirst || this.isAskedFor(key, field, words)) && (await this.activate());
  }

  /** Runs `job` in each turn of guided mode, before it replies: what the job fills is listed under that reply. */
  beforeReply(job: (files: string[]) => Promise<unknown>): void {
    this.linda.on("beforeGuidedReply", async ({ files }) => {
      await this.fields();
      await this.enqueue(() => job(files));
    });
  }

  /**
   * Like `follow`, for a job whose card takes the place of guided mode's questions. It also runs before each reply,
   * which then points at the card.
   */
  followWithCard(job: () => Promise<unknown>): void {
    this.follow(job);
    this.linda.on("beforeGuidedReply", async () => {
      await this.fields();
      await this.enqueue(job);
      return this.#cards.size ? { mutation: { text: stringsOf(this, {}).below } } : undefined;
    });
  }

  /** Runs `job` between turns when the form or the chat has changed, and before `complete` reads the result. */
  follow(job: (isCompleting: boolean) => Promise<unknown>): void {
    const { linda } = this;
    let seen: unknown[] = [];
    let isWaiting = false;
    const isAtRest = ({ status, fields, messages }: LindaState) =>
      status !== "loading" && status !== "working" && fields.length + messages.length > 0 && linda.started;
    linda.subscribe((state) => {
      const now = [state.fields, state.messages.length, state.open, state.guided, state.agent];
      if (!isAtRest(state) || now.every((one, at) => one === seen[at])) return;
      seen = now;
      if (isWaiting) return;
      isWaiting = true;
      const run = () => {
        isWaiting = false;
        return job(false);
      };
      this.enqueue(run).catch((error) => this.linda.report(error));
    });
    linda.on("onToolCall", async ({ tool }) => {
      if (tool !== "complete") return;
      try {
        await this.fields();
        await this.enqueue(() => job(true));
      } catch (error) {
        // A result that could not be checked again must not go out. With none, the form can go without the skill.
        if (await this.last()) throw error;
        this.linda.report(error);
      }
    });
  }
}
