// The elements that together are one field, and what drives them.
import type { FieldType, FieldValue } from "../generated/types.js";
import { ancestors, andAncestors, attr, holds, hostOf, is } from "./dom.js";
import { isVisible } from "./sight.js";

export interface Choice {
  value: string;
  label: string;
  disabled?: boolean;
}

/** What the page reports about a field. It is raw, and may hold secrets: the engine decides what is shown. */
export interface Facts {
  handle: number;
  kind?: FieldType;
  name: string;
  id: string;
  label: string;
  section: string;
  hint?: string;
  error?: string;
  placeholder: string;
  autocomplete: string;
  inputMode: string;
  lang: string;
  value: FieldValue;
  /** What it held before anybody changed it. */
  default?: FieldValue;
  options?: Choice[];
  optionsPartial?: boolean;
  required: boolean;
  disabled: boolean;
  readOnly?: boolean;
  pattern: string;
  min?: string;
  max?: string;
  step?: string;
  minLength?: string | number;
  maxLength?: string | number;
  accept?: string;
  multiple?: boolean;
  boxes?: number;
  hasPicker?: boolean;
  markedPrivate: boolean;
  markedConsent: boolean;
  concealed: boolean;
  /** Absent where nobody was watching. */
  edited?: boolean;
  typing?: boolean;
}

/** One write. Which keys are there depends on the kind of field. */
export interface Operation {
  text?: string;
  /** Type the text key by key, for a mask that keeps its own buffer. */
  byKeys?: boolean;
  hasPicker?: boolean;
  /** The text as an ISO date, for picking in a calendar. */
  day?: string | null;
  on?: boolean;
  /** Exactly the options or files to select. */
  items?: string[];
}

export interface Job extends Operation {
  widget: Widget;
  facts: Facts;
  /** Focuses the element, or only says so while the visitor is typing: taking the focus would end their word. */
  enter(element: Element): void;
  fileAt(path: string): File | undefined;
}

/** Thrown by a write that cannot be done. Its message says what would work. */
export class Refusal extends Error {
  /** The drivers that load on demand have a copy of this class, so `instanceof` would not tell. */
  readonly isRefusal = true;
}

export interface Driver {
  /** The kind, the value, and whatever else only this driver knows. */
  read(widget: Widget, facts: Facts): Partial<Facts>;
  /** Gives the options or files that it found, where it had to look for them. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most drivers return nothing.
  write(job: Job): Promise<string[] | void>;
  /** Whether a write is over within one task, so that it cannot catch the visitor's keys. */
  isInstant?(operation: Operation): boolean;
  /** The box that is drawn as the control, where that is more than its parts. */
  frame?(widget: Widget): Element | undefined;
}

export class Widget {
  /** The element around all the parts, for a group. */
  readonly group: Element | undefined;
  /** The elements around it that hold no other field, from the inside out. Its caption and messages are there. */
  wrappers: Element[] = [];
  /** The hidden native control that a styled one feeds. */
  backing: Element | undefined;
  /** Every control in it, in page order. */
  readonly parts: Element[];

  constructor(
    readonly driver: Driver,
    /** What identifies the field: the control itself, or the first of a group. */
    readonly anchor: Element,
    parts?: Element[],
  ) {
    this.parts = parts ?? [anchor];
    this.group = parts && ancestors(anchor).find((ancestor) => holds(ancestor, parts.at(-1)));
  }

  get outline(): Element {
    return this.group ?? this.anchor;
  }

  get outermost(): Element {
    return this.wrappers.at(-1) ?? this.outline;
  }

  /** What a person would point at. */
  get face(): Element {
    const layers = andAncestors(this.driver.frame?.(this) ?? this.outline, 3);
    return layers.find((layer) => isVisible(layer) && layer.getBoundingClientRect().width > 12) ?? this.anchor;
  }

  /** The elements that may carry the field's name, label and state, the most direct first. */
  get speakers(): Element[] {
    const host = hostOf(this.anchor);
    return [this.anchor, this.backing, host && this.wrappers.includes(host) ? host : undefined].filter(
      (element) => !!element,
    );
  }

  attr(name: string): string {
    return this.speakers.map((element) => attr(element, name)).find(Boolean) ?? "";
  }
}

export const isOff = (element: Element): boolean =>
  is(element, ":disabled,[disabled]:not(fieldset),[aria-disabled=true]");

/** A list where the field takes several, and else the one item. */
export const selection = (isMultiple: boolean, items: string[]): FieldValue =>
  isMultiple || items.length > 1 ? items : (items[0] ?? "");

export const itemsOf = (value: FieldValue): string[] => [value].flat().map(String).filter(Boolean);

const firstValues = new WeakMap<Element, FieldValue>();

/** The value when Linda first looked, which stands in for a default that a widget does not state. */
export function firstSeen<Value extends FieldValue>(element: Element, now: Value): Value {
  if (!firstValues.has(element)) firstValues.set(element, now);
  return firstValues.get(element) as Value;
}

const handles = new WeakMap<Element, number>();
let lastHandle = 0;

/** Stands for the element in the engine, for as long as the element lives. */
export function handleOf(element: Element): number {
  if (!handles.has(element)) handles.set(element, ++lastHandle);
  return handles.get(element) as number;
}
