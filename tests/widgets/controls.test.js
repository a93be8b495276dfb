// Libraries for one kind of control.
import { library } from "./suite.js";

library("react-select.jsx", "plan country languages city tags");
library("imask.js", "phone amount start");
library("flatpickr.js", "start end birth");
library("quill.js", "notes");
library("intl-tel-input.js", "mobile work");
