// The open chat: a view of `linda.state`, and nothing more.
import { firstAgent } from "../config.js";
import type { LindaConfig, Ui } from "../generated/types.js";
import type { Linda } from "../linda.js";
import { addStyles, h } from "../ui/dom.js";
import { button, dropStaleUndos, errorCard, messageCard, pendingCard } from "./cards.js";
import { Composer, iconButton } from "./composer.js";
import { markdown } from "./markdown.js";
import css from "./panel.css";
import { STRINGS, type Strings } from "./strings.js";

const CLOSE = "M6 6l12 12M18 6 6 18";
const RESTART = "M4 5v5h5M5 15a7.5 7.5 0 1 0-.5-5";
/** A visitor who has scrolled further up than this is reading, and the log stays where it is. */
const NEAR_END_PX = 60;

export class Panel {
  #element: HTMLElement;
  #words: Strings;
  #composer: Composer;
  #scroller: HTMLElement;
  #log = h("div", { role: "log", part: "log" });
  #after = h("div", { class: "after", "aria-live": "polite" });
  #subtitle = h("small");
  #count = h("small", { class: "count" });
  #bar = h("div", { class: "bar", part: "progress" });
  #notice = h("span");
  #greeting = h("div", { class: "bubble" });
  #intro = h("div", { class: "message assistant", part: "message assistant" }, this.#greeting);
  #typing: HTMLElement;
  #ownNotice: string | undefined;
  /** The element for each thing on show, by its id, with what it was made from. */
  #cards = new Map<unknown, [source: unknown, element: HTMLElement]>();
  #isOpen = false;
  #isInline: boolean;
  #opener: HTMLElement | undefined;

  constructor(
    root: HTMLElement,
    private linda: Linda,
    ui: Ui,
    private launcher: HTMLElement,
  ) {
    const words: Strings = { ...STRINGS, ...ui.strings };
    const title = String(ui.title ?? words.title);
    const { text, privacyUrl } =
      typeof ui.notice === "object" && ui.notice ? ui.notice : { text: ui.notice, privacyUrl: undefined };
    this.#words = words;
    this.#ownNotice = text;
    this.#isInline = root.classList.contains("inline");
    this.#composer = new Composer(linda, words);
    this.#typing = h("div", { class: "typing", role: "img", "aria-label": words.working }, h("i"), h("i"), h("i"));
    this.#scroller = h(
      "div",
      { class: "scroller", tabindex: "0", role: "group", "aria-label": title },
      this.#log,
      this.#after,
    );
    const greet = (config?: LindaConfig) => {
      const first = config && firstAgent(config);
      this.#greeting.replaceChildren(
        ...markdown(String(ui.greeting ?? first?.greeting ?? config?.greeting ?? words.greeting)),
      );
    };
    greet();
    linda.link.config().then(greet, () => {});

    const privacy = privacyUrl && h("a", { href: privacyUrl, target: "_blank", rel: "noopener" }, words.privacy);
    this.#element = h(
      "div",
      {
        class: `panel ${ui.theme ?? ""}`,
        part: "panel",
        role: this.#isInline ? "region" : "dialog",
        "aria-label": title,
        hidden: true,
        onkeydown: (event: KeyboardEvent) => this.#onKey(event),
        onkeypress: keepFromPage,
        onkeyup: keepFromPage,
        ondragover: (event: DragEvent) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
        ondrop: (event: DragEvent) => {
          if (event.dataTransfer?.files.length) event.preventDefault();
          this.#composer.addFiles(event.dataTransfer?.files);
        },
      },
      h(
        "div",
        { class: "header", part: "header" },
        h("div", { class: "title" }, h("b", {}, title), this.#subtitle),
        this.#count,
        iconButton(RESTART, words.restart, () => linda.reset()),
        !this.#isInline && iconButton(CLOSE, words.close, () => linda.close("visitor")),
      ),
      this.#bar,
      this.#scroller,
      this.#composer.element,
      h(
        "small",
        { class: "notice", part: "notice" },
        this.#notice,
        " ",
        privacy && /^https?:/.test(privacy.href) && privacy,
      ),
    );
    addStyles(root.getRootNode() as ShadowRoot, css);
    root.append(this.#element);
    // An inline chat is there from the start, so it waits for a sign that it is wanted.
    if (this.#isInline)
      this.#element.addEventListener("focusin", () => linda.open().then((isOpen) => isOpen && this.#warmUp()));
  }

  render(isOpen: boolean): void {
    const { messages, pending, error, status, progress, guided } = this.linda.state;
    const [words, scroller, last] = [this.#words, this.#scroller, messages.at(-1)];
    const follows =
      scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX || last?.delivery === "queued";
    const isBusy = status === "working" || (status === "loading" && last?.delivery === "queued");
    const cards = new Map<unknown, [unknown, HTMLElement]>();
    const card = (id: unknown, source: unknown, make: () => HTMLElement) => {
      const [old, element] = this.#cards.get(id) ?? [];
      cards.set(id, [source, element && old === source ? element : make()]);
      return cards.get(id)?.[1] as HTMLElement;
    };
    const reply = (text: string) => button(text, () => this.linda.send(text));
    const hadFocus = this.#element.matches(":focus-within");

    arrange(this.#log, [
      messages[0]?.role !== "assistant" && this.#intro,
      ...messages.map((message) => card(message.id, message, () => messageCard(message, this.linda, words))),
    ]);
    dropStaleUndos(this.#log);
    arrange(this.#after, [
      ...pending.map((entry) => card(entry.id, entry.id, () => pendingCard(entry, this.linda, words))),
      error && card("error", error, () => errorCard(error, this.linda, words)),
      isBusy && !last?.streaming && pending[0]?.kind !== "agree" && this.#typing,
      !isBusy &&
        !!last?.replies.length &&
        card("replies", last, () => h("div", { class: "row" }, ...last.replies.map(reply))),
    ]);
    this.#cards = cards;
    this.#composer.render(isBusy);
    this.#subtitle.textContent = guided ? words.guided : words.model;
    this.#notice.textContent = this.#ownNotice ?? (guided ? words.guidedNotice : words.modelNotice);
    this.#count.textContent = progress.total
      ? words.progress.replace("{filled}", `${progress.filled}`).replace("{total}", `${progress.total}`)
      : "";
    this.#bar.style.setProperty("--done", `${progress.filled / (progress.total || 1)}`);
    // The button that was pressed may have gone with its card.
    if (hadFocus && !this.#element.matches(":focus-within")) this.#composer.box.focus({ preventScroll: true });
    if (isOpen !== this.#isOpen) this.#toggle(isOpen, hadFocus);
    if (follows) scroller.scrollTop = scroller.scrollHeight;
  }

  #toggle(isOpen: boolean, hadFocus: boolean): void {
    this.#isOpen = isOpen;
    this.#element.hidden = !isOpen;
    if (this.#isInline) return;
    if (isOpen) {
      const focused = document.activeElement as HTMLElement | null;
      this.#opener = focused?.matches("body,linda-chat") ? undefined : (focused ?? undefined);
      if (!this.linda.link.isUninvited) this.#composer.box.focus({ preventScroll: true });
      this.#warmUp();
    } else if (hadFocus) (this.#opener ?? this.launcher).focus({ preventScroll: true });
  }

  /** A failure is reported to the owner now, and shown when the visitor sends something. */
  #warmUp(): void {
    this.linda.link.call("warm").catch(() => {});
  }

  #onKey(event: KeyboardEvent): void {
    keepFromPage(event);
    if (event.key !== "Escape" || event.isComposing || this.#isInline) return;
    event.preventDefault();
    this.linda.close("visitor");
  }
}

/** The page's shortcuts must not fire while the visitor writes. Tab is left to a dialog's focus trap. */
function keepFromPage(event: KeyboardEvent): void {
  if (event.key !== "Tab") event.stopPropagation();
}

/** Makes these the children, and leaves alone those that are in place, so that nothing is read out twice. */
function arrange(parent: HTMLElement, wanted: (HTMLElement | false | null)[]): void {
  const children = new Set(wanted.filter((child): child is HTMLElement => !!child));
  for (const child of [...parent.children]) if (!children.has(child as HTMLElement)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}
