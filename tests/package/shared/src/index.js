import { createElement as h, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Signup } from "./signup.js";

createRoot(document.getElementById("app")).render(h(StrictMode, null, h(Signup)));
