// Why a file was not read, in words that follow "It was not read: ". The visitor and the model both get them.

const SCAN_CURE = "Send a version with text, or type the details";

/** The first seven are the codes of `Refusal` in crates/linda-documents. */
const REASONS = {
  encrypted: "it needs a password. Send a copy without one",
  damaged: "it is damaged or incomplete. Save or download it again",
  unknown: "it is not a kind of file that can be read here. Send a PDF, a DOCX, a spreadsheet or UTF-8 text",
  compression: "it is packed in a way that cannot be read here. Send the files themselves",
  tooMuchText: "it holds more than 10 MB of text. Send the part that matters",
  unpacksTooLarge: "it unpacks to more than 100 MB. Send the part that matters",
  tooManyEntries: "it holds more than 1,000 entries. Send the files that matter",
  tooLarge: "it is larger than 25 MB. Send a smaller copy",
  empty: "it is empty",
  encoding:
    "its text is in an old encoding, such as Windows-1252 or Mac Roman. Save it as UTF-8 (in Excel, “CSV UTF-8”), and send it again",
  noText: `it has no text, and pictures or scans are not read here. ${SCAN_CURE}`,
  illegible: `no text could be made out in it. ${SCAN_CURE}`,
  pictureKind: "this browser cannot open that kind of picture. Send it as a JPEG or PNG",
  nested: "it is an archive inside an archive. Send it by itself",
  gone: "it could not be opened. It may be a folder, or have been moved",
  slow: "reading it took too long",
  notLoaded: "its reader did not load. Check the connection, and send it again",
  noParserText: "the site's parser gave no text",
};

export type ReasonCode = keyof typeof REASONS;

export const isReasonCode = (thrown: unknown): thrown is ReasonCode =>
  typeof thrown === "string" && Object.hasOwn(REASONS, thrown);

export const reasonFor = (code: ReasonCode): string => REASONS[code];

export const describePicture = ({ width, height }: { width: number; height: number }): string =>
  `a picture of ${width} × ${height} pixels`;

export const unreadPicture = (size: { width: number; height: number }): string =>
  `it is ${describePicture(size)}, and no text is read from pictures here. ${SCAN_CURE}`;
