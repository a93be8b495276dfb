// A webhook's receiver, and a page whose hooks go to it.
import { text } from "node:stream/consumers";
import { withLinda } from "./browser.js";
import { FORM, watcher } from "./vendors.js";

/** `answer(event)` gives `{status, body, headers}`, nothing for a plain 204, or `"silence"`. It can be replaced. */
export function createReceiver(answer = () => {}) {
  const { until, changed } = watcher();
  const receiver = {
    answer,
    /** Each delivery's envelope, with the request's `headers` and `raw` body beside its keys. */
    events: [],
    until,
    of: (name) => receiver.events.filter(({ event }) => event === name),
    async handle(request, response) {
      const raw = await text(request).catch(() => undefined);
      if (raw === undefined) return;
      const event = { ...JSON.parse(raw), headers: request.headers, raw };
      receiver.events.push(event);
      const reply = receiver.answer(event) ?? { status: 204 };
      if (reply !== "silence") {
        const { status = 200, body = "", headers } = reply;
        response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
      }
      changed();
    },
  };
  return receiver;
}

/** `withLinda`, with `hooks` posted to a receiver at `/hook`. */
export async function withReceiver(t, hooks, { answer, body = FORM, config: more, ...options } = {}) {
  const receiver = createReceiver(answer);
  const config = { ...more, hooks: hooks.map((hook) => ({ url: "/hook", ...hook })) };
  const linda = await withLinda(t, body, { ...options, config, routes: { "/hook": receiver.handle } });
  return { ...linda, receiver, config };
}
