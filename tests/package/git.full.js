// Installing from a git URL compiles everything from cold, and takes the last commit.
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../support/site.js";
import { Project } from "./project.js";
import { filesIn, host, plainPage, signUp } from "./visitor.js";

const project = new Project();

test("a git URL builds the package as it installs", async (t) => {
  writeFileSync(project.path("package.json"), '{ "private": true }');
  await project.run("npm", ["install", `git+${pathToFileURL(root).href.replace(/\/$/, "")}`]);
  const dist = filesIn(project.path("node_modules/@linda/core/dist"), "/vendor");
  await signUp(t, await host(t, { ...dist, "/index.html": plainPage("/vendor/linda.js") }));
});
