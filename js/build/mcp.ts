// The licences of what the MCP relay and client bundle.
import { readFileSync, writeFileSync } from "node:fs";
import { DIST } from "./settings.js";

const BUNDLED = {
  "@modelcontextprotocol/server": "cli.*.js",
  "@opentelemetry/api": "cli.*.js",
  ws: "cli.*.js",
  zod: "cli.*.js",
  "eventsource-parser": "mcp-client.js",
};

const INSIDE_THE_SDK = `# Inside @modelcontextprotocol/server

ajv, ajv-formats, content-type, fast-deep-equal and json-schema-traverse (MIT), and fast-uri (BSD-3-Clause).
`;

export function writeMcpLicences(): void {
  const notice = ([name, file]: [string, string]) =>
    `# ${name}, in ${file}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8").trim()}\n`;
  writeFileSync(`${DIST}/mcp.LICENSES.txt`, [...Object.entries(BUNDLED).map(notice), INSIDE_THE_SDK].join("\n"));
}
