// Acting as a person does: the events that a pointer and a keyboard would send.
import { focused, is, windowOf } from "./dom.js";
import { microtasks } from "./wait.js";

type EventClass =
  "Event" | "InputEvent" | "FocusEvent" | "KeyboardEvent" | "MouseEvent" | "PointerEvent" | "ClipboardEvent";

const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
};

/** Sends an event made in the element's own window. Gives whether nobody cancelled it. */
export function fire(element: Element, kind: EventClass, name: string, init: Record<string, unknown> = {}): boolean {
  const view = windowOf(element);
  const bubbles = !["focus", "blur", "scroll"].includes(name);
  const event = new (view[kind] as typeof Event)(name, {
    bubbles,
    cancelable: true,
    composed: true,
    view,
    ...init,
  } as EventInit);
  // Not every browser takes these from the constructor.
  for (const key of ["keyCode", "which", "charCode", "clipboardData"]) {
    if (key in init) Object.defineProperty(event, key, { value: init[key] });
  }
  return element.dispatchEvent(event);
}

export function changed(element: Element): void {
  fire(element, "Event", "input");
  fire(element, "Event", "change");
}

export const editEvent = (element: Element, name: string, data: string): boolean =>
  fire(element, "InputEvent", name, data ? { inputType: "insertText", data } : { inputType: "deleteContentBackward" });

export const hasFocus = (element: Element): boolean => focused() === element;

/** A window without the focus sends no focus events, so then they are sent by hand. */
const hearsFocus = (element: Element) => hasFocus(element) && element.ownerDocument.hasFocus();

export function announce(element: Element, names: string[]): void {
  for (const name of names) fire(element, "FocusEvent", name);
}

export function focus(element: Element): void {
  if (hasFocus(element)) return;
  (element as HTMLElement).focus?.({ preventScroll: true });
  if (!hearsFocus(element)) announce(element, ["focus", "focusin"]);
}

export function blur(element: Element): void {
  const isHeard = hearsFocus(element);
  (element as HTMLElement).blur?.();
  if (!isHeard) announce(element, ["blur", "focusout"]);
}

/** Sets a property through its prototype. React watches the element's own property, and would miss the change. */
export function setNative(element: Element, property: string, value: unknown): void {
  Reflect.set(Object.getPrototypeOf(element), property, value, element);
}

function pointer(element: Element, name: string, isDown = false): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  const place = { clientX: x + width / 2, clientY: y + height / 2 };
  const device = { pointerType: "mouse", pointerId: 1, isPrimary: true, pressure: isDown ? 0.5 : 0 };
  return fire(element, name.startsWith("mouse") ? "MouseEvent" : "PointerEvent", name, {
    ...place,
    ...device,
    button: 0,
    buttons: +isDown,
    detail: 1,
  });
}

/** A cancelled `pointerdown` holds back the mouse events, as in a real press. */
export async function press(element: Element): Promise<void> {
  const wantsMouse = pointer(element, "pointerdown", true);
  if (wantsMouse && pointer(element, "mousedown", true) && is(element, "input,button,a[href],[tabindex]"))
    focus(element);
  await microtasks();
  pointer(element, "pointerup");
  if (wantsMouse) pointer(element, "mouseup");
  pointer(element, "click");
  await microtasks();
}

function keyEvent(element: Element, name: string, key: string): boolean {
  const isLetter = [...key].length === 1;
  const charCode = name === "keypress" ? key.charCodeAt(0) : 0;
  const keyCode = charCode || (/^[a-z\d ]$/i.test(key) ? key.toUpperCase().charCodeAt(0) : (KEY_CODES[key] ?? 0));
  const code = !isLetter ? key : /\d/.test(key) ? `Digit${key}` : `Key${key.toUpperCase()}`;
  return fire(element, "KeyboardEvent", name, { key, code, keyCode, which: keyCode, charCode });
}

export async function key(element: Element, name: string): Promise<void> {
  keyEvent(element, "keydown", name);
  keyEvent(element, "keyup", name);
  await microtasks();
}

/** One typed character. `insert` puts it in, unless the page cancels the key and does that itself. */
export async function typeChar(element: Element, letter: string, insert: () => void): Promise<void> {
  if (
    keyEvent(element, "keydown", letter) &&
    keyEvent(element, "keypress", letter) &&
    editEvent(element, "beforeinput", letter)
  )
    insert();
  keyEvent(element, "keyup", letter);
  await microtasks();
}

/** Only some kinds of input have a caret, and the others throw. `select()` would take the focus. */
export function setSelection(element: Element, start: number, end: number): void {
  const input = element as HTMLInputElement;
  if (typeof input.selectionStart === "number") input.setSelectionRange(start, end);
}

/** Replaces an input's text in one go. */
export function setText(element: Element, text: string): void {
  setSelection(element, 0, (element as HTMLInputElement).value.length);
  setNative(element, "value", text);
  editEvent(element, "input", text);
}

/** `change`, then leaving: some pages take the value at the one, and some at the other. */
export async function commit(element: Element): Promise<void> {
  await microtasks();
  fire(element, "Event", "change");
  blur(element);
  await microtasks();
}
