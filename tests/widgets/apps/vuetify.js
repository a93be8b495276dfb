import "vuetify/dist/vuetify.css";
import { createVuetify } from "vuetify";
import * as components from "vuetify/components";
import { aliases, mdi } from "vuetify/iconsets/mdi-svg";
import { inDialog, root } from "./data.js";
import { vueApp } from "./vue-app.js";

const form = `<v-form @submit="onSubmit">
  <v-text-field label="Name" v-model="form.name" />
  <v-select label="Plan" v-model="form.plan" :items="plans" item-title="label" />
  <v-autocomplete label="Country" v-model="form.country" :items="countries" item-title="label" />
  <v-select label="Languages" v-model="form.languages" :items="languages" item-title="label" multiple chips />
  <v-combobox label="Tags" v-model="form.tags" multiple chips closable-chips />
  <v-switch label="Alerts" v-model="form.alerts" />
  <v-checkbox label="Gift wrap" v-model="form.gift" />
  <v-radio-group label="Size" v-model="form.size"><v-radio v-for="o in sizes" v-bind="o" /></v-radio-group>
  <v-slider label="Volume" v-model="form.volume" step="1" />
  <v-number-input label="Seats" v-model="form.seats" />
  <v-file-input label="Resume" v-model="form.file" />
  <v-btn type="submit">Send</v-btn>
</v-form>`;

vueApp(
  { languages: [], tags: [], alerts: false, gift: false, volume: 0, seats: null },
  inDialog ? `<v-dialog v-model="form.isOpen"><v-card>${form}</v-card></v-dialog>` : form,
  { plain: ({ file }) => ({ resume: file?.name }) },
)
  .use(createVuetify({ components, icons: { aliases, sets: { mdi } } }))
  .mount(root);
