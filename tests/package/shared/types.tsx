// What an owner's compiler must accept, and what it must catch.
import { Linda, type LindaConfig, onExitIntent } from "@linda/core";
import { LindaChat, LindaProvider, useLindaHook, useLindaMount, useLindaState, useLindaTool } from "@linda/core/react";
import { lindaProxy } from "@linda/core/server";
import { useRef, useState } from "react";

const config: LindaConfig = { persona: "Brief", triggers: [onExitIntent()] };
export const handler: (request: Request) => Promise<Response> = lindaProxy({ provider: "ollama", model: "m" });

function Cart() {
  const [count, setCount] = useState(1);
  const filled: number = useLindaState((state) => state.progress.filled);
  useLindaHook("beforeFieldFill", ({ value }) => ({ mutation: { value: value.trim() } }));
  useLindaMount("/host/count", count, { write: setCount });
  useLindaMount("/host/cart", { count, note: "" }, { write: { count: setCount } });
  useLindaMount("/host/kb", { ls: () => [], read: (path) => path.slice(1) }, { readOnly: true });
  useLindaTool<{ by: number }>("add", { description: "Adds", handler: ({ by }) => setCount(count + by) });
  // @ts-expect-error: the setter does not fit the key.
  useLindaMount("/host/cart", { note: "" }, { write: { note: setCount } });
  // @ts-expect-error: there is no such hook.
  useLindaHook("onFinish", () => {});
  return <p>{filled}</p>;
}

export function App() {
  const form = useRef<HTMLFormElement>(null);
  return (
    <LindaProvider config={config} form={form}>
      <form ref={form} />
      <Cart />
      <LindaChat inline className="chat" />
      <LindaChat chatButton={false} />
    </LindaProvider>
  );
}

// @ts-expect-error: a proxy needs its URL.
new Linda({ transport: { mode: "proxy" } });
