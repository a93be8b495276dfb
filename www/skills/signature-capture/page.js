// Shows the image that the form's file input holds.
import { find } from "/site.js";
import "../demo.js";

const [input, preview] = [find("#signature", HTMLInputElement), find("#preview", HTMLImageElement)];

input.addEventListener("change", () => {
  const file = input.files?.[0];
  URL.revokeObjectURL(preview.src);
  if (file) preview.src = URL.createObjectURL(file);
  preview.hidden = !file;
});
