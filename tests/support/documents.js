// Writes the files that the tests read, and hands them to Linda.
import { crc32, deflateSync } from "node:zlib";
import { zipSync } from "fflate";

/** `files` maps a name to text or bytes. */
export const zip = (files, options) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, body]) => [name, Buffer.from(body)])), options),
  );

const HELVETICA = "/Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding";
const MINCHO = `/Type /Font /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /90ms-RKSJ-H /DescendantFonts [<<
  /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3
  /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>
  /FontDescriptor << /Type /FontDescriptor /FontName /HeiseiMin-W3 /Flags 6 >> >>]`;

/** Draws `text` in Helvetica, `y` points from the top of an A4 page. */
export const at = (x, y, text, size = 11) =>
  `BT /F ${size} Tf ${x} ${842 - y} Td (${text.replace(/[()\\]/g, "\\$&")}) Tj ET\n`;

/**
 * A page is a list of lines, or `{content, annotations, jpeg: {bytes, width, height}, keys}` in PDF's own syntax.
 * The font `/J` is Japanese, in Shift JIS and not embedded. In `/G`, each letter of `glyphs` stands for its text.
 */
export function pdf(pages, { trailer = "", glyphs = {} } = {}) {
  const objects = ["", ""];
  const add = (body) => `${objects.push(body)} 0 R`;
  const stream = (keys, bytes) =>
    add(`<< ${keys} /Length ${bytes.length} >>\nstream\n${bytes.toString("latin1")}\nendstream`);
  const mapped = Object.entries(glyphs).map(
    ([code, text]) =>
      `<${Buffer.from(code).toString("hex")}> <${Buffer.from(text, "utf16le").swap16().toString("hex")}>`,
  );
  const cmap = `1 begincodespacerange <00> <ff> endcodespacerange ${mapped.length} beginbfchar ${mapped.join(" ")} endbfchar`;
  const fonts = add(
    `<< /F << ${HELVETICA} >> /G << ${HELVETICA} /ToUnicode ${stream("", Buffer.from(cmap))} >> /J << ${MINCHO} >> >>`,
  );
  const kids = pages.map((page) => {
    const given = Array.isArray(page)
      ? { content: page.map((line, row) => at(50, 60 + row * 14, line)).join("") }
      : page;
    const { content = "", annotations = [], jpeg, keys = "" } = given;
    const imageKeys = `/Subtype /Image /Width ${jpeg?.width} /Height ${jpeg?.height} /ColorSpace /DeviceRGB /BitsPerComponent 8`;
    const image = jpeg ? `/XObject << /Scan ${stream(`${imageKeys} /Filter /DCTDecode`, jpeg.bytes)} >>` : "";
    const height = jpeg && (595 * jpeg.height) / jpeg.width;
    const drawing = (jpeg ? `q 595 0 0 ${height} 0 ${842 - height} cm /Scan Do Q\n` : "") + content;
    const contents = stream("/Filter /FlateDecode", deflateSync(Buffer.from(drawing, "latin1")));
    const annots = annotations.map((annotation) => add(`<< /Type /Annot ${annotation} >>`)).join(" ");
    return add(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font ${fonts} ${image} >> /Contents ${contents} /Annots [${annots}] ${keys} >>`,
    );
  });
  objects[0] = "<< /Type /Catalog /Pages 2 0 R >>";
  objects[1] = `<< /Type /Pages /Kids [${kids.join(" ")}] /Count ${kids.length} >>`;
  let file = "%PDF-1.7\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, body] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${body}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, "latin1");
}

const OFFICE = "http://schemas.openxmlformats.org";
const escaped = (text) => String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Each link is `[id, role, target]`. */
const relationships = (links) =>
  `<Relationships xmlns="${OFFICE}/package/2006/relationships">${links
    .map(
      ([id, role, target]) =>
        `<Relationship Id="${id}" Type="${OFFICE}/officeDocument/2006/relationships/${role}" Target="${target}"/>`,
    )
    .join("")}</Relationships>`;

export const paragraph = (text) => `<w:p><w:r><w:t xml:space="preserve">${escaped(text)}</w:t></w:r></w:p>`;

/** `parts` maps a role, such as `header`, to the inside of its part. `links` maps an id to an address. */
export function docx(body, { parts = {}, links = {} } = {}) {
  const spaces = `xmlns:w="${OFFICE}/wordprocessingml/2006/main" xmlns:r="${OFFICE}/officeDocument/2006/relationships" xmlns:mc="${OFFICE}/markup-compatibility/2006"`;
  const part = (root, inside) => `<?xml version="1.0" encoding="UTF-8"?><w:${root} ${spaces}>${inside}</w:${root}>`;
  return zip({
    "[Content_Types].xml": `<Types xmlns="${OFFICE}/package/2006/content-types"/>`,
    "_rels/.rels": relationships([["main", "officeDocument", "word/document.xml"]]),
    "word/document.xml": part("document", `<w:body>${body}</w:body>`),
    "word/_rels/document.xml.rels": relationships([
      ...Object.keys(parts).map((role) => [role, role, `${role}.xml`]),
      ...Object.entries(links).map(([id, url]) => [id, "hyperlink", url]),
    ]),
    ...Object.fromEntries(Object.entries(parts).map(([role, inside]) => [`word/${role}.xml`, part(role, inside)])),
  });
}

/** `sheets` maps a name to rows. A cell is text, a number, a `Date`, `{zip: number}` or `null`. A name in brackets is hidden. */
export function xlsx(sheets) {
  const cell = (value) => {
    if (value === null) return "<c/>";
    if (typeof value === "string") return `<c t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
    if (value instanceof Date) return `<c s="1"><v>${value / 86_400_000 + 25_569}</v></c>`;
    return value.zip ? `<c s="2"><v>${value.zip}</v></c>` : `<c><v>${value}</v></c>`;
  };
  const names = Object.keys(sheets);
  const listed = (name, index) =>
    `<sheet name="${name}" sheetId="${index + 1}" r:id="s${index}"${name.startsWith("(") ? ' state="hidden"' : ""}/>`;
  const sheet = (rows) =>
    `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData></worksheet>`;
  return zip({
    "[Content_Types].xml": `<Types xmlns="${OFFICE}/package/2006/content-types"/>`,
    "_rels/.rels": relationships([["main", "officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns:r="${OFFICE}/officeDocument/2006/relationships"><sheets>${names.map(listed).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships(
      names.map((_, index) => [`s${index}`, "worksheet", `worksheets/${index}.xml`]),
    ),
    "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name, index) => [`xl/worksheets/${index}.xml`, sheet(sheets[name])])),
  });
}

/** The same for OpenDocument, with text, numbers and dates. */
export function ods(sheets) {
  const typed = (value) => {
    if (value instanceof Date) return `"date" office:date-value="${value.toISOString().slice(0, 19)}"`;
    return typeof value === "number" ? `"float" office:value="${value}"` : '"string"';
  };
  const cell = (value) =>
    `<table:table-cell office:value-type=${typed(value)}><text:p>${escaped(value)}</text:p></table:table-cell>`;
  const tables = Object.entries(sheets).map(
    ([name, rows]) =>
      `<table:table table:name="${name}">${rows.map((row) => `<table:table-row>${row.map(cell).join("")}</table:table-row>`).join("")}</table:table>`,
  );
  return zip({
    mimetype: "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:manifest/>",
    "content.xml": `<office:document-content><office:body><office:spreadsheet>${tables.join("")}</office:spreadsheet></office:body></office:document-content>`,
  });
}

/** A grey picture. */
export function png(width, height) {
  const chunk = (name, data) => {
    const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(name), data, Buffer.alloc(4)]);
    whole.writeUInt32BE(data.length);
    whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
    return whole;
  };
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const rows = Buffer.concat(Array(height).fill(Buffer.alloc(width + 1, 128).fill(0, 0, 1)));
  const chunks = [chunk("IHDR", header), chunk("IDAT", deflateSync(rows)), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks]);
}

/** A sheet of paper with these lines on it, drawn by the browser and turned by `degrees`. */
export async function photo(page, lines, { type = "image/jpeg", degrees = 0 } = {}) {
  const side = 1_200;
  const base64 = await page.evaluate(
    (given) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: given.side, height: given.side });
      const context = Object.assign(canvas.getContext("2d"), { fillStyle: "white", font: "36px sans-serif" });
      context.fillRect(0, 0, given.side, given.side);
      context.translate(given.side / 2, given.side / 2);
      context.rotate((given.degrees * Math.PI) / 180);
      context.fillStyle = "black";
      for (const [row, line] of given.lines.entries()) context.fillText(line, -480, row * 56 - 440);
      return canvas.toDataURL(given.type).split(",")[1];
    },
    { lines, type, degrees, side },
  );
  return { bytes: Buffer.from(base64, "base64"), width: side, height: side };
}

/** Makes the files `window.files` in the page. Each is `[name, text or bytes, media type]`. */
export const hold = (page, files) =>
  page.evaluate(
    (given) => {
      window.files = given.map(
        ([name, base64, type]) =>
          new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type }),
      );
    },
    files.map(([name, content, type]) => [name, Buffer.from(content).toString("base64"), type]),
  );

/** Gives the file to the page's Linda, and gives its `info.md` and its text, if it has any. */
export async function parse(page, name, content, type) {
  await hold(page, [[name, content, type]]);
  return page.evaluate(async () => {
    const path = await linda.addFile(files[0]);
    const text = await linda.vfs
      .read(`${path}/parsed/text.md`)
      .catch(({ code }) => (code === "ENOENT" ? undefined : code));
    return { info: await linda.vfs.read(`${path}/info.md`), text };
  });
}
