import { readFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { DIST, settings } from "./settings.js";
import { Stop } from "./shell.js";

const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(1)} KB`.padStart(9);

/** Prints what each budget's files weigh after brotli at its highest quality, and fails past a budget. */
export function checkSizes(): void {
  const sizes = new Map<string, number>();
  for (const file of new Set(settings.budgets.flatMap(({ files }) => files))) {
    sizes.set(file, brotliCompressSync(readFileSync(`${DIST}/${file}`)).length);
  }
  for (const [file, bytes] of sizes) console.log(`  ${kilobytes(bytes)}  ${file}`);
  const over = settings.budgets.filter(({ name, bytes, files }) => {
    const total = files.reduce((sum, file) => sum + (sizes.get(file) ?? 0), 0);
    console.log(`  ${kilobytes(total)}  of${kilobytes(bytes)}  ${name}`);
    return total > bytes;
  });
  if (over.length) throw new Stop(`Over the budget in wasm-pack.toml: ${over.map(({ name }) => name).join(", ")}`);
}
