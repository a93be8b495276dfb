// The saved forms, and an opinion on their controls that owes nothing to Linda.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const folder = join(process.env.LINDA_TEST_DATA ?? "../shared/data", "forms");

export const savedForm = (name) => readFileSync(join(folder, name), "utf8");
export const labelsIn = (path) => JSON.parse(readFileSync(join(folder, path, "labels.json"), "utf8"));
export const formNames = () => readdirSync(folder).filter((name) => name.endsWith(".html"));

/**
 * Runs in the page. Makes `window.controls`: every native control, with the data set's label for it. A control is
 * visible if, once scrolled to, it is opaque, has a size, and is what a click at its centre would hit.
 */
export function survey(cases) {
  const isVisible = (element) => {
    if (!element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true })) return false;
    element.scrollIntoView({ block: "center", inline: "center" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return width > 2 && height > 2 && document.elementFromPoint(x + width / 2, y + height / 2) === element;
  };
  const notFields = "[type=hidden],[type=submit],[type=button],[type=reset],[type=image],[type=file]";
  window.controls = [...document.querySelectorAll(`input:not(${notFields}),select,textarea`)].map((element) => {
    const kind = cases[element.dataset.case] ?? "";
    element.removeAttribute("data-case");
    const captions = [...element.labels].map((label) => label.textContent);
    return {
      element,
      kind,
      isVisible: isVisible(element),
      isCaptioned: /\p{L}/u.test([...captions, element.ariaLabel, element.placeholder, element.title].join("")),
      // The site's style sheet, which was not saved, hid these: no keyboard or screen reader reaches them either.
      isWithdrawn: element.matches("[aria-hidden=true][tabindex='-1']"),
      // The data set labels no one-time codes.
      isCode: /otp|two.?factor|verification|identification.?code/i.test(`${element.name} ${element.id}`),
      isCard: /cardNumber|cardSecurityCode/.test(kind),
      isMarked: element.matches(
        "[type=password],[autocomplete~=cc-number],[autocomplete~=cc-csc],[autocomplete~=one-time-code]",
      ),
      tag: element
        .cloneNode()
        .outerHTML.replace(/ (class|style)="[^"]*"/g, "")
        .slice(0, 220),
    };
  });
  scrollTo(0, 0);
}

/** Runs in the page. Gives `window.linda`, whose target is the whole page. */
export async function startLinda() {
  const { Linda } = await import("/linda/index.js");
  window.linda = new Linda({ config: { target: { type: "page" } } });
  window.errors = [];
  linda.on("onError", ({ error }) => errors.push(error.message));
  window.fields = async () => {
    await linda.vfs.ls("/page/form/fields");
    return linda.state.fields;
  };
  window.everyFile = async () => {
    const plain = ["url.txt", "title.txt", "text.md", "dom.html", "form/outline.md", "form/values.json"];
    const texts = await Promise.all(plain.map((name) => linda.vfs.read(`/page/${name}`)));
    return [...texts, JSON.stringify(linda.state)].join("\n");
  };
}
