// The page's own steps. The skill finds them by `aria-current` and the buttons.
import { find } from "/site.js";
import { form } from "../demo.js";

const steps = [...form.querySelectorAll("[data-step]")];
let current = 0;

/** @param {number} wanted */
function show(wanted) {
  current = wanted;
  for (const [at, step] of steps.entries()) step.toggleAttribute("hidden", at !== current);
  for (const [at, title] of form.querySelectorAll("li").entries()) title.ariaCurrent = at === current ? "step" : null;
  find("#back").hidden = current === 0;
  find("#next").hidden = current === steps.length - 1;
  find("#order").hidden = current < steps.length - 1;
}

find("#back").addEventListener("click", () => show(current - 1));
find("#next").addEventListener("click", () => {
  if ([...(steps[current]?.querySelectorAll("input") ?? [])].every((input) => input.reportValidity()))
    show(current + 1);
});
