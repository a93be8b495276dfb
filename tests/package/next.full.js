import { testNext } from "./checks.js";
import { Project } from "./project.js";

const project = await new Project("next").install();
testNext(project, "Next: the dev server", "dev");
testNext(project, "Next with webpack: the dev server", "dev", ["--webpack"]);
testNext(project, "Next with webpack: the build", "start", ["--webpack"]);
