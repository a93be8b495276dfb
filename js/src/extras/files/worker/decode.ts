// Bytes as text. Nothing is guessed: the same bytes are "Muñoz" in Mac Roman and "Mu–oz" in Windows-1252.

declare const FileReaderSync: new () => { readAsText(blob: Blob, charset?: string): string };

/** By its byte order mark, or else in `charset`, or else as UTF-8. */
export const decode = (bytes: Uint8Array, charset?: string): string =>
  new FileReaderSync().readAsText(new Blob([bytes as Uint8Array<ArrayBuffer>]), charset);

/** Whether `text` has lost letters because the file is in another encoding. One in UTF-8 may hold U+FFFD itself. */
export function isMisread(text: string, bytes: Uint8Array): boolean {
  try {
    if (text.includes("\ufffd")) new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return false;
  } catch {
    return true;
  }
}
