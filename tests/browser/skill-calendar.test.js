import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { form, input, select } from "../support/forms.js";
import { assertAccessible, call, withSkill } from "./skill-support.js";

// In 2027 New York's clocks go forward on 14 March and Berlin's on the 28th. Berlin's go back on 31 October.
const BERLIN = [
  "2027-02-26T15:00",
  "2027-03-12T15:00",
  "2027-03-15T15:00",
  "2027-03-28T02:30",
  "2027-03-29T15:00",
  "2027-10-31T02:30",
];
const LIST = form(select("Appointment", BERLIN, 'data-linda-hint="30 minutes. Times in Europe/Berlin"'));
const open = (t, body, { zone = "America/New_York", ...options } = {}) =>
  withSkill(t, "calendar-booking", body, {
    now: "2027-03-01T12:00:00Z",
    context: { timezoneId: zone, locale: "en-US" },
    ...options,
  });
const whens = ({ slots }) => slots.map(({ when }) => when.replace(/\s/g, " "));

function withSlots() {
  window.calendar = {
    title: "Tour, with tea",
    location: "Gate 2",
    slots: [
      { id: "late", start: "2027-03-14T20:00:00Z", end: "2027-03-14T21:00:00Z" },
      { id: "early", start: "2027-03-14T09:00+05:30" },
    ],
  };
  linda.mount("/host/calendar", new sdk.HostMount(() => ({ slots: calendar })));
}

test("the page's slots are listed in the visitor's zone, across both changes of the clocks", async (t) => {
  const { turn } = await open(t, LIST);
  assert.deepEqual(whens(await turn("When?", call("calendar_slots", {}))), [
    "Fri, Mar 12, 2027, 9:00 AM EST",
    "Mon, Mar 15, 2027, 10:00 AM EDT",
    "Mon, Mar 29, 2027, 9:00 AM EDT",
    "Sat, Oct 30, 2027, 8:30 PM EDT",
  ]);
  const abroad = await turn(
    "I'll be in Nepal.",
    call("calendar_slots", { from: "2027-04-01", timeZone: "Asia/Kathmandu" }),
  );
  assert.deepEqual(whens(abroad), ["Sun, Oct 31, 2027, 6:15 AM GMT+5:45"]);
  assert.match((await turn("Mars.", call("calendar_slots", { timeZone: "Mars/Olympus" }))).message, /IANA/);
});

test("a chosen slot is in the form, the result and a calendar file, and follows a change on the page", async (t) => {
  const { page, turn, card, formData, complete } = await open(t, LIST);
  assert.equal((await turn("Last week.", call("calendar_choose", { id: BERLIN[0] }))).status, "rejected");
  assert.equal((await turn("Monday.", call("calendar_choose", { id: BERLIN[2] }))).local, "2027-03-15T10:00-04:00");
  assert.deepEqual(await formData(), { appointment: BERLIN[2] });
  await assertAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    card("The time you chose").getByRole("link").click(),
  ]);
  const file = readFileSync(await download.path(), "utf8");
  assert.match(file, /\r\nDTSTART:20270315T140000Z\r\nDTEND:20270315T143000Z\r\nSUMMARY:Test page\r\n/);
  const { ics, start, timeZone } = await complete();
  assert.deepEqual([ics, start, timeZone], [file, "2027-03-15T14:00:00.000Z", "America/New_York"]);

  await page.selectOption("[name=appointment]", BERLIN[4]);
  assert.equal((await complete()).start, "2027-03-29T13:00:00.000Z");
});

test("the visitor picks one of the owner's slots, and one that was just taken is refused", async (t) => {
  const body = form(input("Date", "type=date") + input("Time", "type=time") + input("Time zone"));
  const { page, turn, card, button, answer, formData, complete } = await open(t, body, {
    zone: "Australia/Sydney",
    setUp: withSlots,
  });
  await turn("Show me.", call("calendar_choose", {}));
  await card("Choose a time").getByLabel("Day").waitFor();
  assert.deepEqual(await card("Choose a time").getByLabel("Day").locator("option").allInnerTexts(), [
    "Sun, Mar 14, 2027",
    "Mon, Mar 15, 2027",
  ]);
  await assertAccessible(page);
  await page.evaluate(() => calendar.slots.pop());
  await button("Choose a time", "Choose").click();
  await card("Choose a time").getByText("no longer free").waitFor();
  await answer(() => button("Choose a time", "Choose").click());
  assert.deepEqual(await formData(), { date: "2027-03-15", time: "07:00", time_zone: "Australia/Sydney" });
  assert.match((await complete()).ics, /SUMMARY:Tour\\, with tea\r\nLOCATION:Gate 2/);

  await page.fill("[name=time]", "08:00");
  assert.equal(await complete(), undefined);
});

test("a mistake in the owner's slots is named", async (t) => {
  const { page, turn, errors } = await open(t, form(input("Name")), { setUp: withSlots });
  await page.evaluate(() => calendar.slots.push("teatime"));
  await turn("When?", call("calendar_slots", {}));
  assert.match((await errors())[0].message, /\/host\/calendar\/slots\.json has "teatime", which is not a time/);
});
