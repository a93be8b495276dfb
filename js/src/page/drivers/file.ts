// File inputs.
import { all, CONTROLS, is, labelsOf, parentOf, windowOf } from "../dom.js";
import { changed } from "../input.js";
import { isVisible } from "../sight.js";
import { microtasks } from "../wait.js";
import { type Driver, Widget } from "../widget.js";

/** By the input's parent, since an uploader may replace its input after each file. */
const attached = new WeakMap<Element, string[]>();
const zoneOf = (input: Element) => parentOf(input) ?? input;

/** The input is usually hidden, and its label or a drop zone around it is what people see. */
export function recogniseFile(element: Element): Widget | undefined {
  const zone = parentOf(element);
  const isSeen =
    isVisible(element) ||
    labelsOf(element).some(isVisible) ||
    (!is(zone, "form,body") && isVisible(zone) && all(zone, CONTROLS).length === 1);
  return isSeen ? new Widget(file, element) : undefined;
}

const file: Driver = {
  read({ anchor, outermost }) {
    const { files, accept, multiple } = anchor as HTMLInputElement;
    // An uploader takes the files out of its input, and lists them instead.
    const listed = attached.get(zoneOf(anchor))?.filter((name) => outermost.textContent?.includes(name)) ?? [];
    return { kind: "file", value: files?.length ? [...files].map(({ name }) => name) : listed, accept, multiple };
  },

  isInstant: () => true,

  async write({ widget: { anchor }, items = [], fileAt }) {
    const transfer = new (windowOf(anchor).DataTransfer)();
    const files = items.flatMap((path) => fileAt(path) ?? []);
    for (const one of files) transfer.items.add(one);
    const names = files.map(({ name }) => name);
    attached.set(zoneOf(anchor), names);
    (anchor as HTMLInputElement).files = transfer.files;
    changed(anchor);
    await microtasks();
    return names;
  },
};
