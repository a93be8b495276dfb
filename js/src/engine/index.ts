// The engine's module: the wasm, and the adapters that it calls.
import loadWasm, {
  datePart,
  fold,
  isHostedField,
  isPrompt,
  matchOption,
  monthNamed,
  readDay,
  regionNames,
  Linda as Wasm,
} from "../../../build/wasm/engine.js";
import type { LindaConfig, Transport } from "../generated/types.js";
import type { Link } from "../link.js";
import { createPage } from "../page/index.js";
import { bindRules } from "../page/rules.js";
import { VisitorFiles } from "./files.js";
import { createHost } from "./host.js";
import { toJson } from "./json.js";
import { trapped } from "./trap.js";

export interface Engine {
  call(method: string, args: object, signal?: AbortSignal): Promise<unknown>;
}

/** After the visitor's last key or click, before `state.fields` follows. */
const REFRESH_MS = 120;
const LOCAL_HOST = /^(localhost|127\.[\d.]+|\[::1\]|)$|\.localhost$/;

let hasWarned = false;

export async function init(): Promise<void> {
  await loadWasm();
  bindRules({ datePart, fold, isHostedField, isPrompt, matchOption, monthNamed, readDay, regionNames });
}

export async function start(link: Link, config: LindaConfig): Promise<Engine> {
  const { form: _, ...options } = link.options;
  warnOfPublicKey(options.transport);
  const failed = new AbortController();
  const life = AbortSignal.any([link.lifetime.signal, trapped.signal, failed.signal]);
  const files = new VisitorFiles(link);
  let wasm: Wasm | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const call = async (method: string, given: object, signal = life): Promise<unknown> => {
    const args = await files.prepare(method, given, signal);
    // A handoff may move to another target in the middle of a turn.
    await page.prepare((config.agents?.length ?? 0) > 1 ? document.body : undefined);
    const stop = AbortSignal.any([signal, life]);
    const done = new AbortController();
    const when = (event: AbortSignal) =>
      new Promise((resolve) => event.addEventListener("abort", resolve, { signal: done.signal }));
    try {
      stop.throwIfAborted();
      const result = wasm?.call(method, toJson({ ...args, consent: link.hasConsent }), when(stop));
      return await Promise.race([result, when(trapped.signal).then(() => trapped.signal.throwIfAborted())]);
    } finally {
      done.abort();
    }
  };
  const refresh = () => {
    clearTimeout(timer);
    timer = setTimeout(() => call("refresh", {}).catch(() => {}), REFRESH_MS);
  };

  const page = createPage({ link, signal: life, onStopped: refresh, fileAt: (path) => files.at(path) });

  link.watch.onActivity.add(refresh);
  life.addEventListener("abort", () => {
    clearTimeout(timer);
    link.watch.onActivity.delete(refresh);
    if (trapped.signal.aborted) link.crashed();
    // Not now: `destroy()` may have been called from inside the engine.
    else queueMicrotask(() => wasm?.free());
  });
  try {
    // A custom trigger is a function, which is the facade's business alone.
    const json = toJson({ ...options, config }, (value) =>
      Array.isArray(value) ? value.filter((item) => typeof item !== "function") : value,
    );
    wasm = await Wasm.start(createHost(link), page, json);
  } catch (error) {
    failed.abort();
    throw error;
  }
  return { call };
}

function warnOfPublicKey(transport: Transport | undefined): void {
  if (hasWarned || transport?.mode !== "browser" || !transport.apiKey || LOCAL_HOST.test(location.hostname)) return;
  hasWarned = true;
  console.warn(
    'Linda: every visitor can read this provider key. Keep it on your server with the proxy (@linda/core/server) and transport.mode "proxy".',
  );
}
