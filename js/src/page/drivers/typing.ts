// Typing key by key, for a mask that ignores a whole value.
import { attr, focused, is, textOfValue } from "../dom.js";
import { editEvent, focus, key, setNative, setSelection, setText, typeChar } from "../input.js";
import { nextTask, sleep } from "../wait.js";

/** Masks place their caret a moment after the focus comes. */
const MASK_READY_MS = 20;

/** Clears the input and types `text`. Gives the input that has the caret in the end, as a page may rebuild it. */
export async function typeKeys(element: Element, text: string): Promise<Element> {
  let input = element;
  const follow = async () => {
    await nextTask();
    const holder = focused();
    // The focus may as well be in another field, where the visitor has put it.
    const isSame = ["name", "placeholder"].every((name) => attr(holder, name) === attr(input, name));
    if (!input.isConnected && is(holder, "input,textarea") && isSame) input = holder as Element;
  };
  focus(input);
  await sleep(MASK_READY_MS);
  setSelection(input, 0, textOfValue(input).length);
  await key(input, "Backspace");
  setText(input, "");
  await follow();
  for (const letter of text) {
    await typeChar(input, letter, () => insertAtCaret(input as HTMLInputElement, letter));
    await follow();
  }
  return input;
}

function insertAtCaret(input: HTMLInputElement, letter: string): void {
  const { value, selectionStart, selectionEnd } = input;
  const before = value.slice(0, selectionStart ?? value.length) + letter;
  setNative(input, "value", before + value.slice(selectionEnd ?? value.length));
  setSelection(input, before.length, before.length);
  editEvent(input, "input", letter);
}
