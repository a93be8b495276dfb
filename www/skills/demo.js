// What the skills' demos share: the form names its skill, and the page shows that skill's result as it changes.
import { Linda } from "/linda/index.js";
import { find, offerSentences, say, showSubmits, transport } from "/site.js";

export const form = find("#demo", HTMLFormElement);
const skill = form.dataset.skill ?? "";
export const linda = new Linda({ form, transport, config: { skills: [skill], persist: false } }).attach();

offerSentences(linda);
showSubmits(form);

for (const button of document.querySelectorAll("button[data-send]")) {
  button.addEventListener("click", async () => {
    const name = button.getAttribute("data-send") ?? "";
    say(linda, "", [new File([await (await fetch(name)).blob()], name)]);
  });
}

linda.subscribe(async ({ fields, status }) => {
  if (!fields.length || status === "working") return;
  const result = await linda.vfs.read(`/skills/installed/${skill}/result.json`).catch(() => "");
  find("#result pre").textContent = result && JSON.stringify(JSON.parse(result), null, 2);
  find("#result").hidden = !result;
});
