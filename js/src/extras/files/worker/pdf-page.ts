// Hands what is on a page to crates/linda-documents, which puts it in order.
import { type PageViewport, type PDFPageProxy, Util } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { TextItem } from "pdfjs-dist/types/src/display/api.js";
import { Page } from "../../../../../build/wasm/documents.js";

/** The part of pdf.js's annotation data that is used. */
interface Annotation {
  subtype: string;
  rect: number[];
  url?: string;
  hidden?: boolean;
  password?: boolean;
  fieldName?: string;
  fieldValue?: string | string[] | null;
  alternativeText?: string;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  options?: { exportValue: string; displayValue: string }[];
  textContent?: string[];
  contentsObj?: { str: string };
  defaultAppearanceData?: { fontSize: number };
}

export async function textOf(source: PDFPageProxy): Promise<{ text: string; headline: string }> {
  const view = source.getViewport({ scale: 1 });
  const items: TextItem[] = [];
  // `getTextContent` iterates this stream in a way that Safari lacks.
  const reader = source.streamTextContent().getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) items.push(...chunk.value.items);
  const annotations: Annotation[] = await source.getAnnotations();
  const page = new Page();
  const fonts = [...new Set(items.map(({ fontName }) => fontName))];
  for (const item of items) addText(page, item, fonts.indexOf(item.fontName), view);
  for (const annotation of annotations) addAnnotation(page, annotation, view);
  const headline = source.pageNumber === 1 ? page.headline().normalize() : "";
  return { headline, text: page.finish().normalize() };
}

function addText(page: Page, { str, dir, transform, width, height }: TextItem, font: number, view: PageViewport): void {
  const [a, b, c, d, x, y] = Util.transform(view.transform, transform);
  const isVertical = dir === "ttb";
  const turns = (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + 4 + Number(isVertical)) % 4;
  page.addRun(str, x, y, (isVertical ? height : width) * view.scale * view.userUnit, Math.hypot(c, d), font, turns);
}

function addAnnotation(page: Page, annotation: Annotation, view: PageViewport): void {
  if (annotation.url) page.addLink(annotation.url);
  if (annotation.hidden || annotation.password) return;
  const bounds = Util.normalizeRect(view.convertToViewportRectangle(annotation.rect));
  if (annotation.subtype === "Widget") {
    const { fieldName = "", alternativeText = "", checkBox, radioButton } = annotation;
    const kind = checkBox ? "checkbox" : radioButton ? "radio" : "text";
    page.addField(fieldName, alternativeText, valueOfField(annotation), kind, new Float32Array(bounds));
  } else if (annotation.subtype === "FreeText") {
    // This is how a form without fields gets filled in.
    const [left, top, right] = bounds;
    const size = annotation.defaultAppearanceData?.fontSize || 10;
    const lines = annotation.textContent ?? annotation.contentsObj?.str.split(/\r\n?|\n/) ?? [];
    for (const [index, line] of lines.entries())
      page.addRun(line, left, top + size * (1 + index * 1.2), right - left, size, 0, 0);
  }
}

function valueOfField({ fieldValue, checkBox, radioButton, exportValue, buttonValue, options }: Annotation): string {
  if (checkBox || radioButton) {
    const isOn = fieldValue && fieldValue !== "Off" && fieldValue === (checkBox ? exportValue : buttonValue);
    return !isOn ? "" : checkBox ? "Yes" : String(fieldValue);
  }
  const shown = (value: string) => options?.find((option) => option.exportValue === value)?.displayValue ?? value;
  return [fieldValue ?? []].flat().map(shown).join(", ");
}
