// dist/files-worker.js: tells what a file is, reads every kind but PDF, and finds what a text states.
import initDocuments, {
  Archive,
  identify,
  readDocx,
  readFacts,
  readResume,
  readText,
} from "../../../../../build/wasm/documents.js";
import initSheets, { readWorkbook } from "../../../../../build/wasm/sheets.js";
import type { FactsRequest } from "../../../base/file-reading.js";
import type { Opened, OpenRequest, ResumeRequest, Services } from "../protocol.js";
import { isReasonCode } from "../reasons.js";
import { decode, isMisread } from "./decode.js";
import { openMail } from "./mail.js";
import { reduce } from "./pictures.js";
import { bytesOf, loadWasm, serve } from "./serve.js";

/** Only some browsers decode these, so a failure does not mean damage. */
const RARELY_DECODED = /heic|heif|tiff|avif/;

serve(async (request: OpenRequest | FactsRequest | ResumeRequest, page) => {
  await loadWasm(page, "documents_bg.wasm", initDocuments);
  // The reader takes a letter and its accent for one character, and macOS may save them as two.
  if ("factsOf" in request) return readFacts(request.factsOf.normalize(), request.headline, request.isAboutChild);
  return "resumeOf" in request ? readResume(request.resumeOf.normalize()) : open(request, page);
});

async function open(request: OpenRequest, page: Services): Promise<Opened> {
  const bytes = await bytesOf(request.file);
  let [reader, type] = ["", ""];
  try {
    [reader = "", type = ""] = identify(bytes);
    return { type, ...(await read(reader, type, bytes, request, page)) };
  } catch (thrown) {
    // After a refusal the modules are sound. After anything else, this worker must end.
    if (!isReasonCode(thrown)) throw thrown;
    return { type: reader === "text" && thrown === "unknown" ? "" : type, refusal: thrown };
  }
}

async function read(
  reader: string,
  type: string,
  bytes: Uint8Array,
  request: OpenRequest,
  page: Services,
): Promise<Partial<Opened>> {
  switch (reader) {
    case "text": {
      const [exactType, text = ""] = readText(decode(bytes), request.name, { decode, progress: page.progress });
      return isMisread(text, bytes) ? { type: exactType, refusal: "encoding" } : { type: exactType, text };
    }
    case "docx": {
      const text = readDocx(bytes);
      return text ? { text } : { refusal: "noText" };
    }
    case "sheet":
      await loadWasm(page, "sheets_bg.wasm", initSheets);
      return { text: readWorkbook(bytes, type, page) };
    case "zip":
      return { entries: unpack(bytes) };
    case "mail": {
      const mail = await openMail(bytes, (html) => readText(html, "", { decode, progress: page.progress })[1] ?? "");
      return isMisread(mail.text ?? "", bytes) ? { refusal: "encoding" } : mail;
    }
    case "image":
      return openPicture(request.file.slice(0, undefined, type), request.wantsImages);
    case "pdf":
      return {};
    default:
      return { refusal: "unknown" };
  }
}

function unpack(bytes: Uint8Array): Opened["entries"] {
  const archive = new Archive(bytes);
  const entries = archive.names().map((name, place) => {
    try {
      return { name, file: new Blob([archive.read(place) as Uint8Array<ArrayBuffer>]) };
    } catch (thrown) {
      if (!isReasonCode(thrown)) throw thrown;
      return { name, refusal: thrown };
    }
  });
  archive.free();
  return entries;
}

async function openPicture(file: Blob, wantsImages: boolean): Promise<Partial<Opened>> {
  const bitmap = await createImageBitmap(file).catch(() => {});
  if (!bitmap) return { refusal: RARELY_DECODED.test(file.type) ? "pictureKind" : "damaged" };
  const picture = {
    width: bitmap.width,
    height: bitmap.height,
    reduced: wantsImages ? await reduce(bitmap) : undefined,
  };
  bitmap.close();
  return { picture };
}
