import assert from "node:assert/strict";
import test from "node:test";
import { form, input } from "../support/forms.js";
import { call, example, withSkill } from "./skill-support.js";

const RESUME = example("resume-intake");

const application = (mark = "data-linda-step") =>
  form(
    `${input("Full name") + input("Email")}
    <fieldset><legend>Work experience</legend><button type="button" id="job" ${mark}>Add a job</button></fieldset>
    <fieldset><legend>Education</legend><button type="button" id="course" ${mark}>Add education</button></fieldset>`,
    `const adder = (id, cells) => {
      const button = document.getElementById(id);
      button.onclick = () => {
        const row = cells.map(([label, type = "text"]) => \`<label>\${label} <input name="\${id}" type="\${type}"></label>\`);
        button.insertAdjacentHTML("beforebegin", "<p>" + row.join("") + "</p>");
      };
      return button;
    };
    adder("job", [["Company"], ["Title"], ["From", "month"], ["To", "month"]]).click();
    adder("course", [["School"], ["Degree"], ["Until", "month"]]);`,
  );
const rows = (page) =>
  page.$$eval("fieldset p", (all) =>
    all.map((row) => [...row.querySelectorAll("input")].map(({ value }) => value).join("|")),
  );
const ROWS = ["Acme|Lead engineer|2021-03|", "Globex|Engineer|2018-09|2021-02", "University of Leeds|BSc|"];

test("rows are added and filled, and the result is a JSON Resume", async (t) => {
  const { page, turn, complete } = await withSkill(t, "resume-intake", application());
  const [latest, ...earlier] = RESUME.work;
  const resume = { ...RESUME, work: [{ ...latest, startDate: "March 2021", endDate: "Present" }, ...earlier] };
  const { needMoreOfTheDate, leftOut } = await turn("My CV.", call("resume_fill", { resume }));
  assert.deepEqual([await rows(page), needMoreOfTheDate, leftOut], [ROWS, ["course-3"], []]);
  assert.equal(await page.inputValue("[name=email]"), "ada@example.com");

  await turn("Again.", call("resume_fill", {}));
  assert.deepEqual(await rows(page), ROWS);
  assert.deepEqual(await complete(), RESUME);
});

test("a CV that cannot be right fills nothing, and says why", async (t) => {
  const { turn, formData } = await withSkill(t, "resume-intake", application());
  const refusal = async (resume) => (await turn("My CV.", call("resume_fill", { resume }))).message;
  assert.match(
    await refusal({ ...RESUME, work: [{ startDate: "2020", endDate: "2019" }] }),
    /work\[0\] ends \(2019\) before it starts/,
  );
  assert.match(await refusal({ ...RESUME, work: "Acme" }), /work must be of type array/);
  assert.equal((await formData()).full_name, "");
});

test("a JSON Resume file needs no retyping, and an unmarked button waits for the visitor", async (t) => {
  const { page, model, answer, call: api, state, turn } = await withSkill(t, "resume-intake", application(""));
  model.push(call("resume_fill", {}), "OK.");
  await page.evaluate((text) => linda.send("", { files: [new File([text], "resume.json")] }), JSON.stringify(RESUME));
  assert.deepEqual(await rows(page), ROWS.slice(0, 1));
  const [{ id, text }] = (await state()).pending;
  assert.equal(text, 'Press "Add a job"?');
  await answer(() => api("confirm", id, true));
  await turn("Go on.", call("resume_fill", {}));
  assert.deepEqual(await rows(page), ROWS.slice(0, 2));
});
