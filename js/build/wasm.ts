import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { settings } from "./settings.js";
import { output, run, say } from "./shell.js";
import { ensureWasmTools } from "./toolchain.js";

export const WASM_DIR = "build/wasm";

/** Of everything that the modules are built from. */
function fingerprint(): string {
  const sources = readdirSync("crates", { recursive: true, encoding: "utf8" })
    .filter((path) => !/[\\/](tests|examples)[\\/]/.test(path))
    .map((path) => join("crates", path));
  const hash = createHash("sha256").update(output("rustc", ["--version"]) ?? "");
  for (const path of ["Cargo.toml", "Cargo.lock", "wasm-pack.toml", ...sources.sort()]) {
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
  // Panic messages hold source paths, which should not tell who built the package.
  const env = { CARGO_ENCODED_RUSTFLAGS: `--remap-path-prefix=${homedir()}=~` };
  for (const [name, crate] of Object.entries(settings.modules)) {
    say(`Compiling ${crate} to WebAssembly`);
    const flags = ["--mode", "no-install", "--target", "web", "--no-pack", "--out-name", name];
    run("wasm-pack", ["--quiet", "build", `crates/${crate}`, ...flags, "--out-dir", resolve(WASM_DIR)], env);
    const file = join(WASM_DIR, `${name}_bg.wasm`);
    run("wasm-opt", [file, "-o", file, ...settings.tools["wasm-opt-flags"]]);
  }
  writeFileSync(stamp, now);
}
