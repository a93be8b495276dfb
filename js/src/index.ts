import { home } from "./assets.js";

home.url = import.meta.url;
home.literal = {
  chat: () => import("#dist/chat.js"),
  engine: () => import("#dist/engine.js"),
  regex: () => import("#dist/regex.js"),
  triggers: () => import("#dist/triggers.js"),
  webhooks: () => import("#dist/webhooks.js"),
  widgets: () => import("#dist/widgets.js"),
};

export type { ErrorCode } from "./errors.js";
export * from "./exports.js";
export type {
  AgentConfig,
  Field,
  FieldOption,
  FieldType,
  FieldValue,
  Fill,
  FillOutcome,
  FillStatus,
  HookName,
  Limits,
  LindaConfig,
  ModelMessage,
  ModelRequest,
  Policy,
  Provider,
  Target,
  Transport,
  TriggerSpec,
  Ui,
  Webhook,
} from "./generated/types.js";
export type * from "./types.js";
export type { LindaChat } from "./ui/element.js";
export type { Found, Vfs } from "./vfs.js";
