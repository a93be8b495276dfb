// `LICENSES.txt`: the licence of each library that is in one of the package's files.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { PDF_JS } from "./files.js";
import { DIST } from "./settings.js";
import { output, Stop } from "./shell.js";
import { WASM_TARGET } from "./toolchain.js";
import { CRATES } from "./wasm.js";

const FROM_NPM = {
  "pdf.js, in pdf-worker.js": `${PDF_JS}/LICENSE`,
  "Adobe's CMaps, in pdf-cmaps-*.zip": `${PDF_JS}/cmaps/LICENSE`,
  "PDFium's JBIG2 decoder, in pdf-jbig2.wasm": `${PDF_JS}/wasm/LICENSE_JBIG2`,
  "pdf.js's bindings, in pdf-jbig2.wasm": `${PDF_JS}/wasm/LICENSE_PDFJS_JBIG2`,
  "OpenJPEG, in pdf-openjpeg.wasm": `${PDF_JS}/wasm/LICENSE_OPENJPEG`,
  "pdf.js's bindings, in pdf-openjpeg.wasm": `${PDF_JS}/wasm/LICENSE_PDFJS_OPENJPEG`,
  "Lists of towns and names, in documents_bg.wasm": "crates/linda-facts/data/LICENSE",
  "fflate, in pdf-worker.js": "node_modules/fflate/LICENSE",
  "eventsource-parser, in mcp-client.js": "node_modules/eventsource-parser/LICENSE",
  "@modelcontextprotocol/server, in cli.*.js": "node_modules/@modelcontextprotocol/server/LICENSE",
  "@opentelemetry/api, in cli.*.js": "node_modules/@opentelemetry/api/LICENSE",
  "ws, in cli.*.js": "node_modules/ws/LICENSE",
  "zod, in cli.*.js": "node_modules/zod/LICENSE",
};

/** These come with no file of their own. */
const BY_NAME = {
  "Inside @modelcontextprotocol/server":
    "ajv, ajv-formats, content-type, fast-deep-equal and json-schema-traverse (MIT), and fast-uri (BSD-3-Clause).",
  "@cfworker/json-schema, in engine.validate.*.js": "MIT",
  "Rust's standard library, in *.wasm": "MIT OR Apache-2.0",
};

/** Where a crate offers MIT among others, that one. Else all of its files. */
function licenceOf(folder: string, terms: string): string {
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => /^(licen[sc]e|copying)/i.test(name)) : [];
  const mit = files.filter((name) => /mit/i.test(name) && !/ AND /.test(terms));
  return [terms, ...(mit.length ? mit : files).map((name) => readFileSync(join(folder, name), "utf8").trim())].join(
    "\n\n",
  );
}

function fromCargo(): [what: string, licence: string][] {
  const packages = Object.values(CRATES).map((crate) => `--package=${crate}`);
  const shape = [`--target=${WASM_TARGET}`, "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}|{l}|"];
  const tree = output("cargo", ["tree", ...packages, ...shape]);
  if (tree === undefined) throw new Stop("cargo tree failed, so the crates' licences cannot be listed.");
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const registries = existsSync(sources) ? readdirSync(sources) : [];
  // The workspace's own crates have their path after the version.
  const crates = new Map(
    [...tree.matchAll(/^(\S+) v(\S+)\|(.*)\|/gm)].map(([, name, version, terms = ""]) => [`${name}-${version}`, terms]),
  );
  return [...crates].sort().map(([crate, terms]) => {
    const folder = registries.map((registry) => join(sources, registry, crate)).find(existsSync) ?? "";
    return [`${crate}, in *.wasm`, licenceOf(folder, terms)];
  });
}

export function writeLicences(): void {
  const fromNpm = Object.entries(FROM_NPM).map(([what, file]) => [what, readFileSync(file, "utf8").trim()]);
  const notices = [...fromNpm, ...Object.entries(BY_NAME), ...fromCargo()];
  writeFileSync(`${DIST}/LICENSES.txt`, notices.map(([what, licence]) => `# ${what}\n\n${licence}\n`).join("\n"));
}
