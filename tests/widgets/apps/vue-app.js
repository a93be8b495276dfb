import { createApp, reactive } from "vue/dist/vue.esm-bundler.js";
import * as data from "./data.js";

/** The template sees the state as `form`, and all of `data.js`. */
export function vueApp(initial, template, { plain = () => ({}), extra } = {}) {
  const form = reactive({ isOpen: true, ...initial });
  data.expose(() => ({ ...form, ...plain(form) }));
  return createApp({ template, setup: () => ({ ...data, ...extra, form }) });
}
