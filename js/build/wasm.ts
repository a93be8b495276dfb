import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { buildEngine } from "./engine.js";
import { settings } from "./settings.js";
import { output, run, Stop, say } from "./shell.js";
import { ensureWasmTools } from "./toolchain.js";

export const WASM_DIR = "build/wasm";

export const wasmFiles = (): string[] => readdirSync(WASM_DIR).filter((name) => name.endsWith(".wasm"));

/** Of everything that the modules are built from. */
function fingerprint(): string {
  const sources = readdirSync("crates", { recursive: true, encoding: "utf8" })
    .filter((path) => !/[\\/](tests|examples)[\\/]/.test(path))
    .map((path) => join("crates", path));
  const hash = createHash("sha256").update(output("rustc", ["--version"]) ?? "");
  for (const path of ["Cargo.toml", "Cargo.lock", "wasm-pack.toml", "js/build/engine.ts", ...sources.sort()]) {
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
  }
  return hash.digest("hex");
}

/** Writes each module and its JavaScript glue to `WASM_DIR`, unless they are up to date. */
export function buildWasm(): void {
  ensureWasmTools();
  const stamp = join(WASM_DIR, "fingerprint");
  const now = fingerprint();
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === now) return;
  for (const file of existsSync(WASM_DIR) ? wasmFiles() : []) rmSync(join(WASM_DIR, file));
  say(`Compiling ${settings.engine.crate} to WebAssembly`);
  buildEngine(WASM_DIR);
  // Panic messages hold source paths, which should not tell who built the package.
  const env = { CARGO_ENCODED_RUSTFLAGS: `--remap-path-prefix=${homedir()}=~` };
  for (const [name, crate] of Object.entries(settings.modules)) {
    say(`Compiling ${crate} to WebAssembly`);
    const flags = ["--mode", "no-install", "--target", "web", "--no-pack", "--out-name", name];
    run("wasm-pack", ["--quiet", "build", `crates/${crate}`, ...flags, "--out-dir", resolve(WASM_DIR)], env);
  }
  say("Optimising the WebAssembly");
  for (const file of wasmFiles().map((name) => join(WASM_DIR, name))) {
    if (output("wasm-opt", [file, "-o", file, ...settings.tools["wasm-opt-flags"]]) === undefined)
      throw new Stop(`wasm-opt failed on ${file}.`);
  }
  writeFileSync(stamp, now);
}
