// A saved email: its sender and subject, its body, and its attachments.
import PostalMime, { type Address } from "postal-mime";
import { cleanText } from "../../../../../build/wasm/documents.js";
import type { Opened } from "../protocol.js";

const written = ({ name, address }: Address): string =>
  name && address ? `${name} <${address}>` : name || address || "";

export async function openMail(bytes: Uint8Array, readHtml: (html: string) => string): Promise<Partial<Opened>> {
  const mail = await PostalMime.parse(bytes);
  const headers = {
    From: mail.from && written(mail.from),
    To: mail.to?.map(written).join(", "),
    Cc: mail.cc?.map(written).join(", "),
    Date: mail.date,
    Subject: mail.subject || "(none)",
  };
  const head = Object.entries(headers).flatMap(([name, value]) =>
    value ? `${name}: ${value.replace(/\s+/g, " ")}\n` : [],
  );
  const body = mail.text?.trim() ? cleanText(mail.text) : readHtml(`<html>${mail.html ?? ""}`);
  // Logos and signatures' pictures are part of the body.
  const attached = mail.attachments.filter(({ filename, related }) => filename && !related);
  return {
    text: `${head.join("")}\n${body.trim()}\n`,
    entries: attached.map(({ filename, content }) => ({
      name: filename ?? "",
      file: new Blob([content as ArrayBuffer]),
    })),
  };
}
