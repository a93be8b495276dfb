// Consent is asked in the owner's own words, answered by the visitor alone, and recorded.

import { h } from "../../base/dom.js";
import { stringify } from "../../base/json.js";
import { type ConsentQuestion, check, sha256 } from "./checks.js";
import { type Wording, wordingOf } from "./consent-text.js";
import { ASKED, choose, complaintOf, Refusal, type Skill } from "./skill.js";
import { type Phrase, stringsOf } from "./strings.js";

export { default as files } from "#skills/consent-flow";

// biome-ignore format: a phrase to a line
const STRINGS = {
  declined: ["You said no, and the form can’t be sent without it.", "Has dicho que no, y sin ello no se puede enviar el formulario.", "Vous avez refusé, et le formulaire ne peut pas être envoyé sans cela.", "Sie haben abgelehnt, und ohne diese Zustimmung lässt sich das Formular nicht senden.", "Você recusou, e sem isso o formulário não pode ser enviado.", "同意されなかったため、フォームを送信できません。", "لقد رفضت، ولا يمكن إرسال النموذج من دون ذلك."],
  title: ["Do you agree to this?", "¿Estás de acuerdo con esto?", "Acceptez-vous ceci ?", "Stimmen Sie dem zu?", "Você concorda com isto?", "次の内容に同意しますか？", "هل توافق على ما يلي؟"],
  choose: ["Your answer, please", "Tu respuesta, por favor", "Votre réponse", "Ihre Antwort", "Sua resposta", "ご回答ください", "يرجى الإجابة"],
  wording: ["The wording", "El texto", "Le texte", "Der Wortlaut", "O texto", "本文", "النص"],
  yes: ["Yes", "Sí", "Oui", "Ja", "Sim", "はい", "نعم"],
  no: ["No", "No", "Non", "Nein", "Não", "いいえ", "لا"],
  changed: ["The wording has just changed. Please read it again.", "El texto acaba de cambiar. Vuelve a leerlo.", "Le texte vient de changer. Veuillez le relire.", "Der Wortlaut hat sich gerade geändert. Bitte noch einmal lesen.", "O texto acabou de mudar. Leia de novo.", "本文が変更されました。もう一度お読みください。", "تغيّر النص للتو. يرجى قراءته مرة أخرى."],
} satisfies Record<string, Phrase>;

const OWNERS_TEXTS = "/host/consents";
const ASKING = /agree|accept|consent|terms|einverstanden|zustimm|akzept|acepto|aceito|d.accord|同意|أوافق/iu;

/** A whole message that says no. A yes always needs the card's button. */
const SAYING_NO =
  /^(no|nope|nein|non|não|いいえ|لا|(no\P{L}+)?i (don.t|do not) (agree|accept|consent)|i (decline|disagree))(\P{L}+(thanks|thank you|danke|merci|gracias|obrigad[ao]))?[.!。]*$/iu;

interface ConsentRecord extends Wording {
  id: string;
  answer: "yes" | "no";
  at: string;
  sha256: string;
  via: "chat" | "page";
}

/** A control of the form, or else a text of the owner's. */
interface Consent {
  id: string;
  control?: ConsentQuestion;
  wording(): Promise<Wording>;
}

const recordsOf = async (skill: Skill) => (await skill.result<{ records: ConsentRecord[] }>())?.records ?? [];

/** A page that was loaded again may have lost the tick that was recorded. */
function isAnswered({ id, control }: Pick<Consent, "id" | "control">, records: ConsentRecord[]): boolean {
  const last = records.findLast((done) => done.id === id);
  return !!last && (!control || control.holds === (last.answer === "yes"));
}

async function onPage(skill: Skill): Promise<Required<Consent>[]> {
  const { fields } = skill.linda.state;
  return (await check("consent.list", { fields })).flatMap((control) => {
    const field = fields.find(({ name }) => name === control.field);
    return field ? [{ id: control.id, control, wording: async () => wordingOf(field, control.option) }] : [];
  });
}

async function allConsents(skill: Skill): Promise<Consent[]> {
  await skill.fields();
  const entries = await skill.linda.vfs
    .ls(OWNERS_TEXTS)
    .catch((error) => (error.code === "ENOENT" ? [] : Promise.reject(error)));
  const texts = entries.filter(({ name }) => /\.(txt|md)$/.test(name) && name !== "VFS.md");
  const owners = texts.map(({ name }) => ({
    id: name,
    wording: async () => ({ text: (await skill.linda.vfs.read(`${OWNERS_TEXTS}/${name}`)).trim(), links: [] }),
  }));
  return [...(await onPage(skill)), ...owners];
}

/** Records are only ever added, so a withdrawal stands after the consent that it ends. */
async function record(skill: Skill, id: string, yes: boolean, wording: Wording, via: ConsentRecord["via"]) {
  const [answer, at] = [yes ? "yes" : "no", new Date().toISOString()];
  const entry = { id, answer, at, ...wording, sha256: await sha256(wording.text), via };
  await skill.save({ records: [...(await recordsOf(skill)), entry] }, []);
  skill.markShown(id);
}

/** Whether the visitor has said no, and has not asked to be asked again. */
function isDeclined(skill: Skill, { id, control }: Consent, records: ConsentRecord[]): boolean {
  if (records.findLast((done) => done.id === id)?.answer !== "no" || !skill.notes.has(`shown ${id}`)) return false;
  const hasSpoken = skill.notes.get(`shown ${id}`) !== (skill.said?.id ?? "");
  return skill.linda.state.guided ? !skill.isAskedFor(id, control?.field ?? "", ASKING) : !hasSpoken;
}

const DECLINED =
  "The visitor has just said no to it. Do not ask again: say once what follows from that, and end your turn.";

export function start(skill: Skill): void {
  const { linda } = skill;
  skill.tool<{ id?: string }>(
    "consent_ask",
    "Shows the visitor a consent's exact wording, with Yes and No, and records the answer. With no id, the next unanswered one.",
    { id: { type: "string", description: `A consent field's name, or a file's in ${OWNERS_TEXTS}` } },
    async ({ id }) => {
      const [all, records] = [await allConsents(skill), await recordsOf(skill)];
      const open = all.filter((consent) => !isAnswered(consent, records));
      const next = id ? choose(all, (consent) => consent.id, id, "consent") : open[0];
      if (!next) return { status: "done", message: "No consent is unanswered." };
      if (isDeclined(skill, next, records)) throw new Refusal(DECLINED);
      await ask(skill, next);
      return { ...ASKED, asked: next.id, unanswered: open.filter((other) => other !== next).map(({ id }) => id) };
    },
  );

  // An agent that writes the control itself gets the same card, so that no consent is given on a shortened text.
  linda.on("beforeFieldFill", async ({ field, source, rawValue }) => {
    if (source !== "agent" || !linda.state.fields.some(({ name, consent }) => name === field && consent)) return;
    const own = (await onPage(skill)).filter(({ control }) => control.field === field);
    if (!own.length || !(await skill.activate())) return;
    const records = await recordsOf(skill);
    const held = linda.state.fields.find(({ name }) => name === field)?.value;
    if (`${held}` === `${rawValue}` && own.every((consent) => isAnswered(consent, records))) return;
    const named = own.filter(({ control }) => [rawValue].flat().includes(control.option) !== control.holds);
    const wanted = own.length > 1 && named.length ? named : own;
    if (wanted.every((consent) => isDeclined(skill, consent, records)))
      return { veto: true, reason: linda.state.guided ? stringsOf(skill, STRINGS).declined : DECLINED };
    for (const consent of wanted) await ask(skill, consent);
    return { veto: true, reason: ASKED.message, asking: true };
  });

  skill.followWithCard(async () => {
    const { fields } = linda.state;
    for (const { id, control, wording } of await onPage(skill)) {
      const records = await recordsOf(skill);
      const last = records.findLast((done) => done.id === id);
      const { holds } = control;
      const field = fields.find(({ name }) => name === control.field);
      // A box that the page starts with ticked is nobody's yes, and one left empty nobody's no.
      const isNews = last
        ? holds !== (last.answer === "yes")
        : holds || field?.type === "radio" || field?.type === "select";
      const isVisitors = field?.editedByUser || (last?.answer === "yes" && skill.notes.has(`held ${id}`));
      if (holds) skill.notes.set(`held ${id}`, true);
      if (holds !== null && isNews && isVisitors && (await skill.activate())) {
        skill.withdraw(id);
        await record(skill, id, holds, await wording(), "page");
      } else if (
        isAnswered({ id, control }, records) ? isWantedAgain(skill, control) : await isDue(skill, id, control.field)
      )
        return ask(skill, { id, control, wording });
      else if (skill.isShowing(id) && !(await takeTypedNo(skill, control))) return;
    }
  });
}

/** A box that starts ticked is asked about all the same, which `Skill.isDue` would take for answered. */
async function isDue(skill: Skill, id: string, field: string): Promise<boolean> {
  return !skill.notes.has(`shown ${id}`) && skill.isReached(field) && (await skill.activate());
}

/** Whether the visitor, who said no in guided mode, now speaks of agreeing. */
function isWantedAgain(skill: Skill, { id, field, holds }: ConsentQuestion): boolean {
  const isSpokenOf = ASKING.test(skill.saidSinceShown(id)) && !SAYING_NO.test(skill.saidSinceShown(id));
  return skill.linda.state.guided && !holds && isSpokenOf && skill.isAskedFor(id, field, ASKING);
}

/** Guided mode takes a no to the card on show as its button would, and one message for one card. */
async function takeTypedNo(skill: Skill, control: ConsentQuestion): Promise<boolean> {
  const { id } = control;
  const isNo = skill.linda.state.guided && SAYING_NO.test(skill.saidSinceShown(id));
  if (!isNo || skill.notes.get("said no") === skill.said?.id || !(await hold(skill, control, false))) return false;
  skill.notes.set("said no", skill.said?.id);
  skill.withdraw(id);
  await record(skill, id, false, skill.notes.get(`wording ${id}`) as Wording, "chat");
  return true;
}

/** Puts the visitor's answer into the control. Returns whether the page took it. */
async function hold(skill: Skill, control: ConsentQuestion, yes: boolean): Promise<boolean> {
  if (control.holds === yes) return true;
  const writes = { [control.field]: { value: control[yes ? "yes" : "no"], overwrite: true } };
  const receipt = await skill.fill(writes, skill.asVisitor);
  // A required box complains of a no, and holds it all the same.
  return receipt.fields[control.field]?.status === "invalid" || !complaintOf(receipt);
}

async function ask(skill: Skill, consent: Consent): Promise<void> {
  const { id, control } = consent;
  let shown = await consent.wording();
  if (skill.isShowing(id)) return;
  const strings = stringsOf(skill, STRINGS);
  const [text, links] = [
    h("div", { role: "region", tabindex: "0", "aria-label": strings.wording, dir: "auto" }),
    h("div", { class: "row" }),
  ];
  Object.assign(text.style, { display: "block", maxHeight: "14em", overflowY: "auto", whiteSpace: "pre-wrap" });
  const fault = h("span", { role: "alert" });
  const render = (why = "") => {
    skill.notes.set(`wording ${id}`, shown);
    text.textContent = shown.text;
    links.replaceChildren(
      ...shown.links.map(({ text, url }) => h("a", { href: url, target: "_blank", rel: "noopener" }, text || url)),
    );
    links.hidden = !shown.links.length;
    fault.textContent = why;
    return false as const;
  };
  render();
  // A choice is answered in its own options' words: "Yes" to "Do you object?" is no agreement.
  const options = skill.linda.state.fields.find(
    ({ name }) => name === control?.field && control.option === null,
  )?.options;
  const labelOf = (value: unknown) => options?.find((option) => option.value === value)?.label;

  skill.show(id, {
    text: options ? strings.choose : strings.title,
    body: h("div", { class: "even" }, text, links, fault),
    yes: labelOf(control?.yes) ?? strings.yes,
    no: labelOf(control?.no) ?? strings.no,
    async answered(yes) {
      const now = (await allConsents(skill)).find((other) => other.id === id);
      if (!now) return `The consent ${id} left the page before the visitor answered.`;
      const wording = await now.wording();
      if (stringify(wording) !== stringify(shown)) {
        shown = wording;
        return render(strings.changed);
      }
      if (now.control && !(await hold(skill, now.control, yes))) return render(strings.notTaken);
      await record(skill, id, yes, shown, "chat");
      return `The visitor answered ${yes ? "yes" : "no"} to the consent ${id}, and it is recorded.${yes ? "" : " Do not ask again."}`;
    },
  });
}
