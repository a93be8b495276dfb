// The core cases of filling, which every browser runs. Each gets `open(body, options)`, which acts as `withLinda`.
import { controls } from "./controls.js";
import { frameworks } from "./frameworks.js";
import { lists } from "./lists.js";
import { moving } from "./moving.js";
import { values } from "./values.js";

export const fillCases = { controls, frameworks, values, lists, moving };
