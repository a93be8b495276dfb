// Only the demo's own manners. The form needs none of this to work with Linda.
const form = /** @type {HTMLFormElement} */ (document.getElementById("signup"));
const sent = /** @type {HTMLElement} */ (document.getElementById("sent"));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  sent.querySelector("pre")?.replaceChildren(JSON.stringify(Object.fromEntries(new FormData(form)), null, 2));
  sent.hidden = false;
  sent.scrollIntoView({ behavior: "smooth" });
});

// Where there is room for both, the chat starts open.
if (matchMedia("(min-width: 1000px)").matches) void window.Linda.get(form)?.open();
