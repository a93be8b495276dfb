import { Linda } from "/linda/index.js";
import { find, say, showSubmits, transport } from "/site.js";

const form = find("#application", HTMLFormElement);
const linda = new Linda({
  form,
  transport,
  config: {
    greeting: "Drop your CV here, and I'll fill in what I can.",
    rules: ["Fill all that the CV states or implies before you ask anything", "Offer to attach the CV to the form"],
  },
}).attach();
showSubmits(form);

/** @param {Iterable<File> | null | undefined} given */
function sendFiles(given) {
  const files = [...(given ?? [])];
  if (files.length) say(linda, "", files);
}

// The chat takes dropped files by itself. This gives the page a larger place for them.
const drop = find("#drop");
drop.addEventListener("dragover", (event) => {
  event.preventDefault();
  drop.classList.add("over");
});
drop.addEventListener("dragleave", () => drop.classList.remove("over"));
drop.addEventListener("drop", (event) => {
  event.preventDefault();
  drop.classList.remove("over");
  sendFiles(event.dataTransfer?.files);
});

const picker = find("#picker", HTMLInputElement);
find("#choose").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  sendFiles(picker.files);
  picker.value = "";
});

find("#sample").addEventListener("click", async () => {
  const pdf = await (await fetch("sample-cv.pdf")).blob();
  sendFiles([new File([pdf], "sample-cv.pdf", { type: pdf.type })]);
});
