// Rich text editors. Their model follows editing events, not the DOM.
import { all, windowOf } from "../dom.js";
import { blur, editEvent, fire, focus, hasFocus } from "../input.js";
import type { Pool } from "../pool.js";
import { isVisible } from "../sight.js";
import { nextFrame } from "../wait.js";
import { type Driver, Widget } from "../widget.js";

export function recogniseEditor(element: Element, pool: Pool): Widget | undefined {
  pool.take(pool.inside(element));
  return isVisible(element) ? new Widget(editor, element) : undefined;
}

const selectAll = (element: Element) => element.ownerDocument.getSelection()?.selectAllChildren(element);

/** Edits the selection as the browser would. That is wherever the focus is, so only while the element has it. */
function edit(element: Element, text: string): void {
  if (hasFocus(element)) element.ownerDocument.execCommand(text ? "insertText" : "delete", false, text);
}

export function replaceAll(element: Element, text: string): void {
  if (!(element as HTMLElement).isContentEditable) return;
  selectAll(element);
  edit(element, text);
}

/** Gives whether the editor took the text. */
function paste(element: Element, text: string): boolean {
  const clipboardData = new (windowOf(element).DataTransfer)();
  clipboardData.setData("text/plain", text);
  return !fire(element, "ClipboardEvent", "paste", { clipboardData });
}

const plainText = (element: Element) =>
  // biome-ignore lint/performance/useDomNodeTextContent: only it has the line breaks between paragraphs.
  (element as HTMLElement).innerText
    .replace(/[\u200b\ufeff]/g, "")
    .replaceAll("\u00a0", " ")
    .replaceAll("\n\n", "\n")
    .trim();

const editor: Driver = {
  read({ anchor }) {
    // Some editors draw their placeholder as a node that cannot be edited.
    const isPlaceholder = all(anchor, "[contenteditable=false]").some(
      (fixed) => plainText(fixed) === plainText(anchor),
    );
    return { kind: "richtext", value: isPlaceholder ? "" : plainText(anchor) };
  },

  async write({ widget: { anchor }, text = "", byKeys }) {
    focus(anchor);
    await nextFrame();
    selectAll(anchor);
    // An editor learns of the selection from an event that comes later.
    await nextFrame();
    const isPasted = !byKeys && text && paste(anchor, text);
    if (!isPasted && editEvent(anchor, "beforeinput", text)) edit(anchor, text);
    await nextFrame();
    blur(anchor);
    anchor.ownerDocument.getSelection()?.removeAllRanges();
  },
};
