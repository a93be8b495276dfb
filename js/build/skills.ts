// Puts each built-in skill's folder into its chunk.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import type { Plugin } from "esbuild";

function filesOf(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return Object.fromEntries(
    paths
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path), "utf8")]),
  );
}

/** `import files from "#skills/<name>"` gives the text of each file of `skills/<name>`, by its path. */
export const skillFiles: Plugin = {
  name: "skill-files",
  setup(esbuild) {
    esbuild.onResolve({ filter: /^#skills\// }, ({ path }) => ({ path: path.slice(1), namespace: "skill" }));
    esbuild.onLoad({ filter: /./, namespace: "skill" }, ({ path }) => ({
      contents: `export default ${JSON.stringify(filesOf(path))}`,
    }));
  },
};
