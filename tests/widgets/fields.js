// Every application uses these names and labels. `writes` are two values in turn, each as [written, held].
const same = (...values) => values.map((value) => [value, value]);
const idOf = (label) => `id-${label.toLowerCase().replace(/\W+/g, "-")}`;
const chosen = (...values) => values.map((value) => [value, Array.isArray(value) ? value.map(idOf) : idOf(value)]);

export const FIELDS = {
  name: { label: "Name", writes: same("Priya Raman", "Jo Ng") },
  bio: { label: "Bio", writes: same("Two\nlines", "One line") },
  notes: { label: "Notes", writes: same("Ring twice.\nThe dog is friendly.", "Leave it at the door.") },
  plan: { label: "Plan", writes: chosen("Pro", "Team"), wrong: "Platinum" },
  country: { label: "Country", writes: [...chosen("Guinea"), ["US", idOf("United States")]], wrong: "Atlantis" },
  city: { label: "City", writes: chosen("Bern", "Lisbon"), wrong: "Gotham" },
  office: { label: "Office", writes: chosen("Office 400", "Office 4"), wrong: "Basement" },
  languages: {
    label: "Languages",
    writes: chosen(["English", "Tamil"], ["French", "Hindi", "Tamil"]),
    wrong: ["Dutch", "Klingon"],
  },
  toppings: { label: "Toppings", writes: chosen(["Basil", "Onion"], ["Olives"]), wrong: ["Gravel"] },
  tags: { label: "Tags", writes: same(["rust", "web forms"], ["web forms", "wasm"]) },
  size: { label: "Size", writes: chosen("Medium", "Small"), wrong: "Gigantic" },
  alerts: { label: "Alerts", writes: same(true, false) },
  gift: { label: "Gift wrap", writes: same(true, false) },
  volume: { label: "Volume", writes: same(37, 12), empty: "0" },
  seats: { label: "Seats", writes: same(12, 3) },
  amount: { label: "Amount", writes: same(5000.98, 42) },
  phone: {
    label: "Phone",
    writes: [
      ["415-555-0132", "4155550132"],
      ["2025550199", "2025550199"],
    ],
  },
  mobile: { label: "Mobile", writes: same("+447400123456", "+14155550132") },
  work: { label: "Work phone", writes: same("+4930901820", "+33142685300") },
  start: { label: "Start date", writes: same("2027-03-04", "2026-11-30") },
  end: { label: "End date", writes: same("2027-05-06", "2028-02-29") },
  birth: { label: "Date of birth", writes: same("1990-07-08", "1991-01-02") },
  time: { label: "Time", writes: same("14:30", "09:05") },
  resume: { label: "Resume", writes: [] },
};
