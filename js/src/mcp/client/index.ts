import type { Linda } from "../../linda.js";
import type { McpClientOptions } from "../types.js";

export function createMount(_linda: Linda | undefined, _options: McpClientOptions): object {
  return {};
}
