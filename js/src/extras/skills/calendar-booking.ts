// Slots in the visitor's time zone. A model picks one by its id, and does no arithmetic on times.

import { h } from "../../base/dom.js";
import { stringify } from "../../base/json.js";
import { randomId } from "../../base/storage.js";
import type { Vfs } from "../../base/vfs.js";
import { type Calendar, check, type WantedTime } from "./checks.js";
import { ASKED, complaintOf, Refusal, type Skill, withOverwrite } from "./skill.js";
import { localeOf, type Phrase, stringsOf } from "./strings.js";
import { instantOf, localTime, visitorsZone } from "./time-zones.js";

export { default as files } from "#skills/calendar-booking";

// biome-ignore format: a phrase to a line
const STRINGS = {
  noSlot: ["That time is not free. The nearest are: {0}", "Esa hora no está libre. Las más cercanas son: {0}", "Ce créneau n’est pas libre. Les plus proches sont : {0}", "Diese Zeit ist nicht frei. Am nächsten liegen: {0}", "Esse horário não está livre. Os mais próximos são: {0}", "その時間は空いていません。近い空き時間：{0}", "هذا الوقت غير متاح. أقرب المواعيد: {0}"],
  noneFree: ["No time is free.", "No hay ninguna hora libre.", "Aucun créneau n’est libre.", "Es ist keine Zeit frei.", "Não há horário livre.", "空いている時間がありません。", "لا يوجد موعد متاح."],
  title: ["Choose a time", "Elige una hora", "Choisissez un horaire", "Termin wählen", "Escolha um horário", "日時を選んでください", "اختر موعدًا"],
  day: ["Day", "Día", "Jour", "Tag", "Dia", "日付", "اليوم"],
  time: ["Time", "Hora", "Heure", "Uhrzeit", "Hora", "時刻", "الوقت"],
  zone: ["Time zone", "Zona horaria", "Fuseau horaire", "Zeitzone", "Fuso horário", "タイムゾーン", "المنطقة الزمنية"],
  choose: ["Choose", "Elegir", "Choisir", "Wählen", "Escolher", "選ぶ", "اختيار"],
  taken: ["That time is no longer free.", "Esa hora ya no está libre.", "Cet horaire n’est plus libre.", "Dieser Termin ist nicht mehr frei.", "Esse horário não está mais livre.", "その日時は埋まってしまいました。", "لم يعد هذا الموعد متاحًا."],
  chosen: ["The time you chose", "La hora elegida", "L’horaire choisi", "Ihr gewählter Termin", "O horário escolhido", "選んだ日時", "الموعد الذي اخترته"],
  where: ["Where", "Dónde", "Lieu", "Ort", "Onde", "場所", "المكان"],
  unconfirmed: ["It is booked only once the site confirms it.", "No queda reservada hasta que el sitio la confirme.", "Il n’est réservé qu’une fois confirmé par le site.", "Gebucht ist er erst, wenn die Website ihn bestätigt.", "Só fica reservado quando o site confirmar.", "サイトが確定するまで予約は完了しません。", "لا يتم الحجز إلا بعد تأكيد الموقع."],
  download: ["Add to calendar", "Añadir al calendario", "Ajouter à l’agenda", "Zum Kalender hinzufügen", "Adicionar à agenda", "カレンダーに追加", "إضافة إلى التقويم"],
} satisfies Record<string, Phrase>;

const OWNERS_SLOTS = "/host/calendar/slots.json";
const LISTED_SLOTS = 40;
const NEAREST_SLOTS = 3;
const ASKING =
  /slot|appointment|\btimes?\b|(other|different) da|reschedul|termin|uhrzeit|créneau|rendez-vous|\bcita\b|\bhora|horário|予約|時間|موعد/iu;
const TIME_ZONE = {
  type: "string",
  description: "An IANA name, only if the visitor asks for a zone other than their own",
};

interface Slot {
  id: string;
  start: number;
  end?: number;
}

type Offer = Omit<Calendar, "slots"> & { slots: Slot[] };

interface Booking {
  id: string;
  start: string;
  end: string | null;
  timeZone: string;
  local: string;
  ics: string;
}

/** The slots that are still to come, the earliest first. */
async function offerOf(skill: Skill): Promise<Offer> {
  const calendar = await check("slots.list", { fields: await skill.fields(), host: await skill.read(OWNERS_SLOTS) });
  if (calendar.error) throw new Error(`${OWNERS_SLOTS} ${calendar.error}.`);
  const zone = calendar.zone ?? visitorsZone();
  const slots = calendar.slots.flatMap(({ id, ...times }) => {
    const start = instantOf(times.start, zone);
    if (start === undefined || start <= Date.now()) return [];
    const end = times.end ? instantOf(times.end, zone) : start + (calendar.minutes ?? 0) * 60_000;
    return [{ id, start, end: end && end > start ? end : undefined }];
  });
  return { ...calendar, slots: slots.sort((a, b) => a.start - b.start) };
}

function zoneOf(skill: Skill, asked?: string): string {
  try {
    if (asked) skill.notes.set("zone", new Intl.DateTimeFormat("en", { timeZone: asked }).resolvedOptions().timeZone);
  } catch {
    throw new Refusal("timeZone is an IANA name, such as America/New_York.");
  }
  return (skill.notes.get("zone") as string | undefined) ?? visitorsZone();
}

const DAY = { weekday: "short", day: "numeric", month: "short", year: "numeric" } as const;
const TIME = { hour: "numeric", minute: "2-digit", timeZoneName: "short" } as const;

const formatOf = (skill: Skill, parts: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(localeOf(skill), { ...parts, timeZone: zoneOf(skill) });

function writesFor(skill: Skill, { onPage, field, formZone }: Omit<Calendar, "slots">, { id, start }: Slot) {
  const zone = formZone ?? zoneOf(skill);
  const { fields } = skill.linda.state;
  return onPage && field
    ? { [field]: id }
    : check("slots.fill", { fields, id, zone, local: localTime(start, zone).slice(0, 16) });
}

/** The zone in which the form's own date and time are meant. */
function zoneOfForm(skill: Skill, { formZone }: Omit<Calendar, "slots">, { zone }: WantedTime): string {
  try {
    return (
      formZone ?? (zone ? new Intl.DateTimeFormat("en", { timeZone: zone }).resolvedOptions().timeZone : zoneOf(skill))
    );
  } catch {
    return zoneOf(skill);
  }
}

/** The slots that fit as much of a day and a time as is given. */
function fitting(slots: Slot[], { id, date, time }: WantedTime, zone: string): Slot[] {
  return slots.filter((slot) => {
    const local = localTime(slot.start, zone);
    return (
      (!id || id === slot.id) && local.startsWith(date ?? "") && (!time || local.slice(11, 16) === time.slice(0, 5))
    );
  });
}

function nearest(slots: Slot[], { date, time }: Pick<WantedTime, "date" | "time">, zone: string): Slot[] {
  const wall = (local: string) => Date.parse(`${local.slice(0, 16)}Z`);
  const distance = ({ start }: Slot) => {
    const local = localTime(start, zone);
    return Math.abs(wall(local) - wall(`${date ?? local.slice(0, 10)}T${time ?? "12:00"}`)) || 0;
  };
  return slots
    .toSorted((a, b) => distance(a) - distance(b))
    .slice(0, NEAREST_SLOTS)
    .sort((a, b) => a.start - b.start);
}

/** The veto for a day or a time that the owner's slots do not have. */
async function unlessFree(skill: Skill, wanted: WantedTime) {
  if (!(wanted.id || wanted.date || wanted.time) || !(await skill.read(OWNERS_SLOTS))) return;
  const offer = await offerOf(skill);
  const zone = zoneOfForm(skill, offer, wanted);
  if (offer.onPage || fitting(offer.slots, wanted, zone).length || !(await skill.activate())) return;
  const format = new Intl.DateTimeFormat(localeOf(skill), { ...DAY, ...TIME, timeZone: zone });
  const times = nearest(offer.slots, wanted, zone).map(({ start }) => format.format(start));
  const { noSlot, noneFree } = stringsOf(skill, STRINGS);
  return { veto: true as const, reason: times.length ? noSlot.replace("{0}", times.join("; ")) : noneFree };
}

/** The fields that hold the choice. */
const fieldsOf = async (skill: Skill, { onPage, field }: Omit<Calendar, "slots">): Promise<string[]> =>
  onPage && field ? [field] : (await check("slots.read", { fields: skill.linda.state.fields })).fields;

async function save(skill: Skill, offer: Offer, slot: Slot): Promise<Booking> {
  const [start, end] = [new Date(slot.start).toISOString(), slot.end ? new Date(slot.end).toISOString() : null];
  // With the same id, a calendar moves the event and does not add a second one.
  const uid = skill.notes.get("uid") ?? `${randomId()}@${location.hostname}`;
  skill.notes.set("uid", uid);
  const event = {
    ...offer,
    slots: [],
    uid,
    start,
    end: end ?? "",
    created: new Date().toISOString(),
    title: offer.title || document.title,
  };
  const timeZone = zoneOf(skill);
  const booking = {
    id: slot.id,
    start,
    end,
    timeZone,
    local: localTime(slot.start, timeZone),
    ics: await check("ics", { event }),
  };
  await skill.save(booking, await fieldsOf(skill, offer));
  showChosen(skill, offer, slot, booking.ics);
  return booking;
}

async function book(skill: Skill, id: string, vfs: Vfs, overwrite: boolean) {
  const offer = await offerOf(skill);
  const slot = offer.slots.find((one) => one.id === id);
  if (!slot) {
    const [, date = null, time = null] = /(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d))?/.exec(id) ?? [];
    const near = date ? nearest(offer.slots, { date, time }, offer.zone ?? zoneOf(skill)).map((one) => one.id) : [];
    const hint = near.length ? ` The nearest: ${near.join(", ")}.` : "";
    throw new Refusal(`No free slot has that id. calendar_slots lists those that are.${hint}`);
  }
  // Half-way through the write, the form holds the new day with the old time.
  skill.notes.set("booking", true);
  const receipt = await skill
    .fill(withOverwrite(await writesFor(skill, offer, slot), overwrite), vfs)
    .finally(() => skill.notes.delete("booking"));
  if (complaintOf(receipt)) return { status: "rejected", message: "The form did not take the slot.", ...receipt };
  const { local } = await save(skill, offer, slot);
  const when = formatOf(skill, { ...DAY, ...TIME }).format(slot.start);
  const message = "Chosen, and the chat offers a calendar file. It is booked only once the form is sent.";
  return { status: "done", when, local, message, missing: receipt.missing };
}

export function start(skill: Skill): void {
  skill.tool<{ from?: string; timeZone?: string }>(
    "calendar_slots",
    "Lists the free slots, in the visitor's time zone.",
    { from: { type: "string", description: "The first day to list, as 2027-03-14" }, timeZone: TIME_ZONE },
    async ({ from = "", timeZone: asked }) => {
      if (from && !/^\d{4}-\d\d-\d\d/.test(from)) throw new Refusal("from is a date such as 2027-03-14.");
      const [timeZone, format] = [zoneOf(skill, asked), formatOf(skill, { ...DAY, ...TIME })];
      const slots = (await offerOf(skill)).slots.filter(({ start }) => localTime(start, timeZone) >= from);
      const listed = slots.slice(0, LISTED_SLOTS).map(({ id, start }) => ({ id, when: format.format(start) }));
      const next = slots[LISTED_SLOTS];
      const moreFrom = next && localTime(next.start, timeZone).slice(0, 16);
      return { timeZone, now: format.format(Date.now()), slots: listed, moreFrom };
    },
  );

  skill.tool<{ id?: string; overwrite?: boolean }>(
    "calendar_choose",
    "Puts a slot into the form, and offers a calendar file. With no id, the visitor picks one in a card.",
    {
      id: { type: "string" },
      overwrite: { type: "boolean", description: "The visitor asked to change a time that they chose" },
    },
    async ({ id, overwrite = false }) => {
      if (id) {
        skill.withdraw("picker");
        return book(skill, id, skill.asAgent, overwrite);
      }
      const { slots } = await offerOf(skill);
      if (!slots.length) throw new Refusal("No slot is free. If the form asks for a day first, fill that.");
      showPicker(skill, slots);
      return ASKED;
    },
  );

  const { linda } = skill;
  linda.on("beforeFieldFill", async ({ field, value, source }) => {
    if (source !== "agent" || skill.notes.has("booking") || !value) return;
    const read = (fields: readonly object[]) => check("slots.read", { fields, field, value });
    if (!(await read(linda.state.fields).catch(() => null))?.fields.includes(field)) return;
    const wanted = await read(await skill.fields());
    const type = linda.state.fields.find(({ name }) => name === field)?.type;
    if (wanted.zone === value) return;
    // A new day is judged by itself, since its time may come next in the same write.
    const isDay = type !== "time" && type !== "datetime-local";
    if (isDay) {
      const veto = await unlessFree(skill, { ...wanted, time: null });
      skill.notes.set("refused day", veto && { said: skill.said?.id, date: wanted.date });
      return veto;
    }
    // The time was meant for the day that has just been refused, and not for the one that the form still holds.
    const refused = skill.notes.get("refused day") as { said?: string; date: string | null } | undefined;
    return unlessFree(skill, refused && refused.said === skill.said?.id ? { ...wanted, date: refused.date } : wanted);
  });

  skill.follow(async () => {
    const { fields } = linda.state;
    const [form, wanted] = [await check("slots.list", { fields }), await check("slots.read", { fields })];
    const held = stringify(form.onPage ? form.chosen : wanted);
    const isWhole = form.onPage ? form.chosen : wanted.id || (wanted.date && wanted.time);
    const isChanged = skill.notes.get("held") !== held;
    skill.notes.set("held", held);
    if (isChanged) skill.withdraw("taken");
    if (!(await skill.result())) {
      skill.withdraw("chosen");
      // The owner's mount may be a request, so it is read only when the form names a new time.
      if (isWhole && isChanged && (await skill.activate())) {
        const offer = await offerOf(skill);
        const zone = zoneOfForm(skill, offer, wanted);
        const [slot] = form.onPage
          ? offer.slots.filter(({ id }) => id === form.chosen)
          : fitting(offer.slots, wanted, zone);
        if (slot && wanted.zone && !form.onPage) zoneOf(skill, zone);
        if (slot) skill.withdraw("picker");
        if (slot) await save(skill, offer, slot);
        // What the visitor types is theirs to keep, so they are only told.
        const veto = slot ? undefined : await unlessFree(skill, wanted);
        if (veto) skill.show("taken", { text: veto.reason, yes: stringsOf(skill, STRINGS).ok, no: null });
      }
    }
    if (form.field && (await skill.isDue("picker", form.field, ASKING))) {
      skill.markShown("picker");
      // A message that has just named the time asks for no card.
      const { slots } = isWhole && isChanged ? { slots: [] } : await offerOf(skill);
      if (slots.length) showPicker(skill, slots);
    }
  });
}

function showPicker(skill: Skill, free: Slot[]): void {
  const strings = stringsOf(skill, STRINGS);
  const [dayFormat, timeFormat] = [formatOf(skill, DAY), formatOf(skill, TIME)];
  const [days, times, fault] = [h("select"), h("select"), h("span", { role: "alert" })];
  let slots = free;
  const listTimes = () => {
    const own = slots.filter(({ start }) => dayFormat.format(start) === days.value);
    times.replaceChildren(...own.map(({ id, start }) => new Option(timeFormat.format(start), id)));
  };
  const listDays = () => {
    const [chosen, all] = [days.value, new Set(slots.map(({ start }) => dayFormat.format(start)))];
    days.replaceChildren(...[...all].map((day) => new Option(day, day, false, day === chosen)));
    listTimes();
  };
  days.addEventListener("change", listTimes);
  listDays();
  skill.show("picker", {
    text: strings.title,
    body: h(
      "div",
      {},
      h("label", {}, strings.day, days),
      h("label", {}, strings.time, times),
      h("small", {}, `${strings.zone}: ${zoneOf(skill)}`),
      fault,
    ),
    yes: strings.choose,
    no: strings.notNow,
    async answered(yes) {
      if (!yes) return "The visitor chose no slot.";
      slots = (await offerOf(skill)).slots;
      const isFree = slots.some(({ id }) => id === times.value);
      const booked = isFree && (await book(skill, times.value, skill.asVisitor, true));
      if (booked && booked.status === "done") return `The visitor chose a slot: ${stringify(booked)}`;
      fault.textContent = isFree ? strings.notTaken : strings.taken;
      if (!isFree) listDays();
      return false;
    },
  });
}

function showChosen(skill: Skill, { location: place }: Offer, { start, end }: Slot, ics: string): void {
  const strings = stringsOf(skill, STRINGS);
  const format = formatOf(skill, TIME);
  // A range names one zone, which is wrong for one that spans a change of the clocks.
  const isSteady = end && localTime(start, zoneOf(skill)).slice(16) === localTime(end, zoneOf(skill)).slice(16);
  const time = isSteady
    ? format.formatRange(start, end)
    : [start, end].flatMap((at) => (at ? format.format(at) : [])).join(" – ");
  const facts: [string, string][] = [
    [strings.day, formatOf(skill, DAY).format(start)],
    [strings.time, time],
    [strings.where, place],
  ];
  const href = `data:text/calendar;charset=utf-8,${encodeURIComponent(ics)}`;
  skill.show("chosen", {
    text: strings.chosen,
    review: facts.filter(([, value]) => value),
    body: h(
      "div",
      {},
      h("a", { href, download: "booking.ics" }, strings.download),
      h("small", {}, strings.unconfirmed),
    ),
    yes: strings.ok,
    no: null,
  });
}
