// The studio's calendar, as a mount. A real one would ask its server.
import { HostMount } from "/linda/index.js";
import { linda } from "../demo.js";

const DAY_MS = 86_400_000;

function slots() {
  const days = Array.from({ length: 14 }, (_, ahead) => new Date(Date.now() + (ahead + 1) * DAY_MS));
  const weekdays = days.filter((day) => day.getUTCDay() % 6).map((day) => day.toISOString().slice(0, 10));
  return {
    title: "Studio visit",
    location: "Lisbon",
    timeZone: "Europe/Lisbon",
    minutes: 45,
    slots: weekdays.flatMap((day) => ["09:30", "13:00", "17:30"].map((time) => `${day}T${time}`)),
  };
}

linda.mount("/host/calendar", new HostMount(() => ({ slots: slots() })));
