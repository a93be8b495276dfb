// The zone comes from the visitor alone: a model that could pass one in could compute one that passes.

import { h } from "../../base/dom.js";
import { stringify } from "../../base/json.js";
import type { Field } from "../../generated/types.js";
import { check, type IdentityReport } from "./checks.js";
import { ASKED, type Skill } from "./skill.js";
import { localeOf, type Phrase, stringsOf } from "./strings.js";

export { default as files } from "#skills/kyc-id-check";

// biome-ignore format: a phrase to a line
const STRINGS = {
  title: ["Check a passport or ID card", "Comprobar un pasaporte o documento de identidad", "Vérifier un passeport ou une carte d’identité", "Pass oder Ausweis prüfen", "Verificar um passaporte ou documento de identidade", "パスポート・身分証の確認", "فحص جواز سفر أو بطاقة هوية"],
  lines: ["The two or three lines with <<< on the photo page, or on the card’s back", "Las dos o tres líneas con <<< de la página de la foto o del reverso", "Les deux ou trois lignes avec <<< sur la page de la photo ou au dos de la carte", "Die zwei oder drei Zeilen mit <<< auf der Fotoseite oder der Rückseite", "As duas ou três linhas com <<< na página da foto ou no verso", "顔写真のページまたはカード裏面にある <<< を含む2〜3行", "السطران أو الأسطر الثلاثة التي تحوي \u2066<<<\u2069 في صفحة الصورة أو ظهر البطاقة"],
  transcribed: ["The assistant wrote these lines. Compare them with your document.", "El asistente ha escrito estas líneas. Compáralas con tu documento.", "L’assistant a écrit ces lignes. Comparez-les à votre document.", "Der Assistent hat diese Zeilen geschrieben. Vergleichen Sie sie mit Ihrem Dokument.", "O assistente escreveu estas linhas. Compare-as com seu documento.", "この行はアシスタントが書き写しました。書類と見比べてください。", "كتب المساعد هذه الأسطر. قارنها بوثيقتك."],
  check: ["Check", "Comprobar", "Vérifier", "Prüfen", "Verificar", "確認する", "فحص"],
  unreadable: ["Those are not a document’s lines. Is one missing?", "No son las líneas de un documento. ¿Falta alguna?", "Ce ne sont pas les lignes d’un document. En manque-t-il une ?", "Das sind nicht die Zeilen eines Dokuments. Fehlt eine?", "Não são as linhas de um documento. Falta alguma?", "書類の行として読めません。抜けている行はありませんか？", "هذه ليست أسطر وثيقة. هل ينقص سطر؟"],
  consistent: ["The document’s lines are consistent", "Las líneas del documento son coherentes", "Les lignes du document sont cohérentes", "Die Zeilen des Dokuments sind stimmig", "As linhas do documento são coerentes", "書類の記載に矛盾はありません", "أسطر الوثيقة متسقة"],
  inconsistent: ["Something does not fit", "Algo no cuadra", "Quelque chose ne correspond pas", "Etwas passt nicht", "Algo não confere", "一致しない点があります", "هناك ما لا يتطابق"],
  limit: ["This checks consistency, not identity.", "Esto comprueba la coherencia, no la identidad.", "Cela vérifie la cohérence, pas l’identité.", "Geprüft wird die Stimmigkeit, nicht die Identität.", "Isto verifica a coerência, não a identidade.", "整合性の確認であり、本人確認ではありません。", "هذا فحص للاتساق وليس إثباتًا للهوية."],
  expiry: ["Valid until", "Válido hasta", "Valable jusqu’au", "Gültig bis", "Válido até", "有効期限", "صالحة حتى"],
  age: ["Age", "Edad", "Âge", "Alter", "Idade", "年齢", "العمر"],
  "check-digits": ["A check digit is wrong, so a character is mistyped.", "Un dígito de control no cuadra: hay un carácter equivocado.", "Un chiffre de contrôle est faux : un caractère est erroné.", "Eine Prüfziffer stimmt nicht: Ein Zeichen ist falsch.", "Um dígito verificador não confere: há um caractere errado.", "チェックディジットが合いません。文字に誤りがあります。", "رقم التحقق غير صحيح، فهناك حرف خاطئ."],
  expired: ["The document has expired.", "El documento ha caducado.", "Le document a expiré.", "Das Dokument ist abgelaufen.", "O documento expirou.", "有効期限が切れています。", "انتهت صلاحية الوثيقة."],
  "expiry-unreadable": ["The expiry is not a date.", "La caducidad no es una fecha.", "L’expiration n’est pas une date.", "Der Ablauf ist kein Datum.", "A validade não é uma data.", "有効期限を日付として読めません。", "تاريخ الانتهاء غير صالح."],
  "expiry-mismatch": ["The form has another date of expiry.", "El formulario tiene otra fecha de caducidad.", "Le formulaire porte une autre date d’expiration.", "Im Formular steht ein anderes Ablaufdatum.", "O formulário tem outra data de validade.", "フォームの有効期限と一致しません。", "في النموذج تاريخ انتهاء آخر."],
  "name-mismatch": ["The form has another name.", "El formulario tiene otro nombre.", "Le formulaire porte un autre nom.", "Im Formular steht ein anderer Name.", "O formulário tem outro nome.", "フォームの氏名と異なります。", "الاسم في النموذج مختلف."],
  "name-not-compared": ["The form has no name in Latin or Cyrillic letters to compare.", "El formulario no tiene un nombre en letras latinas o cirílicas que comparar.", "Le formulaire n’a pas de nom en lettres latines ou cyrilliques à comparer.", "Im Formular steht kein Name in lateinischer oder kyrillischer Schrift.", "O formulário não tem um nome em letras latinas ou cirílicas para comparar.", "フォームに比較できるローマ字の氏名がありません。", "لا يوجد في النموذج اسم بحروف لاتينية للمقارنة."],
  "birth-date-mismatch": ["The form has another date of birth.", "El formulario tiene otra fecha de nacimiento.", "Le formulaire porte une autre date de naissance.", "Im Formular steht ein anderes Geburtsdatum.", "O formulário tem outra data de nascimento.", "フォームの生年月日と異なります。", "تاريخ الميلاد في النموذج مختلف."],
  "document-number-mismatch": ["The form has another document number.", "El formulario tiene otro número de documento.", "Le formulaire porte un autre numéro de document.", "Im Formular steht eine andere Dokumentnummer.", "O formulário tem outro número de documento.", "フォームの書類番号と異なります。", "رقم الوثيقة في النموذج مختلف."],
} satisfies Record<string, Phrase>;

const ASKING = /passport|\bid\b|identity|ausweis|reisepass|pasaporte|passeport|passaporte|パスポート|جواز/iu;

const NOTICE =
  "This checks that the document's lines agree with themselves and with the form. It does not prove identity.";

interface Lines {
  text: string;
  source: "card" | "transcribed" | "message" | "file";
}

type Result = IdentityReport & { source: Lines["source"]; checkedAt: string; notice: string };

/** Adds the fields on show to those of the steps before, which may be where the name is. */
function see({ notes, linda }: Skill): Field[] {
  const before = (notes.get("fields") ?? []) as Field[];
  const { fields } = linda.state;
  const gone = before.filter(({ name }) => !fields.some((field) => field.name === name));
  const seen = [...gone.map((field) => ({ ...field, disabled: true })), ...fields];
  notes.set("fields", seen);
  return seen;
}

async function inspect(skill: Skill, text: string) {
  await skill.fields();
  return check("identity.check", { text, fields: see(skill) });
}

/** The latest zone that the visitor gave in a file or a message. */
async function given(skill: Skill): Promise<Lines | undefined> {
  const files = await skill.visitorsFiles();
  const candidates: Lines[] = [];
  for (const { role, text, files: names } of skill.linda.state.messages.toReversed()) {
    if (role !== "user") continue;
    candidates.push({ text, source: "message" });
    candidates.push(...files.splice(0, names.length).map(({ text }) => ({ text, source: "file" as const })));
  }
  candidates.push(...files.map(({ text }) => ({ text, source: "file" as const })));
  for (const lines of candidates) if (await check("identity.check", { text: lines.text })) return lines;
}

async function conclude(skill: Skill, lines: Lines): Promise<Result | null> {
  skill.notes.set("lines", lines);
  const inspected = await inspect(skill, lines.text);
  const report = inspected?.report;
  const result = report
    ? { ...report, source: lines.source, checkedAt: new Date().toISOString(), notice: NOTICE }
    : null;
  await skill.save(result, inspected?.fields ?? []);
  return result;
}

async function fillAndConclude(skill: Skill, lines: Lines): Promise<Result | null> {
  const writes = (await inspect(skill, lines.text))?.writes ?? {};
  if (Object.keys(writes).length) await skill.fill(writes, lines.source === "card" ? skill.asVisitor : skill.asAgent);
  const result = await conclude(skill, lines);
  skill.withdraw("outcome");
  if (result) showOutcome(skill, result);
  return result;
}

export function start(skill: Skill): void {
  const { linda } = skill;
  skill.tool<{ transcript?: string; ask?: boolean }>(
    "id_check",
    "Checks the machine-readable lines of a passport or ID card that the visitor sent, against the form. With none, it asks them.",
    {
      transcript: {
        type: "string",
        maxLength: 200,
        description: "Lines that you read in a photo, for the visitor to confirm",
      },
      ask: { type: "boolean", description: "Ask for the lines again" },
    },
    async ({ transcript, ask: isAgain }) => {
      const typed = skill.notes.get("lines") as Lines | undefined;
      const own = typed?.source === "card" || typed?.source === "transcribed" ? typed : undefined;
      const lines = transcript || isAgain ? undefined : (own ?? (await given(skill)));
      if (lines) return fillAndConclude(skill, lines);
      if (transcript || !skill.isShowing("lines")) ask(skill, transcript);
      return ASKED;
    },
  );

  // One turn may pass through several steps.
  let shown: readonly Field[] = [];
  linda.subscribe(({ fields }) => {
    if (fields !== shown) see(skill);
    shown = fields;
  });

  // Guided mode takes a message for the answer to its question, even where that asked for the number alone.
  linda.on("beforeFieldFill", async ({ field, value }) => {
    if (!linda.state.guided || !`${value}`.includes("<<")) return;
    const part = (await check("identity.check", { text: `${value}`, fields: see(skill) }))?.writes[field];
    return part ? { mutation: { value: part } } : undefined;
  });

  skill.beforeReply(async () => {
    const found = await given(skill);
    if (!found || found.text === skill.notes.get("found") || !(await skill.activate())) return;
    skill.notes.set("found", found.text);
    skill.withdraw("lines");
    await fillAndConclude(skill, found);
  });

  skill.follow(async () => {
    const { fields, guided } = linda.state;
    // The lines are never stored, so after a page load an outcome that has lapsed cannot be made again.
    const [known, last] = [skill.notes.get("lines") as Lines | undefined, await skill.last<Result>()];
    if (known) {
      const now = await conclude(skill, known);
      if (now && `${now.problems}` !== `${last?.problems}`) showOutcome(skill, now);
    }
    if (known || !guided || (await skill.result())) return;
    if ((await check("identity.name", { fields })) && (await skill.isDue("lines", "", ASKING))) ask(skill);
  });
}

function showOutcome(skill: Skill, { consistent, problems, expiryDate, age, badCheckDigits }: Result): void {
  const strings = stringsOf(skill, STRINGS);
  const dates = new Intl.DateTimeFormat(localeOf(skill), { dateStyle: "long", timeZone: "UTC" });
  const facts: [string, string][] = [
    [strings.expiry, expiryDate ? dates.format(new Date(expiryDate)) : ""],
    [strings.age, `${age ?? ""}`],
  ];
  skill.show("outcome", {
    text: consistent ? strings.consistent : strings.inconsistent,
    review: facts.filter(([, value]) => value && !badCheckDigits.length),
    body: h(
      "div",
      {},
      ...problems.map((problem) => h("p", { role: "alert" }, strings[problem])),
      h("small", {}, strings.limit),
    ),
    yes: strings.ok,
    no: null,
    // Guided mode asked its last question before the document filled these fields.
    answered: () => (skill.linda.state.guided ? "The visitor saw the outcome." : undefined),
  });
}

function ask(skill: Skill, transcript = ""): void {
  const strings = stringsOf(skill, STRINGS);
  const fault = h("span", { role: "alert" });
  const box = h("textarea", {
    rows: "4",
    dir: "ltr",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "characters",
  });
  box.value = transcript;
  Object.assign(box.style, { fontFamily: "ui-monospace, monospace", wordBreak: "break-all" });
  const prefilled = box.value;
  skill.show("lines", {
    text: strings.title,
    body: h(
      "div",
      {},
      transcript && h("p", {}, strings.transcribed),
      h("label", {}, strings.lines, box),
      fault,
      h("small", {}, strings.limit),
    ),
    yes: strings.check,
    no: strings.notNow,
    async answered(yes) {
      if (!yes) return "The visitor did not give a document's lines.";
      const report = (await inspect(skill, box.value))?.report;
      if (!report || report.badCheckDigits.length) {
        fault.textContent = report ? strings["check-digits"] : strings.unreadable;
        return false;
      }
      const result = await fillAndConclude(skill, { text: box.value, source: prefilled ? "transcribed" : "card" });
      return `The visitor gave their document's lines. The outcome: ${stringify(result)}`;
    },
  });
}
