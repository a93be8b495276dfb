import type { ChatMessage, LindaState } from "../types.js";

/** What the engine saves. The facade reads only these keys, to show a conversation before the engine has loaded. */
export interface Checkpoint extends Pick<LindaState, "agent" | "usage" | "result"> {
  messages: ChatMessage[];
  /** A turn was under way, or had failed. */
  unfinished: boolean;
}

/** A file as the engine took it, and its bytes. It is saved once, beside the checkpoints. */
export interface SavedFile {
  taken: { id: string };
  file: File | undefined;
}

export interface Saved {
  checkpoint?: Checkpoint;
  files: SavedFile[];
  /** It was read from storage, and the engine does not have it yet. */
  isNew?: boolean;
}
