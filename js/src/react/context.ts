import { createContext, useContext } from "react";
import { type Linda, LindaError, type LindaState } from "../index.js";

export interface Provided {
  linda: Linda;
  /** What a server rendered. A part of the page that hydrates late must start from it too. */
  firstState: LindaState;
}

export const Context = createContext<Provided | undefined>(undefined);

export function useProvided(): Provided {
  const provided = useContext(Context);
  if (provided) return provided;
  throw new LindaError("INVALID_ARGUMENT", "Linda's hooks and <LindaChat> need a <LindaProvider> above them.");
}

/** The provider's instance. To render from its state, use `useLindaState`. */
export const useLinda = (): Linda => useProvided().linda;
