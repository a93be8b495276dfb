// The last major versions: React 18, and a Vite whose dev server loses the package's files.
import { testReact } from "../browser/react-cases.js";
import { testTypes, testVite } from "./checks.js";
import { Project } from "./project.js";

const project = await new Project("previous").install();
testVite(project, 7, { losesFiles: true });
testTypes(project, 18);
await testReact(18, project.folder, project.path("node_modules/@linda/core/dist"));
