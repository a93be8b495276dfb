import type { MountSpec } from "../generated/types.js";
import type { Linda } from "../linda.js";

export function install(_linda: Linda, _specs: MountSpec[]): void {}
