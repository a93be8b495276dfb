import { languages, plans, sizes, toppings } from "./data.js";

const optionsOf = (list) =>
  list.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

/** Native controls, each bound by `bind(name, attributes)`. */
export function NativeFields({ bind }) {
  const group = (legend, name, type, list) => (
    <fieldset>
      <legend>{legend}</legend>
      {list.map(({ value, label }) => (
        <label key={value}>
          <input {...bind(name, { type, value })} /> {label}
        </label>
      ))}
    </fieldset>
  );
  return (
    <>
      <label>
        Name <input {...bind("name")} />
      </label>
      <label>
        Bio <textarea {...bind("bio")} />
      </label>
      <label>
        Plan{" "}
        <select {...bind("plan")}>
          <option value="">Choose…</option>
          {optionsOf(plans)}
        </select>
      </label>
      <label>
        Languages <select {...bind("languages", { multiple: true })}>{optionsOf(languages)}</select>
      </label>
      <label>
        <input {...bind("gift", { type: "checkbox" })} /> Gift wrap
      </label>
      {group("Size", "size", "radio", sizes)}
      {group("Toppings", "toppings", "checkbox", toppings)}
      <label>
        Volume <input {...bind("volume", { type: "range" })} />
      </label>
      <label>
        Seats <input {...bind("seats", { type: "number" })} />
      </label>
      <label>
        Start date <input {...bind("start", { type: "date" })} />
      </label>
      <button type="submit">Send</button>
    </>
  );
}

export const empty = {
  name: "",
  bio: "",
  plan: "",
  languages: [],
  gift: false,
  size: "",
  toppings: [],
  volume: 0,
  seats: "",
  start: "",
};
