// An owner's project: a folder outside the checkout, with the packed package installed in it.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { promisify, stripVTControlCharacters } from "node:util";
import { root } from "../support/site.js";

/** The `npm_*` variables of the script that runs the tests would point npm back at the checkout. */
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(package|lifecycle|config_(local_)?prefix)|INIT_CWD|NODE_TEST|LINDA_DIST)/.test(name),
);
const ENV = {
  ...Object.fromEntries(inherited),
  NEXT_TELEMETRY_DISABLED: "1",
  npm_config_update_notifier: "false",
  npm_config_audit: "false",
  npm_config_fund: "false",
};

export class Project {
  /** Holds the files of `shared/`, and over them those of the folder `name`. */
  constructor(name) {
    this.folder = realpathSync(mkdtempSync(join(tmpdir(), "linda-app-")));
    after(() => rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 }));
    for (const source of name ? ["shared", name] : [])
      cpSync(join(root, "tests/package", source), this.folder, { recursive: true });
  }

  path(...names) {
    return join(this.folder, ...names);
  }

  /** Gives all that it printed, and throws with that if it fails. */
  async run(program, args, { env, cwd = this.folder } = {}) {
    const options = { cwd, env: { ...ENV, ...env }, maxBuffer: 2 ** 26, shell: process.platform === "win32" };
    const { stdout, stderr } = await promisify(execFile)(program, args, options).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return stripVTControlCharacters(stdout + stderr);
  }

  tool(name, args, options) {
    return this.run(this.path("node_modules/.bin", name), args, options);
  }

  /** No script runs, so nothing can be compiled on the way. */
  async install() {
    await this.run("npm", ["pack", "--ignore-scripts", "--pack-destination", this.folder], { cwd: root });
    this.tarball = this.path(readdirSync(this.folder).find((name) => name.endsWith(".tgz")));
    await this.run("npm", ["install", "--ignore-scripts", "--prefer-offline", this.tarball]);
    return this;
  }

  /** Starts a server for the length of the test, and gives the address that it prints. */
  serve(t, name, args, env) {
    const options = { cwd: this.folder, env: { ...ENV, ...env }, stdio: "pipe" };
    const child = spawn(process.execPath, [realpathSync(this.path("node_modules/.bin", name)), ...args], options);
    const exited = once(child, "exit");
    t.after(async () => {
      child.kill();
      await exited;
    });
    let printed = "";
    return new Promise((resolve, reject) => {
      const read = (chunk) => {
        printed += chunk;
        const url = /(http:\/\/127\.0\.0\.1:[1-9]\d*)\D/.exec(stripVTControlCharacters(printed))?.[1];
        if (url) resolve(url);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      exited.then(() => reject(new Error(`${name} ended:\n${printed}`)));
    });
  }
}
