// What the page says about a field: its hint, and its complaint while one is on show.
import { all, attr, closest, holds, is, labelsOf, linked } from "./dom.js";
import { GROUPS, MESSAGES } from "./labels.js";
import { hasWords, isShown, text } from "./sight.js";
import type { Facts, Widget } from "./widget.js";

const ALERTS = "[role=alert],[class*=error i],[class*=invalid i]";
const UNEXPLAINED = "The page marks this value as invalid.";

/** For each field, the message that was there when it was first seen empty. */
const standing = new WeakMap<Element, string>();

export function hintAndError(widget: Widget, facts: Facts): { hint: string; error: string } {
  const speakers = [...widget.speakers, ...widget.wrappers.filter((wrapper) => is(wrapper, GROUPS))];
  const links = (attribute: string) => speakers.flatMap((speaker) => linked(speaker, attribute));
  const said = (elements: Element[]) =>
    [...new Set(elements.filter(isShown).map((element) => text(element)))]
      .filter((message) => hasWords(message) && message !== facts.label)
      .join(" ");
  const isAlert = (element: Element) => is(element, `${ALERTS},[id*=error i],:has(${ALERTS})`);
  const isMarked = speakers.some((speaker) =>
    is(speaker, "[aria-invalid]:not([aria-invalid=false],[aria-invalid=''])"),
  );
  const isEmpty = ![facts.value].flat().some(Boolean);

  const described = links("aria-describedby");
  const hint = said(described.filter((element) => !isAlert(element)));
  const message =
    said([...(isMarked ? links("aria-errormessage") : []), ...described.filter(isAlert)]) ||
    said(beside(widget, isMarked ? MESSAGES : ALERTS).slice(0, 1));
  // A message that has stood there all along says nothing about the value that is in the field now.
  const isStanding = (standing.get(widget.anchor) ?? (isEmpty ? message : "")) === message;
  standing.set(widget.anchor, isStanding ? message : "");

  const error =
    ((isMarked || !isStanding) && message) ||
    nativeMessage(widget, isEmpty) ||
    (isMarked && (hint || (!isEmpty && UNEXPLAINED))) ||
    "";
  return {
    hint: attr(closest(widget.anchor, "[data-linda-hint]"), "data-linda-hint") || (hint === error ? "" : hint),
    error,
  };
}

/** Messages in the field's own wrappers, or straight after it. */
function beside({ outermost, wrappers, parts, anchor }: Widget, selector: string): Element[] {
  const next = outermost.nextElementSibling;
  const found = [...all(outermost, selector), ...(next && !wrappers.length && is(next, selector) ? [next] : [])];
  // A wrapper or a label may take an error's class for its colour.
  const isOfField = (element: Element) =>
    parts.some((part) => holds(element, part) || holds(part, element)) ||
    is(element, ":has(label),legend") ||
    labelsOf(anchor)[0] === element;
  return found.filter((element) => !isOfField(element) && isShown(element) && hasWords(text(element)));
}

/** Reads `validity`, since `checkValidity()` would fire the page's `invalid` handlers. Being empty is no complaint. */
function nativeMessage({ parts }: Widget, isEmpty: boolean): string | undefined {
  const complains = ({ validity }: Partial<HTMLInputElement>) =>
    validity?.valid === false && !validity.valueMissing && (!isEmpty || validity.badInput);
  // The browser checks `minlength` only for text that a person typed.
  const { minLength = 0, value = "" } = parts[0] as Partial<HTMLInputElement>;
  const tooShort = !isEmpty && value.length < minLength ? `Use at least ${minLength} characters.` : undefined;
  return (parts as HTMLInputElement[]).find(complains)?.validationMessage ?? tooShort;
}
