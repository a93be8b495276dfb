import type { Linda } from "../linda.js";

export async function install(_linda: Linda, _names: string[]): Promise<Record<string, Record<string, string>>> {
  return {};
}
