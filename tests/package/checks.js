// The tests that more than one project runs.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { startModel, testing } from "../support/browser.js";
import { chatOf, filled, PRIYA } from "../support/engine.js";
import { root } from "../support/site.js";
import { filesIn, host, open, signUp, TRUSTED_TYPES } from "./visitor.js";

export function testVite(project, version, dev) {
  test(`Vite ${version}: the dev server`, async (t) => {
    await signUp(t, await project.serve(t, "vite", ["--host", "127.0.0.1", "--port", "0"]), dev);
  });

  test(`Vite ${version}: the build, under a strict CSP with Trusted Types`, async (t) => {
    const printed = await project.tool("vite", ["build", "--outDir", "by-vite"]);
    assert.doesNotMatch(printed, /doesn't exist|externalized|cannot be analyzed|chunks are larger/);
    await signUp(t, await host(t, filesIn(project.path("by-vite")), { "content-security-policy": TRUSTED_TYPES }));
  });
}

export function testTypes(project, version) {
  for (const [module, resolution] of [
    ["preserve", "bundler"],
    ["nodenext", "nodenext"],
  ]) {
    test(`the types fit React ${version}, resolved as ${resolution}`, async () => {
      const flags = [
        "--noEmit",
        "--strict",
        "--jsx",
        "react-jsx",
        "--module",
        module,
        "--moduleResolution",
        resolution,
      ];
      assert.equal(
        await project.run(join(root, "node_modules/.bin/tsc"), [...flags, "--types", "node", "types.tsx"]),
        "",
      );
    });
  }
}

/** `command` is `start`, after a build, or `dev`. */
export function testNext(project, name, command, flags = []) {
  test(name, async (t) => {
    const model = await startModel(t, [testing.fill({ email: PRIYA.email }), "Done."]);
    const env = { MODEL_URL: model.url };
    if (command === "start") await project.tool("next", ["build", ...flags], { env });
    const address = ["--hostname", "127.0.0.1", "--port", "0"];
    const url = await project.serve(t, "next", [command, ...address, ...(command === "dev" ? flags : [])], env);
    await signUp(t, url);
    assert.match(await (await fetch(url)).text(), /Status: idle/);

    const { page, complaints } = await open(t, `${url}/model`);
    await chatOf(page).say(PRIYA.email);
    await filled(page, "[name=email]", PRIYA.email);
    await page.getByRole("log").getByText("Done.").waitFor();
    assert.deepEqual(complaints, []);
  });
}
