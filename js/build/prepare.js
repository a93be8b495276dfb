// npm's `prepare`. A git URL brings no dist/, so the project that installs one has it built here.
// npm also runs this after every install in the checkout itself, where it must cost nothing.
import { realpathSync } from "node:fs";

const project = process.env.npm_config_local_prefix;
if (project && realpathSync(project) !== realpathSync(new URL("../..", import.meta.url))) {
  process.argv.push("build");
  await import("./run.js");
}
