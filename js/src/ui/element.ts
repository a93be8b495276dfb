// `<linda-chat>`: the launcher, which is all that a page pays for until the chat is opened.
import type { Panel } from "../chat/panel.js";
import type { Ui } from "../generated/types.js";
import type { Linda } from "../linda.js";
import { addStyles, h, icon } from "./dom.js";
import css from "./launcher.css";

export interface LindaChat extends HTMLElement {
  /** The instance that it shows. `attach()` sets it. */
  linda: Linda | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    "linda-chat": LindaChat;
  }
}

const TAG = "linda-chat";
const BUBBLE = "M21 12a8 8 0 0 1-11.6 7.1L4 20.5l1.4-5.1A8 8 0 1 1 21 12Z";
const DIALOGS = "dialog[open],[role=dialog],[role=alertdialog]";

/** The chats that Linda placed itself. One that the owner placed is inline. */
const floating = new Map<Element, { hasButton: boolean }>();

/** Registers `<linda-chat>`. `attach()` does this too. */
export function defineChat(): void {
  if (customElements.get(TAG)) return;
  customElements.define(
    TAG,
    class extends HTMLElement implements LindaChat {
      #root = this.attachShadow({ mode: "open" });
      #linda: Linda | undefined;
      #binding: AbortController | undefined;

      constructor() {
        super();
        addStyles(this.#root, css);
      }

      get linda() {
        return this.#linda;
      }

      set linda(linda) {
        this.#binding?.abort();
        this.#binding = new AbortController();
        this.#linda = linda;
        if (linda) bind(this.#root, linda, AbortSignal.any([this.#binding.signal, linda.link.lifetime.signal]));
      }

      // A dialog that the chat had moved into has gone.
      disconnectedCallback() {
        queueMicrotask(() => floating.has(this) && !this.isConnected && place(this, document.body));
      }
    },
  );
}

export function showChat(linda: Linda, hasButton: boolean): void {
  const { signal } = linda.link.lifetime;
  // The owner's own element may still be to come.
  if (document.readyState === "loading") {
    document.addEventListener("DOMContentLoaded", () => showChat(linda, hasButton), { signal });
    return;
  }
  defineChat();
  const isFor = (chat: LindaChat) =>
    !chat.hasAttribute("for") ||
    document.getElementById(chat.getAttribute("for")?.replace("#", "") ?? "") === linda.form;
  const placed = [...document.querySelectorAll(TAG)].find(
    (chat) => chat.linda === linda || (!chat.linda && isFor(chat)),
  );
  const chat = placed ?? document.createElement(TAG);
  if (!placed) floating.set(chat, { hasButton });
  if (chat.linda !== linda) chat.linda = linda;
  signal.addEventListener("abort", () => {
    chat.linda = undefined;
    if (floating.delete(chat)) chat.remove();
  });
  if (placed) return;
  // Outside a modal dialog the chat would be inert, or a click on it would dismiss the dialog.
  const follow = () => {
    const holder =
      linda.form?.closest(DIALOGS) ?? linda.form?.querySelector("dialog:modal,[aria-modal=true]:focus-within");
    place(chat, holder?.getClientRects().length ? holder : document.body);
  };
  for (const type of ["focusin", "close", "click"])
    document.addEventListener(type, () => setTimeout(() => signal.aborted || follow()), { capture: true, signal });
  follow();
}

function place(chat: Element, parent: Element): void {
  if (chat.parentNode === parent) return;
  parent.append(chat);
  chat.removeAttribute("aria-hidden");
  chat.removeAttribute("inert");
  // The top layer escapes a transform, which would make the chat scroll away and be clipped with its parent.
  const root = chat.shadowRoot?.firstElementChild as HTMLElement;
  root.popover = parent === document.body && getComputedStyle(parent).transform === "none" ? null : "manual";
  if (root.popover) root.showPopover?.();
}

function bind(shadow: ShadowRoot, linda: Linda, signal: AbortSignal): void {
  const { link } = linda;
  const place = floating.get(shadow.host);
  let caption = "Fill by chat";
  const label = h("span", {}, caption);
  const preload = () => link.load("chat").catch(() => {});
  const launcher = h(
    "button",
    {
      type: "button",
      class: "launcher",
      part: "launcher",
      "aria-haspopup": "dialog",
      onpointerenter: preload,
      onfocus: preload,
      onclick: () => linda.open(),
    },
    icon(BUBBLE),
    label,
  );
  const root = h("div", { class: place ? "root" : "root inline" }, launcher);
  root.style.setProperty("--slot", String([...floating.keys()].indexOf(shadow.host)));
  shadow.replaceChildren(root);

  let panel: Promise<Panel> | undefined;
  let shown: Panel | undefined;
  const ui: Promise<Ui> = link.config().then(
    (config) => config.ui ?? {},
    () => ({}),
  );
  void ui.then(({ position, strings }) => {
    root.classList.toggle("left", position === "bottom-left");
    caption = strings?.launcher ?? caption;
    label.textContent = caption;
  });

  const render = () => {
    const isOpen = !place || linda.state.open;
    launcher.hidden = !place?.hasButton || (isOpen && !!shown);
    shown?.render(isOpen);
    if (!isOpen || panel) return;
    panel = Promise.all([link.load("chat"), ui]).then(
      ([{ Panel }, settings]) => new Panel(root, linda, settings, launcher),
    );
    panel.then(
      (made) => {
        shown = made;
        label.textContent = caption;
        if (!signal.aborted) render();
      },
      (error) => {
        if (place) panel = undefined;
        label.textContent = "Chat unavailable. Try again";
        link.fail(error);
        linda.close("error");
      },
    );
  };
  const unsubscribe = linda.subscribe(render);
  signal.addEventListener("abort", () => {
    unsubscribe();
    root.remove();
  });
  render();
}
