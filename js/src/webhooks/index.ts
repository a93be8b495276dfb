// `config.hooks`: events posted to the owner's server.
import type { LindaConfig, Webhook } from "../generated/types.js";
import type { Link } from "../link.js";
import { type Envelope, Outbox } from "./outbox.js";

/** Browsers finish a request after the page has closed only while such bodies stay under 64 KB in all. */
const KEEPALIVE_BYTES = 30_000;
const BEST_EFFORT = ["onStreamDelta", "onStateChange"];

const randomId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export function start(link: Link, config: LindaConfig): void {
  const { hooks, options, lifetime } = link;
  const limitMs = config.limits?.hookMs ?? hooks.limitMs;
  const mayLeave = () => config.policy?.consent !== "required" || link.hasConsent === true;
  // A hook with nowhere to go is the engine's to name.
  const webhooks = (config.hooks ?? []).filter(
    (hook) => hook.url || (hook.relay && options.transport?.mode === "proxy"),
  );
  const routeOf = ({ event, url, relay }: Webhook) => `${event} ${url ?? `relay:${relay}`}`;

  const post = (hook: Webhook, body: string) => {
    const proxy = hook.relay && options.transport?.mode === "proxy" ? options.transport : undefined;
    const url = new URL(proxy?.url ?? hook.url ?? "", document.baseURI);
    if (proxy) url.searchParams.set("relay", hook.relay ?? "");
    const headers = new Headers({ ...proxy?.headers, ...hook.headers });
    headers.set("content-type", "application/json");
    const keepalive = new Blob([body]).size < KEEPALIVE_BYTES;
    // A little after the hook's own limit, so that a slow receiver counts as a time-out.
    return fetch(url, { method: "POST", headers, body, keepalive, signal: AbortSignal.timeout(limitMs + 100) });
  };

  const wrap = (hook: Webhook, payload: Record<string, unknown>): Envelope => {
    link.conversationId ||= randomId();
    // `onComplete` keeps its id when it is tried again, so that the receiver can drop the repeat.
    const id = hook.event === "onComplete" ? String(payload.id) : randomId();
    const event = {
      id,
      event: hook.event,
      timestamp: new Date().toISOString(),
      conversationId: link.conversationId,
      payload,
    };
    return {
      id,
      route: routeOf(hook),
      body: JSON.stringify(event),
      created: Date.now(),
      isDurable: !BEST_EFFORT.includes(hook.event),
    };
  };

  const outboxes = new Map<string, Outbox>();
  for (const hook of webhooks) {
    const onLost = (why: string) => {
      const error = {
        code: "WEBHOOK_FAILED",
        message: `The ${hook.event} webhook was not delivered: ${why}`,
        retryable: false,
      };
      // Reporting these would raise the same event again.
      if (hook.event === "onError" || BEST_EFFORT.includes(hook.event)) console.error(error.message);
      else link.fail(error);
    };
    const ask = async (payload: Record<string, unknown>) => {
      if (!mayLeave()) return undefined;
      const response = await post(hook, wrap(hook, payload).body);
      if (!response.ok) throw new Error(`its webhook answered ${response.status}`);
      const reply = await response.text();
      // A body that starts as JSON and is broken may have been a veto.
      return reply.trimStart().startsWith("{") ? JSON.parse(reply) : undefined;
    };
    if (hook.blocking && hooks.isAwaited(hook.event)) {
      hooks.on(hook.event, ask);
    } else if (!outboxes.has(routeOf(hook))) {
      const outbox = new Outbox(
        routeOf(hook),
        (body) => post(hook, body),
        onLost,
        config.persist !== false,
        lifetime.signal,
      );
      outboxes.set(routeOf(hook), outbox);
      hooks.on(hook.event, (payload) => mayLeave() && outbox.add(wrap(hook, payload)), true);
    }
  }
}
