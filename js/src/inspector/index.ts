import type { Linda } from "../linda.js";

export function start(_linda: Linda): void {}
