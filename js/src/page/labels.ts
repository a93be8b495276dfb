// Captions: as a screen reader computes them, and failing that as a sighted person finds them.
import {
  all,
  ancestors,
  attr,
  CONTROLS,
  closest,
  drawnChildren,
  holds,
  hostOf,
  is,
  isElement,
  isText,
  labelsOf,
  linked,
  rootOf,
  takeWhile,
} from "./dom.js";
import { hasWords, isDrawn, isVisible, text } from "./sight.js";
import type { Widget } from "./widget.js";

export const GROUPS = "fieldset,[role=group],[role=radiogroup]";
export const MESSAGES = "[role=alert],[aria-live],[class*=error i],[class*=invalid i],[id*=error i]";

const MAX_CAPTION_CHARS = 120;
const MAX_SIBLINGS = 8;
const MAX_IN_ROW = 4;

type Source = () => string | undefined;

function firstOf(...sources: Source[]): string {
  for (const source of sources) {
    const found = source();
    if (found && hasWords(found)) return found;
  }
  return "";
}

const firstFrom = <T>(items: T[], read: (item: T) => string | undefined) =>
  firstOf(...items.map((item) => () => read(item)));

/** A label around a widget also holds its value, its buttons and its messages. */
function labelText(label: Element, control: Element): string {
  const isExtra = (element: Element) => element === control || is(element, "button,[role=alert],[role=option]");
  return firstOf(
    () => text(label, (element) => isExtra(element) || is(element, MESSAGES)),
    () => text(label, isExtra),
    () => attr(label, "aria-label"),
  );
}

/** The accessible name that the markup gives outright. */
export function stated(element: Element): string {
  const labels = () => {
    if ("labels" in element) return labelsOf(element);
    const id = attr(element, "id");
    return [
      ...(id ? all(rootOf(element), `label[for="${CSS.escape(id)}"]`) : []),
      ...(is(element, "[role]") ? ancestors(element, 3).filter((layer) => is(layer, "label")) : []),
    ];
  };
  return firstOf(
    // Lists name themselves too, so that their value is read out.
    () =>
      linked(element, "aria-labelledby")
        .filter((other) => is(element, GROUPS) || !(holds(element, other) || closest(other, "[role=option]")))
        .map((other) => labelText(other, element))
        .join(" "),
    () => attr(element, "aria-label"),
    // Only the first: validators add their message as a second label.
    () => firstFrom(labels(), (label) => labelText(label, element)),
  );
}

const groupName = (group: Element) =>
  firstOf(
    () => stated(group),
    () =>
      firstFrom(
        drawnChildren(group).filter((child) => is(child, "legend")),
        text,
      ),
  );

const hasControl = (element: Element) =>
  [element, ...all(element, CONTROLS)].some(
    (control) => is(control, CONTROLS) && !is(control, "[aria-hidden=true]") && isDrawn(control),
  );

/** The nearest text on one side of `node`, before any other control. */
function beside(node: Node, side: "previousSibling" | "nextSibling"): string {
  let next = node[side];
  for (let step = 0; next && step < MAX_SIBLINGS; step++, next = next[side]) {
    if (isElement(next) && (is(next, "button,hr,[aria-checked]") || hasControl(next))) break;
    const isReadable =
      isText(next) ||
      (isElement(next) && isDrawn(next) && !is(next, "[role=alert],[aria-live],legend,[aria-hidden=true]"));
    if (isReadable && hasWords(text(next))) return text(next);
  }
  return "";
}

/** The label of one radio button or checkbox, which follows it where nothing links the two. */
export function choiceLabel(element: Element): string {
  const host = is(hostOf(element), "iframe") ? undefined : hostOf(element);
  const own = () => [element, ...takeWhile(ancestors(element, 2), (parent) => all(parent, CONTROLS).length <= 1)];
  return firstOf(
    () => stated(element),
    () => text(element),
    () => firstFrom(own(), (layer) => beside(layer, "nextSibling")),
    () => host && (stated(host) || text(host)),
    () => attr(element, "title"),
  );
}

/** A `<label>` in the field's own wrappers, or just before them, that is tied to nothing that can be seen. */
function looseLabel({ wrappers, parts, outermost, anchor }: Widget): string {
  let before = outermost.previousElementSibling;
  while (is(before, "br,[type=hidden]")) before = before?.previousElementSibling ?? null;
  const isOfAPart = (label: HTMLLabelElement) =>
    parts.length > 1 &&
    parts.some((part) => holds(label, part) || label.control === part || linked(label, "for").includes(part));
  const labels = [...wrappers.flatMap((wrapper) => all(wrapper, "label")), before].filter(
    (label): label is HTMLLabelElement => is(label, "label"),
  );
  const loose = labels.filter((label) => isDrawn(label) && !isVisible(label.control ?? undefined) && !isOfAPart(label));
  return firstFrom(loose, (label) => labelText(label, anchor));
}

/** The text before the field: within its own wrappers, or with `beyond` also before the outermost of them. */
function textBefore(widget: Widget, beyond: boolean): string {
  const { anchor, group, wrappers } = widget;
  const levels = [anchor, ...(group ? takeWhile(ancestors(anchor), (layer) => layer !== group) : []), ...wrappers];
  // A styled list shows its value before its search box, so only what is outside its frame counts.
  const frame = widget.driver.frame?.(widget);
  const outside = levels
    .slice(0, beyond ? undefined : -1)
    .filter((level) => !frame || level === frame || !holds(frame, level));
  const found = firstFrom(outside, (level) => beside(level, "previousSibling"));
  return found.length <= MAX_CAPTION_CHARS ? found : "";
}

/** The text before a row that the field shares with a few others, such as "Born" before day, month and year. */
function rowCaption({ outermost }: Widget): string {
  const rows = takeWhile(
    ancestors(outermost, 4),
    (row) => !is(row, "form,body") && all(row, CONTROLS).length <= MAX_IN_ROW,
  );
  const found = firstFrom(rows, (row) => beside(row, "previousSibling"));
  return found.length <= MAX_CAPTION_CHARS ? found : "";
}

/** A floating label is often hidden from screen readers, though it is all that a sighted person has. */
const floatingLabel = ({ wrappers }: Widget): string =>
  firstFrom(
    all(wrappers[0], "[aria-hidden=true]:not(input,select,textarea,[class*=icon i],i)").filter(isVisible),
    text,
  );

export function captionAndSection(widget: Widget): { label: string; section: string } {
  const { anchor, wrappers } = widget;
  const direct = () => firstFrom(widget.speakers, stated);
  const ownGroup = () =>
    firstFrom(
      wrappers.filter((wrapper) => is(wrapper, GROUPS)),
      groupName,
    );
  const onWrapper = () =>
    firstFrom(
      wrappers.slice(0, 4).filter((wrapper) => is(wrapper, "[role],[label]") && !is(wrapper, GROUPS)),
      (wrapper) => stated(wrapper) || attr(wrapper, "label"),
    );
  const loose = () => looseLabel(widget);
  const far = () => textBefore(widget, true);
  const groups: Element[] = [];
  for (let group = closest(anchor, GROUPS); group; group = closest(ancestors(group, 1)[0], GROUPS)) groups.push(group);
  const around = () => firstFrom(groups.slice(0, 1), groupName);

  const isCheck =
    is(anchor, "[type=radio],[type=checkbox],[aria-checked]") || (!is(anchor, "input") && "checked" in anchor);
  const label =
    widget.group && isCheck
      ? firstOf(ownGroup, onWrapper, loose, far, around)
      : widget.group
        ? firstOf(
            ownGroup,
            () => firstFrom(labelsOf(anchor), (own) => labelText(own, anchor)),
            loose,
            far,
            around,
            direct,
            () => widget.parts.map((part) => attr(part, "placeholder")).join(" "),
          )
        : isCheck
          ? firstOf(direct, () => choiceLabel(anchor), loose, ownGroup, far)
          : firstOf(
              direct,
              onWrapper,
              loose,
              ownGroup,
              () => textBefore(widget, false),
              () =>
                firstFrom(["placeholder", "aria-placeholder", "data-placeholder", "title"], (name) =>
                  widget.attr(name),
                ),
              far,
              () => beside(anchor, "nextSibling").slice(0, MAX_CAPTION_CHARS),
              () => floatingLabel(widget),
            );
  const shared = label ? "" : rowCaption(widget);
  const section = groups.map(groupName).find((name) => name && name !== label) ?? "";
  // A list's prompt, such as "Month", says more than the caption of its row.
  return is(anchor, "select") ? { label, section: shared || section } : { label: label || shared, section };
}

/** A group's own id, not its first option's. */
export const idOf = ({ group, wrappers, speakers }: Widget): string =>
  (group ? wrappers.filter((wrapper) => is(wrapper, GROUPS)) : speakers.toReversed())
    .map((element) => attr(element, "id"))
    .find(Boolean) ?? "";
