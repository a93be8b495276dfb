import type { Linda } from "../linda.js";

export interface McpClientOptions {
  url: string;
}

export interface McpServerOptions {
  linda: Linda;
}
