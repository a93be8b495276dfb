// Libraries for one kind of control.
import { library } from "./suite.js";

library("react-select.jsx", "plan country languages city tags");
library("imask.js", "phone amount start");
library("flatpickr.js", "start end birth");
library("quill.js", "notes");
library("intl-tel-input.js", "mobile work");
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
