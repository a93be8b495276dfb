import { Signup } from "../src/signup.js";

export default function Page() {
  return <Signup />;
}
