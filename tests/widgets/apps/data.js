// The options that every application offers, and how it shows the test what it holds.
const options = (...labels) =>
  labels.map((label) => ({ label, value: `id-${label.toLowerCase().replace(/\W+/g, "-")}` }));

export const plans = options("Free", "Pro", "Pro Plus", "Team");
export const countries = options(
  ...["Austria", "Brazil", "Canada", "Equatorial Guinea", "France", "Germany", "Guinea-Bissau", "Guinea", "India"],
  ...["Japan", "Kenya", "Mexico", "Norway", "Peru", "Spain", "United Kingdom", "United States"],
);
export const languages = options("Dutch", "English", "French", "Hindi", "Tamil");
export const sizes = options("Small", "Medium", "Large");
export const toppings = options("Basil", "Olives", "Onion");
export const offices = options(...Array.from({ length: 500 }, (_, index) => `Office ${index + 1}`));
export const cities = options("Berlin", "Bern", "Lisbon", "Lima", "Oslo");

export const containing = (list, query) =>
  list.filter(({ label }) => label.toLowerCase().includes(query.toLowerCase()));

/** Answers late, as a server does. */
export const searchCities = (query) =>
  new Promise((resolve) => setTimeout(resolve, 250, query ? containing(cities, query) : []));

export const isoDay = (date) =>
  date ? new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10) : "";

export const inDialog = location.search === "?dialog";
export const root = document.getElementById("app");

/** `read` gives the application's own state, by the names in `../fields.js`. */
export function expose(read) {
  window.held = read;
}

export function onSubmit(event) {
  event?.preventDefault?.();
  window.wasSubmitted = true;
}
