import { useInsertionEffect, useRef } from "react";

/** The value of the last render that was committed. It is set before any other effect runs. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useInsertionEffect(() => {
    latest.current = value;
  });
  return latest;
}
