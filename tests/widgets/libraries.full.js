// More kits and controls. They take minutes, so `npm run test:widgets:more` runs them, and CI does not.
import { library } from "./suite.js";

library("mantine.jsx", "name plan country languages tags alerts gift size volume seats start end", {
  dialog: "plan languages start",
});
library("headless-ui.jsx", "plan country languages alerts gift size", { dialog: "plan country languages" });
library("react-aria.jsx", "name plan country alerts gift size volume seats start time", { dialog: "plan country" });
library("vuetify.js", "name plan country languages tags alerts gift size volume seats resume", {
  dialog: "plan languages",
});
library("primevue.js", "plan country languages city alerts gift size volume amount phone start", {
  dialog: "plan languages",
});
library("material-web.js", "name plan alerts gift size volume");
library("base-ui.jsx", "plan country languages alerts gift volume seats");
library("fluent.jsx", "plan country languages alerts gift size volume seats");
library("naive-ui.js", "name plan country languages alerts gift size volume seats start");
library("angular-material.js", "name plan country languages alerts gift size volume start");
library("downshift.jsx", "plan country");
library("choices.js", "country languages tags");
library("tom-select.js", "country languages tags");
library("select2.js", "plan country languages");
library("tagify.js", "tags");
library("react-datepicker.jsx", "start end");
library("react-number-format.jsx", "amount phone");
library("inputmask.js", "phone amount start");
library("tiptap.js", "notes");
library("lexical.js", "notes");
library("nouislider.js", "volume");
library("cmdk-day-picker.jsx", "country start");
library("vue-multiselect.js", "country languages");
library("slim-select.js", "country languages");
library("jquery-ui.js", "plan seats start end");
library("trix.js", "notes");
