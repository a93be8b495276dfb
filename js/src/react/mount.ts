import { useEffect, useReducer, useRef } from "react";
import { HostMount, type Linda, type VfsMountHandler } from "../index.js";
import { useLinda } from "./context.js";
import { useLatest } from "./latest.js";
import { type Shown, StateMount, type Writer } from "./state-mount.js";

type Mount = Parameters<Linda["mount"]>[1];

export interface MountOptions<State> {
  /** Tells the model what this is, in its first message. */
  description?: string;
  /** A setter for the whole state, or one for each key that may be written. Without it the state is read-only. */
  write?: Writer<State>;
}

/** Mounts a handler while the component is mounted. It is always the last render's methods that run. */
export function useLindaMount(path: string, mount: Mount, options?: { readOnly?: boolean }): void;
/** Shows state as files, one for each key, while the component is mounted. */
export function useLindaMount<State>(path: string, state: State, options?: MountOptions<State>): void;
export function useLindaMount(
  path: string,
  source: unknown,
  { readOnly, ...options }: MountOptions<unknown> & { readOnly?: boolean } = {},
): void {
  const linda = useLinda();
  const latest = useLatest<Shown>({ ...options, state: source });
  const rendered = useRendered();
  const kind = kindOf(source);
  useEffect(() => {
    const current = () => latest.current.state as Mount;
    const mounts = {
      state: () => new StateMount(() => latest.current, rendered),
      handler: () => following(current),
      // Its files live in the engine, so the one that a later render makes must not replace it.
      engine: current,
    };
    return linda.mount(path, mounts[kind](), { readOnly });
  }, [linda, path, kind, readOnly, latest, rendered]);
}

function kindOf(source: unknown): "engine" | "handler" | "state" {
  if (source instanceof Object.getPrototypeOf(HostMount)) return "engine";
  const { ls, read } = Object(source);
  return typeof ls === "function" && typeof read === "function" ? "handler" : "state";
}

/** A handler whose methods, and the lack of one, are those of the current handler. */
function following(current: () => Mount): VfsMountHandler {
  return new Proxy({} as VfsMountHandler, {
    get(_, name) {
      const handler = current();
      const member = Reflect.get(Object(handler), name);
      return typeof member === "function" ? member.bind(handler) : member;
    },
  });
}

/** Gives a function that waits until the state that has been set by now is on the page, or the component has gone. */
function useRendered(): () => Promise<void> {
  const [renders, render] = useReducer((count: number) => count + 1, 0);
  const waits = useRef({ isMounted: false, asked: 0, open: new Map<number, () => void>() }).current;
  useEffect(() => {
    for (const [turn, wake] of waits.open) if (turn <= renders && waits.open.delete(turn)) wake();
  }, [renders, waits]);
  useEffect(() => {
    waits.isMounted = true;
    return () => {
      waits.isMounted = false;
      for (const wake of waits.open.values()) wake();
      waits.open.clear();
    };
  }, [waits]);
  return useRef(
    () =>
      new Promise<void>((wake) => {
        if (!waits.isMounted) return wake();
        waits.open.set(++waits.asked, wake);
        render();
      }),
  ).current;
}
