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
