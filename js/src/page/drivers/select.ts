// The native `<select>`.
import { is } from "../dom.js";
import { blur, changed, setNative } from "../input.js";
import { datePart, isPrompt } from "../rules.js";
import { collapse, isVisible, text } from "../sight.js";
import { microtasks } from "../wait.js";
import { type Choice, type Driver, selection, Widget } from "../widget.js";

const MONTHS = 12;

/** Such as "State:" or "mm". In a short list, "Day" is an option like "Week". */
const isCaption = (label: string, { length }: HTMLOptionsCollection) =>
  /:\s*$/.test(label) || (length > MONTHS && /^\p{L}+$/u.test(label) && datePart(label) !== undefined);

/** The prompt at the top is no option. */
function realOptions(select: HTMLSelectElement): HTMLOptionElement[] {
  const asks = (option: HTMLOptionElement) =>
    option.disabled ||
    ((isPrompt(collapse(option.label)) || isCaption(option.label, select.options)) &&
      /^(-?[01]|\W*|none|default)$|\b(null|undefined)$|select|choose/i.test(option.value)) ||
    (option.value === option.text && isPrompt(option.text));
  return [...select.options].filter(
    (option, index) => option.value && collapse(option.label) && !option.hidden && !(index === 0 && asks(option)),
  );
}

export const choicesOf = (select: HTMLSelectElement): Choice[] =>
  realOptions(select).map((option) => ({
    value: option.value,
    label: collapse(option.label),
    disabled: is(option, ":disabled"),
  }));

export async function choose(select: HTMLSelectElement, values: string[]): Promise<void> {
  const options = [...select.options];
  if (select.multiple) for (const option of options) option.selected = values.includes(option.value);
  else {
    const real = new Set(realOptions(select));
    setNative(
      select,
      "selectedIndex",
      options.findIndex((option) => (values.length ? values.includes(option.value) : !real.has(option))),
    );
  }
  changed(select);
  await microtasks();
}

const nativeSelect: Driver = {
  read({ anchor }, { label, section }) {
    const select = anchor as HTMLSelectElement;
    const options = realOptions(select);
    const values = (isOn: (option: HTMLOptionElement) => boolean) =>
      selection(
        select.multiple,
        options.filter(isOn).map(({ value }) => value),
      );
    const startsOnFirst = !select.multiple && !select.querySelector("option[selected]");
    const [first] = select.options;
    return {
      kind: select.multiple ? "multiselect" : "select",
      value: values(({ selected }) => selected),
      default: values((option) => option.defaultSelected || (startsOnFirst && option === first)),
      options: choicesOf(select),
      label: label || (first && first !== options[0] ? collapse(first.label) : section),
    };
  },

  isInstant: () => true,

  async write({ widget: { anchor }, enter, items = [] }) {
    enter(anchor);
    await choose(anchor as HTMLSelectElement, items);
    blur(anchor);
    await microtasks();
  },
};

export function recogniseSelect(select: HTMLSelectElement, isTwin: boolean): Widget | undefined {
  // A styled stand-in with no role shows the chosen option right beside the hidden control.
  const chosen = collapse(select.selectedOptions[0]?.label ?? "");
  const showsIt = (sibling: Element | null) =>
    !!sibling && !is(sibling, "label") && isVisible(sibling) && text(sibling).startsWith(chosen);
  const isSeen =
    (isVisible(select) && !isTwin) ||
    (chosen && [select.nextElementSibling, select.previousElementSibling].some(showsIt));
  return isSeen ? new Widget(nativeSelect, select) : undefined;
}
