import { type CSSProperties, createElement, type ReactElement, useEffect, useRef } from "react";
import type { LindaChat as ChatElement } from "../index.js";
import { useLinda } from "./context.js";

export type LindaChatProps =
  | {
      inline?: false;
      /** With `false` there is no launcher, and the chat opens by a trigger or `open()`. */
      chatButton?: boolean;
    }
  | {
      /** The chat stands here, always open, in place of floating over the page. */
      inline: boolean;
      chatButton?: boolean;
      id?: string;
      className?: string;
      style?: CSSProperties;
    };

/** Shows the chat and arms the triggers for as long as it is mounted. The conversation belongs to the provider. */
export function LindaChat(props: LindaChatProps): ReactElement | null {
  const { inline, chatButton, id, className, style } = props as Extract<LindaChatProps, { inline: boolean }>;
  const linda = useLinda();
  const ref = useRef<ChatElement>(null);
  useEffect(() => {
    const mounted = new AbortController();
    const element = (inline && ref.current) || undefined;
    // StrictMode unmounts once straight away, and that must not count as a chat that was shown.
    queueMicrotask(() => mounted.signal.aborted || linda.attach({ chatButton, element, signal: mounted.signal }));
    return () => mounted.abort();
  }, [linda, inline, chatButton]);
  // React 18 does not turn `className` into `class` on a custom element. A `for` that names no form keeps other instances away.
  return inline ? createElement("linda-chat", { ref, id, class: className, style, for: "-" }) : null;
}
