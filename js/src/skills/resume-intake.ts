// A model reads the CV. The code checks its dates, adds the rows, and puts each job and course in its own.
import type { Json, Receipt } from "../types.js";
import { check } from "./checks.js";
import { Refusal, type Skill } from "./skill.js";
import { type Phrase, wordsOf } from "./words.js";

export { default as files } from "#skills/resume-intake";

// biome-ignore format: a phrase to a line
const WORDS = {
  done: ["Your CV is in the form", "Tu CV está en el formulario", "Votre CV est dans le formulaire", "Ihr Lebenslauf steht im Formular", "Seu currículo está no formulário", "履歴書の内容をフォームに入力しました", "أُدخلت سيرتك الذاتية في النموذج"],
  work: ["Jobs", "Empleos", "Emplois", "Stellen", "Empregos", "職歴", "الوظائف"],
  education: ["Education", "Formación", "Formation", "Ausbildung", "Formação", "学歴", "التعليم"],
} satisfies Record<string, Phrase>;

const MAX_ADDED_ROWS = 30;

/** The latest of the visitor's files that is a JSON Resume already. */
async function fromFile(skill: Skill): Promise<{ path: string; resume: Json } | undefined> {
  for (const { path, text } of await skill.visitorsFiles()) {
    try {
      const resume = JSON.parse(text);
      if (resume.basics?.name) return { path, resume };
    } catch {
      // Any other file is for the model to read.
    }
  }
}

async function keep(skill: Skill, given: Json): Promise<Json> {
  const { resume, problems } = await check("resume.tidy", { resume: given });
  if (problems.length) throw new Refusal(`Nothing was filled: ${problems.join("; ")}.`);
  await skill.save(resume).catch((error) => {
    throw error.code === "EINVAL" ? new Refusal(`Nothing was filled. ${error.message}`) : error;
  });
  return resume;
}

async function spread(skill: Skill, resume: Json) {
  const plan = async () =>
    check("resume.fill", { resume, fields: await skill.fields(), actions: await skill.actions() });
  const stuck = new Set<string>();
  let message: string | undefined;
  let filling = await plan();
  for (let added = 0; added < MAX_ADDED_ROWS && !message; added++) {
    const next = filling.short.find(({ add, history }) => add && !stuck.has(history));
    if (!next) break;
    const { status } = await skill.asAgent.write(`/page/actions/${next.add}.json`, { do: "click" });
    if (status === "pending")
      message = "The visitor is asked to add a row. After a yes, call resume_fill with no arguments.";
    filling = await plan();
    if (filling.short.some(({ history, rows }) => history === next.history && rows <= next.rows))
      stuck.add(next.history);
  }
  const receipt: Receipt = await skill.fill(filling.writes);
  return {
    ...receipt,
    needMoreOfTheDate: filling.vague,
    leftOut: filling.short.map(({ add: _, ...short }) => short),
    message,
  };
}

export function start(skill: Skill): void {
  skill.tool<{ resume?: Json }>(
    "resume_fill",
    "Fills the form from a CV, adding a row for each job and course of study. With no resume, it uses the last one, or a JSON Resume file.",
    {
      resume: {
        type: "object",
        description: "JSON Resume: basics, work[], education[], skills[]. Only what the CV states",
      },
    },
    async ({ resume: given }) => {
      const file = given ? undefined : await fromFile(skill);
      const isNewFile = file && skill.notes.get("file") !== file.path;
      const resume = given ?? (isNewFile ? file.resume : await skill.result<Json>());
      if (!resume) throw new Refusal("Read the CV in /user/files, and give it as resume.");
      if (file) skill.notes.set("file", file.path);
      const { fields, appeared, removed: _, ...rest } = await spread(skill, await keep(skill, resume));
      // A long CV's receipt would repeat all of it.
      const outcomes = Object.entries(fields);
      const filled = outcomes.filter(([, { status }]) => status === "filled").map(([name]) => name);
      return {
        filled,
        notFilled: Object.fromEntries(outcomes.filter(([name]) => !filled.includes(name))),
        appeared,
        ...rest,
      };
    },
  );

  skill.follow(async (isCompleting) => {
    const { guided, messages } = skill.linda.state;
    const last = messages.findLast(({ files, restored }) => files.length && !restored)?.id;
    if (!guided || isCompleting || skill.notes.get("message") === last) return;
    skill.notes.set("message", last);
    const file = await fromFile(skill);
    if (!file || skill.notes.get("file") === file.path || !(await skill.activate())) return;
    skill.notes.set("file", file.path);
    // A file that breaks the format has still been read as any other.
    const resume = await keep(skill, file.resume).catch((error) =>
      error instanceof Refusal ? null : Promise.reject(error),
    );
    if (!resume) return;
    const { leftOut, fields } = await spread(skill, resume);
    if (!Object.keys(fields).length) return;
    const words = wordsOf(skill, WORDS);
    const shortRow = ({ history, rows, entries }: (typeof leftOut)[number]): [string, string] => [
      history === "work" ? words.work : words.education,
      `${rows} / ${entries}`,
    ];
    skill.show("done", {
      text: words.done,
      review: leftOut.map(shortRow),
      yes: words.ok,
      no: null,
      answered: () => "The CV is in the form.",
    });
  });
}
