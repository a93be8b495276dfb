// The outcome is always of what the form holds, and only the owner's verifier can call an address verified.

import { h } from "../../base/dom.js";
import { stringify } from "../../base/json.js";
import type { Field } from "../../generated/types.js";
import { type Address, type AddressProblem, check } from "./checks.js";
import { choose, Refusal, type Skill, withOverwrite } from "./skill.js";
import { type Phrase, stringsOf } from "./strings.js";

export { default as files } from "#skills/address-verify";

// biome-ignore format: a phrase to a line
const STRINGS = {
  "well-formed": ["The address is well-formed", "La dirección tiene un formato correcto", "L’adresse est bien formée", "Die Adresse ist formal korrekt", "O endereço tem o formato correto", "住所の形式に問題はありません", "صيغة العنوان صحيحة"],
  verified: ["The address is verified", "La dirección está verificada", "L’adresse est vérifiée", "Die Adresse ist bestätigt", "O endereço foi verificado", "住所を確認できました", "تم التحقق من العنوان"],
  malformed: ["Please check the address", "Revisa la dirección", "Veuillez vérifier l’adresse", "Bitte die Adresse prüfen", "Confira o endereço", "住所をご確認ください", "يرجى مراجعة العنوان"],
  "not-found": ["The address was not found", "No se ha encontrado la dirección", "L’adresse est introuvable", "Die Adresse wurde nicht gefunden", "O endereço não foi encontrado", "住所が見つかりませんでした", "لم يُعثر على العنوان"],
  limit: ["Nobody has checked that it exists.", "Nadie ha comprobado que exista.", "Personne n’a vérifié qu’elle existe.", "Ob es sie gibt, wurde nicht geprüft.", "Ninguém verificou se ele existe.", "実在するかどうかは確認していません。", "لم يُتحقق من وجوده فعلًا."],
  missing: ["A part of it is missing.", "Falta una parte.", "Il en manque une partie.", "Ein Teil fehlt.", "Falta uma parte.", "不足している項目があります。", "ينقصه جزء."],
  format: ["That is not a postcode of this country.", "No es un código postal de este país.", "Ce n’est pas un code postal de ce pays.", "Das ist keine Postleitzahl dieses Landes.", "Não é um código postal deste país.", "この国の郵便番号の形式ではありません。", "هذا ليس رمزًا بريديًا لهذا البلد."],
  unknown: ["The country has no such region.", "El país no tiene esa región.", "Le pays n’a pas cette région.", "Diese Region gibt es dort nicht.", "O país não tem essa região.", "この国にその地域はありません。", "لا توجد هذه المنطقة في البلد."],
  mismatch: ["The postcode belongs to another region.", "El código postal es de otra región.", "Le code postal est celui d’une autre région.", "Die Postleitzahl gehört zu einer anderen Region.", "O código postal é de outra região.", "郵便番号が別の地域のものです。", "الرمز البريدي يخص منطقة أخرى."],
} satisfies Record<string, Phrase>;

const VERIFIER = "/host/address-verifier";
/** Well inside a hook's limit, since `complete` may be waiting. */
const VERIFIER_MS = 5_000;

const MEANINGS = {
  "well-formed": "Say that it is well-formed, never that it is verified: nobody has checked that it exists.",
  verified: "The site's verifier knows this address.",
  malformed: "Ask the visitor about the problems. They know their address best, so they may keep it.",
  "not-found": "The site's verifier does not know it. Offer the suggestion, if there is one.",
};

interface Outcome {
  field: string;
  status: keyof typeof MEANINGS;
  address: Address;
  problems: AddressProblem[];
  verifier?: "unavailable";
  suggestion?: string;
}

/** Writing an address to the owner's mount gives `{verified, suggestion?}`. */
async function verify({ linda }: Skill, address: Address): Promise<Partial<Outcome>> {
  if (!(await linda.vfs.ls("/host")).some(({ name }) => `/host/${name}` === VERIFIER)) return {};
  try {
    const signal = AbortSignal.timeout(VERIFIER_MS);
    const reply = await linda.vfs.write(`${VERIFIER}/verify.json`, address, { signal });
    const { verified, suggestion } = Object(typeof reply === "string" ? JSON.parse(reply) : reply);
    if (typeof verified !== "boolean") throw new Error('its write must return {"verified": true or false}');
    return { status: verified ? "verified" : "not-found", ...(typeof suggestion === "string" && { suggestion }) };
  } catch (cause) {
    const message = `The address verifier at ${VERIFIER} failed: ${(cause as Error).message}`;
    linda.report({ code: "TOOL_FAILED", message, retryable: true });
    return { verifier: "unavailable" };
  }
}

/**
 * Makes the result again from what the form holds, for the addresses that it had and for `added`. The verifier is asked
 * once for each address, and only with `asksVerifier`: not at each key that the visitor types.
 */
async function examine(skill: Skill, added: Record<string, string>, asksVerifier: boolean): Promise<Outcome[]> {
  const last = (await skill.last<{ addresses: Outcome[] }>())?.addresses ?? [];
  const verdicts = (skill.notes.get("verdicts") ?? new Map()) as Map<string, Partial<Outcome>>;
  skill.notes.set("verdicts", verdicts);
  const all = await check("address.list", { fields: await skill.fields() });
  const known = all.filter(({ id }) => id in added || last.some(({ field }) => field === id));
  if (!known.length) return [];
  // A field that went while the others stayed is no longer part of the form, and has made the result lapse.
  const hasLapsed = !(await skill.result());
  const wasBeside = (field: string) => (skill.notes.get("shown") as string[] | undefined)?.includes(field);
  const isInFlow = (field: string) => !(hasLapsed && wasBeside(field));
  const isGone = (field: string) => !all.some(({ id }) => id === field);
  await skill.restOn(known.flatMap(({ fields }) => fields));
  const fields = await skill.fields();
  const outcomes: Outcome[] = [];
  for (const { id } of known) {
    const before = last.find(({ field }) => field === id);
    const checked = await check("address.check", { fields, id, country: added[id] || before?.address.country });
    if (!checked || !(checked.address.line1 || id in added)) continue;
    const key = stringify(checked.address);
    // A conversation that was restored has the verifier's answers only in its result.
    if (before && !verdicts.has(key) && stringify(before.address) === key && /verified|not-found/.test(before.status))
      verdicts.set(key, { status: before.status, suggestion: before.suggestion });
    const isAsked = asksVerifier && !checked.problems.length && (!verdicts.has(key) || verdicts.get(key)?.verifier);
    if (isAsked) verdicts.set(key, await verify(skill, checked.address));
    const verdict = checked.problems.length ? { status: "malformed" as const } : verdicts.get(key);
    outcomes.push({ field: id, status: "well-formed", ...checked, ...verdict });
  }
  // Those of a wizard's earlier steps stay as they were.
  const earlier = last.filter(({ field }) => isGone(field) && isInFlow(field));
  skill.notes.set(
    "shown",
    known.map(({ id }) => id),
  );
  const addresses = [...earlier, ...outcomes];
  await skill.save(addresses.length ? { addresses } : null);
  return outcomes;
}

/** Guided mode writes only the parts that a new address has. `before` is the form as it was before that message. */
async function clearLeftovers(skill: Skill, before: readonly Field[]): Promise<void> {
  const [{ fields }, said = ""] = [skill.linda.state, skill.said?.text];
  const held = (all: readonly Field[], name: string) => `${all.find((field) => field.name === name)?.value ?? ""}`;
  for (const { id } of await check("address.list", { fields })) {
    const [street, earlier] = [held(fields, id), held(before, id)];
    if (!street || !earlier || street === earlier || !said.includes(street)) continue;
    const filling = await check("address.fill", { fields, id, text: said.slice(said.indexOf(street)) });
    // A street alone only corrects the street.
    if (!filling?.address.city && !filling?.address.postcode) continue;
    const isLeft = (name: string) => held(fields, name) === held(before, name) && !said.includes(held(fields, name));
    const clears = Object.entries(filling.writes).filter(([name, value]) => value === "" && isLeft(name));
    if (clears.length) await skill.fill(Object.fromEntries(clears));
  }
}

export function start(skill: Skill): void {
  const { linda } = skill;
  skill.tool<{ text?: string; country?: string; field?: string; overwrite?: boolean }>(
    "address_check",
    "Splits an address into the form's fields, and checks what they then hold. With no text, it only checks.",
    {
      text: { type: "string", maxLength: 500, description: "The whole address, as the visitor gave it" },
      country: { type: "string", description: "Where the text does not name it" },
      field: { type: "string", description: "The street field, where the form has several addresses" },
      overwrite: { type: "boolean", description: "The visitor asked to replace what they typed" },
    },
    async ({ text, country, field, overwrite }) => {
      const fields = await skill.fields();
      const all = await check("address.list", { fields });
      const named = all.find((one) => field && one.fields.includes(field))?.id ?? field;
      const { id } = choose(all, (one) => one.id, named, "address field");
      const split = text?.trim() ? await check("address.fill", { fields, id, text, country }) : null;
      const receipt = split && (await skill.fill(withOverwrite(split.writes, !!overwrite)));
      const outcomes = await examine(skill, { [id]: split?.address.country || country || "" }, true);
      const outcome = outcomes.find((one) => one.field === id);
      if (!outcome) throw new Refusal("The address left the page.");
      return { ...outcome, message: MEANINGS[outcome.status], ...receipt };
    },
  );

  linda.on("onUserMessage", () => void skill.notes.set("before", linda.state.fields));
  skill.beforeReply(() => clearLeftovers(skill, (skill.notes.get("before") ?? []) as Field[]));

  skill.follow(async (isCompleting) => {
    const { guided, messages, fields } = linda.state;
    const isReply = skill.hasNewMessages() && guided && messages.length > 0;
    const hasLapsed = !(await skill.result()) && !!(await skill.last());
    if (hasLapsed) skill.keepOnly([]);
    if (!isCompleting && !isReply && !hasLapsed) return;
    const filled = isCompleting || isReply ? (await check("address.list", { fields })).filter((one) => one.filled) : [];
    const added = filled.length && (await skill.activate()) ? filled.map(({ id }) => [id, ""]) : [];
    for (const outcome of await examine(skill, Object.fromEntries(added), isCompleting || isReply)) {
      const key = `told ${outcome.field}`;
      if (!guided || !(isReply || isCompleting) || skill.notes.get(key) === stringify(outcome.address)) continue;
      skill.notes.set(key, stringify(outcome.address));
      show(skill, outcome);
    }
  });
}

function show(skill: Skill, { field, status, address, problems, suggestion }: Outcome): void {
  const strings = stringsOf(skill, STRINGS);
  const faults = [...new Set(problems.map(({ code }) => strings[code]))];
  skill.show(field, {
    text: strings[status],
    body: h(
      "div",
      {},
      h("p", { dir: "auto" }, Object.values(address).filter(Boolean).join(", ")),
      ...faults.map((fault) => h("p", { role: "alert" }, fault)),
      suggestion && h("p", { dir: "auto" }, `→ ${suggestion}`),
      status === "well-formed" && h("small", {}, strings.limit),
    ),
    yes: strings.ok,
    no: null,
  });
}
