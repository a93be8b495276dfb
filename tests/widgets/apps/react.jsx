import { useState } from "react";
import { createRoot } from "react-dom/client";
import { expose, root } from "./data.js";

export const mount = (element) => createRoot(root).render(element);

/** The form's state, and a setter for each name. `plain` turns the library's own types into JSON. */
export function useValues(initial, plain = () => ({})) {
  const [values, setValues] = useState({ isOpen: true, ...initial });
  expose(() => ({ ...values, ...plain(values) }));
  return [values, (name) => (value) => setValues((old) => ({ ...old, [name]: value }))];
}
