import { Linda } from "/linda/index.js";
import { find, showSubmits, transport as siteTransport } from "/site.js";
import { inertCopy } from "./inert.js";

const MAX_CHARACTERS = 1_000_000;

const setup = find("#setup", HTMLFormElement);
const provider = find("#provider", HTMLSelectElement);
const outcome = find("#outcome");

// In a shadow root, the pasted ids and names cannot collide with the page's.
const stage = find("#stage").attachShadow({ mode: "open" });
const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href: "stage.css" });
const holder = document.createElement("div");
stage.append(styles, holder);

/** @type {Linda | undefined} */
let linda;

/** @returns {import("@linda/core").Transport} */
function chosenTransport() {
  if (provider.value === "guided") return { mode: "guided" };
  if (provider.value === "proxy") return siteTransport;
  const [model = "", apiKey, baseUrl] = ["#model", "#apiKey", "#baseUrl"].map(
    (selector) => find(selector, HTMLInputElement).value.trim() || undefined,
  );
  return {
    mode: "browser",
    provider: /** @type {import("@linda/core").Provider} */ (provider.value),
    model,
    apiKey,
    baseUrl,
  };
}

/** @param {number} count @param {string} one @param {string} many */
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

/** @param {string} text */
function report(text, isError = false) {
  outcome.textContent = text;
  outcome.className = isError ? "error" : "muted";
}

async function run() {
  const html = find("#html", HTMLTextAreaElement).value;
  if (html.length > MAX_CHARACTERS) return report("That is more than a million characters. Paste only the form.", true);
  linda?.destroy();
  const { nodes, dropped } = inertCopy(html);
  holder.replaceChildren(...nodes);
  holder.querySelectorAll("form").forEach(showSubmits);
  find("#sent").hidden = true;
  report("Loading…");

  const mine = new Linda({
    form: holder,
    transport: chosenTransport(),
    config: { persist: false, ui: { inspector: true } },
  });
  linda = mine.attach({ element: document.querySelector("linda-chat") ?? undefined });
  // The page and the chat show them.
  mine.on("onError", () => {});
  try {
    const { length } = await mine.vfs.ls("/page/form/fields");
    const left = dropped ? ` Left out: ${counted(dropped, "script or resource", "scripts and resources")}.` : "";
    if (length) report(`Linda sees ${counted(length, "field", "fields")}.${left}`);
    else
      report(
        "Linda sees no field. If a script draws the form, copy its HTML from the browser's developer tools.",
        true,
      );
  } catch (error) {
    if (linda === mine) report(/** @type {Error} */ (error).message, true);
  }
}

function showSettings() {
  const direct = find("#direct", HTMLFieldSetElement);
  direct.disabled = ["guided", "proxy"].includes(provider.value);
  direct.hidden = direct.disabled;
}

if (siteTransport.mode === "proxy") provider.value = "proxy";
else find("#provider [value=proxy]").remove();
provider.addEventListener("change", () => {
  // One provider's key and address are not for the next.
  for (const selector of ["#apiKey", "#baseUrl"]) find(selector, HTMLInputElement).value = "";
  showSettings();
});
setup.addEventListener("submit", (event) => {
  event.preventDefault();
  void run().then(() => outcome.className === "error" || find("#stage").scrollIntoView());
});
showSettings();
void run();
