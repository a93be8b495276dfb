// What stands in the log: messages, receipts, questions and failures.
import type { LindaError } from "../errors.js";
import type { Fill } from "../generated/types.js";
import type { Linda } from "../linda.js";
import type { ChatMessage, Pending } from "../types.js";
import { h, icon } from "../ui/dom.js";
import { markdown } from "./markdown.js";
import { errorKey, type Strings } from "./strings.js";

const TICK = "m5 13 4 4L19 7";
const WARNING = "M12 8v4.5m0 3.5v.01M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0";
const LOW_CONFIDENCE = 0.7;

export const button = (text: string, onclick: () => unknown, kind = "") =>
  h("button", { type: "button", class: `chip ${kind}`, onclick }, text);

export function messageCard(message: ChatMessage, linda: Linda, words: Strings): HTMLElement {
  const { role, text, files, fills, delivery, streaming } = message;
  const body = role === "user" ? [h("p", {}, text)] : markdown(text);
  return h(
    "div",
    // A screen reader waits for the end of a busy message, and so reads it once.
    { class: `message ${role}`, part: `message ${role}`, "aria-busy": streaming && "true" },
    fills.length > 0 &&
      h(
        "div",
        { class: "card fills", part: "fills" },
        h("b", {}, words.filled),
        h("ul", {}, ...fills.map((fill) => fillRow(fill, linda, words))),
      ),
    (text || files.length > 0) &&
      h("div", { class: "bubble", dir: "auto" }, ...body, ...files.map((name) => h("small", {}, name))),
    delivery === "failed" && h("small", { class: "bad" }, words.notSent),
  );
}

/** From the receipt, so it is true whatever the model says. */
function fillRow({ field, label, value, status, confidence }: Fill, linda: Linda, words: Strings): HTMLElement {
  const isUnsure = (confidence ?? 1) < LOW_CONFIDENCE;
  const remark = status === "invalid" ? words.invalid : status === "failed" ? words.failed : isUnsure && words.unsure;
  const undo = h("button", { type: "button", class: "link", "aria-label": `${words.undo}: ${label}` }, words.undo);
  const row = h(
    "li",
    { class: remark ? "bad" : "good", "data-field": field },
    icon(remark ? WARNING : TICK),
    h(
      "span",
      {},
      h("small", {}, label, remark && ` · ${remark}`),
      h("span", { class: "value", dir: "auto" }, value || "–"),
    ),
    status !== "failed" && undo,
  );
  undo.addEventListener("click", async () => {
    const outcome = (await linda.undo(field).catch(() => undefined))?.fields[field];
    const isUndone = outcome?.status === "filled" || outcome?.status === "invalid";
    row.classList.toggle("undone", isUndone);
    const outcomeNote = h("small", { tabindex: "-1" }, isUndone ? words.undone : words.notUndone);
    const hadFocus = undo.matches(":focus");
    undo.replaceWith(outcomeNote);
    if (hadFocus) outcomeNote.focus();
  });
  return row;
}

/** `undo(field)` takes back a field's last change, so only its last row may offer it. */
export function dropStaleUndos(log: HTMLElement): void {
  const later = new Set<string | undefined>();
  for (const row of [...log.querySelectorAll<HTMLElement>("[data-field]")].reverse()) {
    if (later.has(row.dataset.field)) row.querySelector("button")?.remove();
    later.add(row.dataset.field);
  }
}

export function pendingCard({ id, kind, text, review }: Pending, linda: Linda, words: Strings): HTMLElement {
  const answer = (yes: boolean) => () => linda.confirm(id, yes).catch((error) => linda.link.fail(error));
  const [yes, no] =
    kind === "submit" ? [words.submit, words.notYet] : [kind === "agree" ? words.agree : words.yes, words.no];
  return h(
    "div",
    { class: "card pending", part: "pending", role: "group", "aria-label": text },
    h("b", { dir: "auto" }, text),
    review.length > 0 &&
      h("dl", {}, ...review.flatMap(([label, value]) => [h("dt", {}, label), h("dd", { dir: "auto" }, value)])),
    h("div", { class: "row" }, button(yes, answer(true), "primary"), button(no, answer(false))),
  );
}

export function errorCard({ code, message }: LindaError, linda: Linda, words: Strings): HTMLElement {
  const key = errorKey(code);
  const isFinal = code === "MESSAGE_TOO_LONG" || code === "TOKEN_LIMIT";
  const offersGuided =
    !linda.state.guided && code !== "VETOED" && ["errorModel", "errorBusy", "errorStuck", "errorLimit"].includes(key);
  return h(
    "div",
    { class: "card error", part: "error", role: "alert" },
    // A veto's reason is the owner's own words.
    h("p", {}, code === "VETOED" ? message : words[key]),
    h(
      "div",
      { class: "row" },
      !isFinal && button(words.retry, () => linda.retry(), "primary"),
      offersGuided && button(words.goGuided, () => linda.retry({ guided: true })),
    ),
  );
}
