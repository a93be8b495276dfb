import type { McpServerOptions } from "../types.js";

export async function startServer(_options: McpServerOptions): Promise<{ stop(): unknown }> {
  return { stop() {} };
}
