import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { DIST } from "./settings.js";
import { say } from "./shell.js";
import { WASM_DIR, wasmFiles } from "./wasm.js";

/** Modules that load on demand. Each stands alone, so that the script and the ES module can share them. */
const ON_DEMAND = {
  chat: "js/src/chat/panel.ts",
  engine: "js/src/engine/index.ts",
  regex: "js/src/engine/regex.ts",
  triggers: "js/src/triggers/arm.ts",
  webhooks: "js/src/webhooks/index.ts",
  widgets: "js/src/page/drivers/styled.ts",
};

const FOR_NODE = {
  cli: "js/src/cli/main.ts",
  server: "js/src/server/index.ts",
  testing: "js/src/testing/index.ts",
};

const common: BuildOptions = { bundle: true, outdir: DIST, format: "esm", target: "es2022", logLevel: "warning" };

const forBrowser: BuildOptions = {
  ...common,
  minify: true,
  charset: "utf8",
  // wasm-bindgen names the loader of the engine's parts once for each part.
  logOverride: { "duplicate-object-key": "silent" },
  plugins: [
    {
      name: "linda",
      setup(esbuild) {
        esbuild.onResolve({ filter: /^#dist\// }, ({ path }) => ({ path: path.replace("#dist", "."), external: true }));
        esbuild.onLoad({ filter: /\.css$/ }, async ({ path }) => {
          const { outputFiles } = await build({ entryPoints: [path], minify: true, write: false, target: "chrome111" });
          return { contents: outputFiles[0]?.text, loader: "text" };
        });
      },
    },
  ],
};

/** Tells the owner's bundler to leave alone the one import whose address is known only at run time. */
function markRuntimeImport(file: string): void {
  const marked = readFileSync(file, "utf8").replace(
    /\bimport\((?!")/g,
    "import(/*@vite-ignore*//*webpackIgnore:true*/",
  );
  writeFileSync(file, marked);
}

export async function bundle(): Promise<void> {
  say("Bundling");
  rmSync(DIST, { recursive: true, force: true });
  await build({ ...forBrowser, entryPoints: { index: "js/src/index.ts", ...ON_DEMAND } });
  await build({ ...forBrowser, entryPoints: { linda: "js/src/script.ts" }, format: "iife" });
  await build({ ...common, entryPoints: FOR_NODE, platform: "node" });
  markRuntimeImport(`${DIST}/index.js`);
  // The element is the same class as the one that `attach()` shows.
  writeFileSync(`${DIST}/ui.js`, 'export { defineChat } from "./index.js";\n');
  chmodSync(`${DIST}/cli.js`, 0o755);
  for (const file of wasmFiles()) copyFileSync(`${WASM_DIR}/${file}`, `${DIST}/${file}`);
  copyFileSync("js/src/generated/config.schema.json", `${DIST}/config.schema.json`);
}
