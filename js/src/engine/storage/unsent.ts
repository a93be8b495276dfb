// Messages that a page ended on before they were in a stored checkpoint. The next page of the tab sends them.
import type { Linda } from "../../base/api.js";
import { addToDraft, withoutSecrets } from "../../base/draft.js";
import { mayStore } from "../../base/flow.js";
import { stringify } from "../../base/json.js";
import { STORED, tryStorage } from "../../base/storage.js";
import type { ChatMessage } from "../../base/types.js";

interface Unsent {
  user?: string;
  time: number;
  messages: Pick<ChatMessage, "id" | "text">[];
}

/** One that cannot be sent again as it was goes into the draft, for the visitor to complete. */
export function keepUnsent(linda: Linda, key: string, unsent: ChatMessage[]): void {
  if (!mayStore(linda)) return;
  const messages: Unsent["messages"] = [];
  for (const { id, text, files, delivery } of unsent) {
    if (delivery !== "failed" && !files.length && withoutSecrets(linda, text) === text) messages.push({ id, text });
    else addToDraft(linda, text);
  }
  if (!messages.length) return;
  tryStorage(() => {
    sessionStorage[key] = stringify({ user: linda.config.user, time: Date.now(), messages } satisfies Unsent);
    localStorage[STORED] = "1";
  });
}

/** A router ends the instance with no `pagehide`. Its form may have gone by then, so each is masked as it is queued. */
export function draftQueuedOnDestroy(linda: Linda): void {
  let masked = new Map<string, string>();
  const mask = () => {
    const queued = linda.state.messages.filter(({ delivery }) => delivery === "queued");
    masked = new Map(queued.map(({ id, text }) => [id, masked.get(id) ?? withoutSecrets(linda, text)]));
  };
  mask();
  linda.subscribe(mask);
  linda.signal.addEventListener("abort", () => {
    for (const text of masked.values()) addToDraft(linda, text);
  });
}

/** Sends those that the conversation does not have. After `withinMs` they only go into the draft. */
export function sendUnsent(linda: Linda, key: string, withinMs: number): void {
  const unsent: Unsent | undefined = tryStorage(() => JSON.parse(sessionStorage[key]));
  tryStorage(() => sessionStorage.removeItem(key));
  if (!Array.isArray(unsent?.messages) || unsent.user !== linda.config.user) return;
  for (const { id, text } of unsent.messages) {
    if (linda.state.messages.some((message) => message.id === id)) continue;
    if (Date.now() - unsent.time < withinMs) linda.send(text).catch(() => {});
    else addToDraft(linda, text);
  }
}
