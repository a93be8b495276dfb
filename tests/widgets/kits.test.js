// Component kits, each with a spread of its widgets.
import { library } from "./suite.js";

library("mui.jsx", "name bio plan toppings country languages tags alerts gift size volume start time resume", {
  dialog: "plan toppings country",
});
library("radix.jsx", "name plan country alerts gift size toppings volume", { dialog: "plan" });
library(
  "antd.jsx",
  "name plan country office languages tags alerts gift size toppings volume seats start birth resume",
  { dialog: "plan languages start" },
);
library(
  "element-plus.js",
  "name plan country languages city office tags alerts gift size toppings volume seats start resume",
  { dialog: "plan languages start" },
);
library("shoelace.js", "name bio plan languages alerts gift size volume seats start", { dialog: "plan languages" });
