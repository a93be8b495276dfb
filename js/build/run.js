// The entry of every npm script. It runs on a fresh clone, so it installs the npm packages before it imports any.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

const installed = "node_modules/.package-lock.json";
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync("package-lock.json").mtimeMs) {
  console.log("• Installing the npm packages");
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts", { stdio: "inherit", shell: true });
  if (status !== 0) process.exit(1);
}

const { build } = await import("esbuild");
const outfile = "build/tasks.js";
await build({
  entryPoints: ["js/build/tasks.ts"],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
await import(pathToFileURL(outfile).href);
