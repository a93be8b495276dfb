// The workers that read files, and what they load. Each worker is one classic script with no imports, so that any
// bundler can copy it as it is.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { zipSync } from "fflate";
import { cmapPackOf } from "../src/extras/files/cmaps.js";
import { DIST } from "./settings.js";
import { Stop } from "./shell.js";

export const PDF_JS = "node_modules/pdfjs-dist";

const WORKERS = {
  "files-worker": "js/src/extras/files/worker/files.ts",
  "pdf-worker": "js/src/extras/files/worker/pdf.ts",
  "ocr-worker": "js/src/extras/ocr/worker.ts",
};

/** What cannot be mended in pdf.js's output, since only its parser still knows the glyphs. */
const PDF_JS_FIXES = [
  // It reverses right-to-left text letter by letter, and with it the letters of a ligature.
  ["textChunk.str.push(glyphUnicode)", "textChunk.str.push(inVisualOrder(glyphUnicode))"],
  // A glyph that a file maps to no text, since its neighbour holds the whole cluster, comes out as a stray letter.
  ["this.toUnicode.get(charcode) || charcode", "this.toUnicode.get(charcode) ?? charcode"],
  // TeX moves an accent by a ninth of an em to centre it on its letter, which pdf.js takes for a space.
  ["TRACKING_SPACE_FACTOR = 0.102", "TRACKING_SPACE_FACTOR = 0.14"],
  // It makes a space of each gap in a heading that is set wide. A form feed tells those from the real ones.
  [
    'resetLastChars();\n          textContentItem.str.push(" ");',
    'textContentItem.str.push(shouldAddWhitepsace() ? " " : "\\f"); resetLastChars();',
  ],
] as const;

const fixPdfJs: Plugin = {
  name: "pdf.js",
  setup(esbuild) {
    esbuild.onLoad({ filter: /pdf\.worker\.mjs$/ }, ({ path }) => {
      let code = readFileSync(path, "utf8");
      for (const [from, to] of PDF_JS_FIXES) {
        if (!code.includes(from)) throw new Stop(`pdf.js no longer holds "${from}". Update js/build/files.ts.`);
        code = code.replace(from, to);
      }
      const helper = JSON.stringify(resolve("js/src/extras/files/worker/ligatures.ts"));
      return { contents: `import { inVisualOrder } from ${helper};\n${code}` };
    });
  },
};

export async function bundleFiles(): Promise<void> {
  await build({
    entryPoints: WORKERS,
    outdir: DIST,
    bundle: true,
    format: "iife",
    target: "es2022",
    minify: true,
    logLevel: "warning",
    plugins: [fixPdfJs],
    // pdf.js has both, on paths that these workers never take.
    define: { "import.meta.url": "self.location.href" },
    supported: { "dynamic-import": false },
  });
  for (const decoder of ["jbig2", "openjpeg"])
    copyFileSync(`${PDF_JS}/wasm/${decoder}.wasm`, `${DIST}/pdf-${decoder}.wasm`);
  packCmaps();
}

function packCmaps(): void {
  const packs: Record<string, Record<string, Uint8Array>> = {};
  for (const name of readdirSync(`${PDF_JS}/cmaps`).filter((name) => name.endsWith(".bcmap"))) {
    const pack = cmapPackOf(name);
    packs[pack] = { ...packs[pack], [name]: readFileSync(`${PDF_JS}/cmaps/${name}`) };
  }
  // A fixed date makes every build give the same bytes.
  for (const [pack, files] of Object.entries(packs))
    writeFileSync(`${DIST}/${pack}`, zipSync(files, { mtime: "2000-01-01T12:00" }));
}
