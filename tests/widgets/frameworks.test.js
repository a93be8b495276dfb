// Native controls whose state a framework holds.
import { library } from "./suite.js";

const NATIVE = "name bio plan languages gift size toppings volume seats start";

library("react-hook-form.jsx", NATIVE);
library("formik.jsx", NATIVE);
library("vue.js", NATIVE);
library("angular.js", "name bio plan languages gift size volume seats start");
