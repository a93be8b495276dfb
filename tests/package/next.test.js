import { testNext } from "./checks.js";
import { Project } from "./project.js";

testNext(await new Project("next").install(), "Next: the build, with the proxy as a route", "start");
