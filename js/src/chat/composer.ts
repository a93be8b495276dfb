import type { Linda } from "../linda.js";
import { h, icon } from "../ui/dom.js";
import { button } from "./cards.js";
import type { Strings } from "./strings.js";

const SEND = "M12 19V5m-6 6 6-6 6 6";
const STOP = "M8 8h8v8H8z";
const CLIP = "m20 11-8.2 8.2a5 5 0 0 1-7-7L13 4a3.3 3.3 0 0 1 4.7 4.7l-8.2 8.2a1.7 1.7 0 0 1-2.4-2.4L14.5 7";
/** What a browser reports for a key that an input method has taken. */
const COMPOSING_KEY = 229;

export const iconButton = (path: string, label: string, onclick: () => unknown) =>
  h("button", { type: "button", class: "icon", "aria-label": label, title: label, onclick }, icon(path));

/** The text box, its files and its buttons. It is no `<form>`, so that nothing in the page takes it for one. */
export class Composer {
  readonly element: HTMLElement;
  readonly box: HTMLTextAreaElement;
  #files: File[] = [];
  #fileList = h("div", { class: "row" });
  #send: HTMLElement;
  #stop: HTMLElement;

  constructor(
    private linda: Linda,
    private words: Strings,
  ) {
    const onkeydown = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === COMPOSING_KEY) return;
      event.preventDefault();
      this.#submit();
    };
    const onpaste = (event: ClipboardEvent) =>
      event.clipboardData?.getData("text") || this.addFiles(event.clipboardData?.files);
    this.box = h("textarea", {
      rows: "1",
      dir: "auto",
      part: "input",
      placeholder: words.placeholder,
      "aria-label": words.message,
      onkeydown,
      onpaste,
    });
    const picker = h("input", { type: "file", multiple: true, hidden: true });
    picker.addEventListener("change", () => {
      this.addFiles(picker.files);
      picker.value = "";
    });
    this.#send = iconButton(SEND, words.send, () => this.#submit());
    this.#stop = iconButton(STOP, words.stop, () => {
      linda.stop();
      this.box.focus();
    });
    for (const main of [this.#send, this.#stop]) main.classList.add("primary");
    const attach = iconButton(CLIP, words.attach, () => picker.click());
    this.element = h(
      "div",
      { class: "composer", part: "composer" },
      this.#fileList,
      h("div", { class: "entry" }, attach, this.box, picker, this.#stop, this.#send),
    );
  }

  render(isBusy: boolean): void {
    this.#stop.hidden = !isBusy;
    this.#send.hidden = isBusy;
  }

  addFiles(files: FileList | null | undefined): void {
    this.#setFiles([...this.#files, ...(files ?? [])]);
  }

  #setFiles(files: File[]): void {
    this.#files = files;
    const chip = (file: File) => {
      const remove = button(`${file.name} ×`, () => this.#setFiles(this.#files.filter((other) => other !== file)));
      remove.ariaLabel = `${this.words.remove}: ${file.name}`;
      return remove;
    };
    this.#fileList.replaceChildren(...files.map(chip));
  }

  #submit(): void {
    const { box, linda } = this;
    const text = box.value.trim();
    if (!text && !this.#files.length) return;
    linda.link.watch.stopTyping();
    const files = this.#files;
    linda.send(text, { files }).catch(({ code }) => {
      // These two leave no "Try again" button.
      const isUnsent = linda.state.messages.some((message) => message.delivery && message.text === text);
      if (code !== "MESSAGE_TOO_LONG" && !(code === "ABORTED" && isUnsent)) return;
      box.value ||= text;
      this.#setFiles([...files, ...this.#files]);
    });
    box.value = "";
    this.#setFiles([]);
    box.focus();
  }
}
