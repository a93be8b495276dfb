import assert from "node:assert/strict";
import { allAre, form, group, input, select, statuses } from "../forms.js";

const option = (value, label) => `<option value="${value}">${label}</option>`;

export const values = {
  async "options match as people give them"(open) {
    const { fill, formData } = await open(
      form(
        select("City", ["São Paulo", "Zürich"]) +
          select("Country", [option(1, "Germany"), option(2, "United Kingdom"), option(3, "United States")]) +
          select("State", [option("n1", "New Jersey"), option("n2", "New York")]) +
          select("Province", ["CA", "TX"]) +
          select("Staff", ["1-10", "11–50", "51+"]) +
          select("Status", ["Non-US Citizen", "US Citizen"]) +
          group("radio", "Remote", ["Yes", "No"]),
      ),
    );
    const given = {
      city: " sao  PAULO",
      country: "UK",
      state: "NY",
      province: "Texas",
      staff: 25,
      status: "US Citizen",
    };
    await fill({ ...given, remote: false });
    const sent = { city: "São Paulo", country: "2", state: "n2", province: "TX", staff: "11–50", status: "US Citizen" };
    assert.deepEqual(await formData(), { ...sent, remote: "no" });
  },

  async "an ambiguous, unknown or disabled option is rejected with what would work"(open) {
    const { fill, formData } = await open(
      form(select("Plan", ["Pro monthly", "Pro yearly", "<option disabled>Legacy</option>"])),
    );
    for (const plan of ["Pro", "Gold", "Legacy"]) {
      const { status, message } = (await fill({ plan })).fields.plan;
      assert.equal(status, "rejected");
      if (plan !== "Legacy") assert.match(message, /Pro monthly.*Pro yearly/);
    }
    assert.deepEqual(await formData(), { plan: "" });
  },

  async "date, time and number inputs get their wire format, or nothing"(open) {
    const { fill, formData } = await open(
      form(
        input("Day", "type=date") +
          input("Time", "type=time") +
          input("Sum", "type=number") +
          input("Level", "type=range max=10"),
      ),
    );
    await fill({ day: "1 March 2027", time: "2:30 pm", sum: "1,200", level: 7 });
    const sent = { day: "2027-03-01", time: "14:30", sum: "1200", level: "7" };
    assert.deepEqual(await formData(), sent);
    const bad = { day: "03/04/2027", time: "soon", sum: "lots", level: 11 };
    assert.deepEqual(statuses(await fill(bad)), allAre("rejected", bad));
    assert.deepEqual(await formData(), sent);
  },

  async "a text date follows the placeholder, the hint, then the language"(open) {
    const { fill, formData } = await open(
      form(`${input("Start", 'placeholder="DD.MM.YYYY"')}${input("End", 'aria-describedby="how"')}<p id="how">Use MM/DD/YYYY</p>
        <div lang="en-GB">${input("Birth date")}</div>${input("Expiry", 'placeholder="MM/YY"')}`),
    );
    const given = { start: "2027-03-01", end: "2027-03-01", birth_date: "2027-03-01", expiry: "2027-03" };
    assert.deepEqual(statuses(await fill(given)), allAre("filled", given));
    assert.deepEqual(await formData(), {
      start: "01.03.2027",
      end: "03/01/2027",
      birth_date: "01/03/2027",
      expiry: "03/27",
    });
  },

  async "an amount keeps its meaning under a decimal comma, or is failed"(open) {
    const { fill, formData } = await open(
      form(
        input("Betrag", "inputmode=decimal") + input("Ganz", "inputmode=decimal"),
        `$("betrag").onblur = ({ target }) => {
          target.value = Number(target.value.replaceAll(".", "").replace(",", ".")).toLocaleString("de");
        };
        $("ganz").oninput = ({ target }) => { target.value = target.value.replace(/\\D/g, ""); };`,
      ),
      { lang: "de" },
    );
    assert.deepEqual(statuses(await fill({ betrag: 5000.98, ganz: 5000.98 })), { betrag: "filled", ganz: "failed" });
    assert.deepEqual(await formData(), { betrag: "5.000,98", ganz: "" });
  },

  async "a phone number or a date in three boxes is one field"(open) {
    const { fill, formData, names } = await open(
      form(`<fieldset><legend>Phone</legend><input name="p1" maxlength="3"><input name="p2" maxlength="3"><input name="p3" maxlength="4"></fieldset>
        <fieldset><legend>Born</legend><input name="d" placeholder="DD" maxlength="2"><input name="m" placeholder="MM" maxlength="2">
        <input name="y" placeholder="YYYY" maxlength="4"></fieldset>`),
    );
    assert.equal((await names()).length, 2);
    const receipt = await fill({ Phone: "+1 (415) 555-0132", Born: "1990-03-14" });
    assert.deepEqual(Object.values(statuses(receipt)), ["filled", "filled"]);
    assert.deepEqual(await formData(), { p1: "415", p2: "555", p3: "0132", d: "14", m: "03", y: "1990" });
  },

  async "a number beside a fixed dial code does not get the code twice"(open) {
    const { fill, formData } = await open(
      form(
        input("Phone", 'type=tel value="+44 "'),
        `$("phone").oninput = ({ target }) => {
          target.value = "+44 " + target.value.replace(/^\\+44 ?/, "").replace(/\\D/g, "").replace(/^0/, "");
        };`,
      ),
    );
    for (const phone of ["+44 20 7946 0958", "020 7946 0958"]) {
      assert.equal((await fill({ phone })).fields.phone.status, "filled");
      assert.deepEqual(await formData(), { phone: "+44 2079460958" });
    }
  },
};
