// tests/package runs the same cases on React 18.
import { dist, root } from "../support/site.js";
import { testReact } from "./react-cases.js";

await testReact(19, root, dist);
