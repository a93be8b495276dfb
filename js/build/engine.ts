// The engine is one Rust program, split after linking into a main module and parts that load at their first use.
// wasm-pack has no step between cargo and wasm-bindgen for that, so the three run one by one here.
import { createHash } from "node:crypto";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { settings } from "./settings.js";
import { run, Stop } from "./shell.js";
import { WASM_TARGET } from "./toolchain.js";

/** Its own, because these flags would make every other build start again. */
const TARGET_DIR = "target/engine";

function compile(): string {
  const { crate, "cargo-flags": cargoFlags, "rust-flags": rustFlags } = settings.engine;
  const args = [
    "--profile=wasm",
    "--package",
    crate,
    "--target",
    WASM_TARGET,
    "--target-dir",
    TARGET_DIR,
    ...cargoFlags,
  ];
  run("cargo", ["rustc", ...args, "--", "-Clink-arg=--emit-relocs"], {
    RUSTC_BOOTSTRAP: "1",
    CARGO_ENCODED_RUSTFLAGS: rustFlags.join("\x1f"),
  });
  return join(TARGET_DIR, WASM_TARGET, "wasm", `${crate.replaceAll("-", "_")}.wasm`);
}

/** Changes generated code, and fails where a new version of its generator has written something else. */
function rewrite(file: string, preamble: string, changes: [from: string, to: string][]): void {
  let code = readFileSync(file, "utf8");
  for (const [from, to] of changes) {
    if (!code.includes(from)) throw new Stop(`${file} no longer holds "${from}". Update js/build/engine.ts.`);
    code = code.replaceAll(from, to);
  }
  writeFileSync(file, `${preamble}\n${code}`);
}

/** The names that link the wasm to its glue hold hashes, which do not compress. A count of the same length saves 3 KB. */
function numberLinks(files: string[]): void {
  const numbers = new Map<string, number>();
  const numbered = (name: string) => {
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    return String(numbers.get(name)).padStart(name.length, "_");
  };
  for (const file of files) {
    writeFileSync(file, readFileSync(file, "latin1").replace(/__wbg_\w+?_[\da-f]{16}/g, numbered), "latin1");
  }
}

/** Writes `engine.js`, `engine.<hash>.wasm`, and `engine.<part>….<hash>.wasm` for the code of one or more parts. */
export function buildEngine(folder: string): void {
  const whole = compile();
  const inFolder = (name: string) => join(folder, name);
  run("wasm-split-cli", [whole, folder, "--out-name", "engine"], { RUST_LOG: "error" });
  run("wasm-bindgen", [
    inFolder("engine.wasm"),
    "--target",
    "web",
    "--keep-lld-exports",
    "--no-demangle",
    "--out-dir",
    folder,
  ]);
  rmSync(inFolder("engine.wasm"));
  numberLinks(["engine_bg.wasm", "engine.js"].map(inFolder));

  // The files share one memory layout. The hash keeps a cache from mixing those of two builds.
  const hash = createHash("sha256").update(readFileSync(whole)).digest("hex").slice(0, 8);
  const renamed = (old: string, parts: string[]): [string, string] => {
    const name = ["engine", ...parts, hash, "wasm"].join(".");
    renameSync(inFolder(old), inFolder(name));
    return [old, name];
  };
  const loader = readFileSync(inFolder("__wasm_split.js"), "utf8");
  const own = [...loader.matchAll(/split_(\w+)\.wasm/g)].map(([file, part = ""]) => renamed(file, [part]));
  const shared = [...loader.matchAll(/\/\* ([\w, ]+) \*\/\nconst __(chunk_\d+)/g)].map(([, parts = "", chunk]) =>
    renamed(`${chunk}.wasm`, parts.split(", ")),
  );

  rewrite(
    inFolder("__wasm_split.js"),
    'import { fetchPart, instantiatePart } from "../../js/src/engine/fetch-part.js";',
    [["= fetch(", "= fetchPart("], ["WebAssembly.instantiateStreaming(", "instantiatePart("], ...own, ...shared],
  );
  rewrite(inFolder("engine.js"), 'import { queueEngineTask } from "../../js/src/engine/trap.js";', [
    [" queueMicrotask(arg0)", " queueEngineTask(arg0)"],
    renamed("engine_bg.wasm", []),
  ]);
}
