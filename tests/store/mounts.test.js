// The mounts file, local folders and git.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { behaviour } from "./support/behaviour.js";
import { atomicChanges, sharedWrites } from "./support/races.js";
import { fails, mountsEnv, overStdio, refusal, sqliteEnv } from "./support/store.js";
import { cleanEnv, newFolder } from "./support/system.js";

const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=Dev", "-c", "user.email=dev@shop.example", ...args], {
    cwd,
    env: cleanEnv(),
    encoding: "utf8",
  }).trimEnd();

function newRepository() {
  const root = newFolder();
  git(root, "init", "-q", "-b", "main");
  return root;
}

const atRoot = (type, root) => mountsEnv([{ path: "/", type, root }]);

describe("mounts", () => {
  async function composite(t) {
    const [docs, archive, deep] = [newFolder(), newFolder(), newFolder()];
    writeFileSync(join(archive, "old.md"), "needle");
    const env = mountsEnv([
      { path: "/", type: "database", description: "Your notes" },
      { path: "/docs", type: "folder", root: docs, description: "The manual |\nin Markdown" },
      { path: "/docs-archive/", type: "folder", root: archive, read_only: true },
      { path: "/far/away", type: "folder", root: deep },
      { path: "/team", type: "database", store: "team" },
    ]);
    return { store: await overStdio(t, env), env, docs };
  }

  test("a path goes to its longest prefix by whole names, and listings merge", async (t) => {
    const { store, docs } = await composite(t);
    await store.fill(["/docs/a.md", "/docs2/b.md", "/far/near.md", "/far/away/c.md", "/team/d.md"]);
    assert.deepEqual(readdirSync(docs), ["a.md"]);
    assert.deepEqual(await store.names("/"), ["docs", "docs-archive", "docs2", "far", "team", "VFS.md"]);
    assert.deepEqual(await store.names("/far"), ["away", "near.md"]);
    assert.deepEqual(await store.stat("/far"), { exists: true, type: "directory", children: 2 });
    await fails(store.read("/docs/none"), "ENOENT", /: \/docs\/none$/);
    await fails(store.read("/far"), "EISDIR");
  });

  test("a search covers every mount, in one order and across pages", async (t) => {
    const { store } = await composite(t);
    const files = [
      "/docs-archive/old.md",
      "/docs.md",
      "/docs/a.md",
      "/docs/b.md",
      "/e.md",
      "/far/away/c.md",
      "/team/d.md",
    ];
    await store.fill(Object.fromEntries(files.slice(1).map((path) => [path, "needle"])));
    assert.deepEqual(await store.files("**/*.md"), ["/VFS.md", ...files]);
    assert.deepEqual(await store.files("/{docs,team}/*"), ["/docs/a.md", "/docs/b.md", "/team/d.md"]);
    assert.deepEqual(await store.lines("needle", { path_filter: "/far/*" }), ["/far/away/c.md:1"]);
    const found = [];
    for (let page = { truncated: true }; page.truncated; found.push(...page.matches.map(({ path }) => path)))
      page = await store.grep("needle", { limit: 2, cursor: page.next_cursor });
    assert.deepEqual(found, files);
  });

  test("a mount hides what is stored under its name", async (t) => {
    const { env } = await composite(t);
    const plain = await overStdio(t, { ...env, VFS_MOUNTS: "", VFS_SESSION_ID: "s" });
    await plain.fill({ "/docs/hidden": "secret", "/far": "secret", "/VFS.md": "secret" });
    const store = await overStdio(t, { ...env, VFS_SESSION_ID: "s" });
    assert.deepEqual(
      [await store.lines("secret"), await store.names("/docs"), await store.names("/far")],
      [[], [], ["away"]],
    );
  });

  test("what would cross or disturb a mount is refused", async (t) => {
    const { store } = await composite(t);
    await store.fill(["/f", "/docs/g"]);
    for (const [code, tool, ...args] of [
      ["EXDEV", "mv", "/f", "/docs/f"],
      ["EXDEV", "mv", "/docs/g", "/team/g"],
      ["EINVAL", "mv", "/far", "/near"],
      ["EEXIST", "mv", "/f", "/docs"],
      ["EINVAL", "rm", "/docs"],
      ["EINVAL", "rm", "/far"],
      ["EISDIR", "write", "/far", ""],
      ["EROFS", "write", "/docs-archive/old.md", ""],
      ["EROFS", "mkdir", "/docs-archive/d"],
      ["EROFS", "rm", "/docs-archive/old.md"],
      ["EROFS", "mv", "/docs-archive/old.md", "/docs-archive/new.md"],
      ["EROFS", "write", "/VFS.md", ""],
      ["EROFS", "write", "/VFS.md/f", ""],
      ["EROFS", "rm", "/VFS.md"],
      ["ENOTDIR", "ls", "/VFS.md"],
    ])
      await assert.rejects(store[tool](...args), { code }, `${tool} ${args}`);
    assert.deepEqual(await store.files("**"), ["/VFS.md", "/docs-archive/old.md", "/docs/g", "/f"]);
  });

  test("a move counts the mount's prefix towards the limit on segments", async (t) => {
    const { store } = await composite(t);
    for (const mount of ["/docs", "/team"]) {
      await store.write(mount + "/d".repeat(49), "x");
      await fails(store.mv(`${mount}/d`, `${mount}/x/y`), "EINVAL", /50 segments/);
    }
  });

  test("/VFS.md gives the layout and its limits, and no location", async (t) => {
    const { store, docs } = await composite(t);
    const { content, size } = await store.read("/VFS.md");
    assert.match(content, /^---\nname: .+\ndescription: .+\n---\n/);
    assert.match(content, /^\| `\/docs` \| The manual \\\| in Markdown \| read, write \| everyone \|.*Other programs/m);
    assert.match(content, /^\| `\/docs-archive` \| +\| read \|/m);
    assert.match(content, /EXDEV[\s\S]*ECONFLICT/);
    assert.ok(!content.includes(docs));
    assert.equal((await store.stat("/VFS.md")).size, size);
    assert.match(store.client.getInstructions(), /\/VFS\.md/);
  });

  test("each database mount may have its own URL, and a store mount is the same for all", async (t) => {
    const own = sqliteEnv();
    const env = mountsEnv([
      { path: "/mine", type: "database" },
      { path: "/team", type: "database", store: "team", url: { env: "TEAM_URL" } },
    ]);
    const [a, b] = await Promise.all([1, 2].map(() => overStdio(t, { ...env, TEAM_URL: own.DATABASE_URL })));
    await a.fill(["/mine/f", "/team/f"]);
    assert.deepEqual(await b.files("/*/*"), ["/team/f"]);
    assert.deepEqual(await (await overStdio(t, own)).names("/", { store: "team" }), ["f"]);
    await fails(a.write("/elsewhere", ""), "EROFS", /Nothing is mounted/);
    await fails(a.ls("/elsewhere"), "ENOENT");
  });

  test("a folder is relative to the mounts file, which may have a BOM and CRLF", async (t) => {
    const home = newFolder();
    mkdirSync(join(home, "notes"));
    const { VFS_MOUNTS } = mountsEnv('\ufeff[[mount]]\r\npath = "n"\r\ntype = "folder"\r\nroot = "notes"\r\n', home);
    await (await overStdio(t, {}, { args: ["--mounts", VFS_MOUNTS] })).write("/n/f", "x");
    assert.deepEqual(readdirSync(join(home, "notes")), ["f"]);
  });

  test("a wrong mounts file says what is wrong and where, and repeats no secret", async () => {
    const database = { path: "/a", type: "database" };
    const bucket = { path: "/a", type: "s3", endpoint: "http://127.0.0.1:1", bucket: "b" };
    for (const [mounts, message] of [
      [[{ ...database, readonly: true }], /line 1: unknown field `readonly`/],
      [[{ path: "/a", type: "ftp" }], /unknown variant `ftp`.*`folder`/],
      [[{ path: "/a", type: "folder" }], /missing field `root`/],
      [[{ path: "/a", type: "folder", root: "nowhere" }], /the mount \/a: Cannot open the folder .*nowhere/],
      [[{ path: "/a", type: "git", root: newFolder() }], /the mount \/a: .*git init/s],
      [[{ ...database, url: { env: "UNSET" } }], /UNSET is not set/],
      [[database, { ...database, path: "/a/" }], /\/a is taken/],
      [[database, { ...database, path: "/b" }], /the mount \/b: .*same files/],
      [[{ ...bucket, endpoint: "nowhere" }], /endpoint must be a URL/],
      [[{ ...bucket, secret_access_key: "hunter2" }], /both access_key_id and secret_access_key/],
      ['[[mount]]\nsecret_access_key = "hunter2', /mounts\.toml: line 2/],
      ["", /missing field `mount`/],
    ]) {
      const said = await refusal([], mountsEnv(mounts));
      assert.match(said, message);
      assert.doesNotMatch(said, /hunter2/);
    }
    assert.match(await refusal(["--mounts", "none.toml"], {}), /none\.toml: No such file/);
  });
});

describe("a folder", () => {
  const place = () => atRoot("folder", newFolder());
  behaviour(place, { isMounted: true });
  sharedWrites(place);
  atomicChanges(place, { rounds: 30 });

  test("no path or link leads out of it", async (t) => {
    const outside = newFolder();
    const root = join(outside, "root");
    mkdirSync(join(root, "d"), { recursive: true });
    writeFileSync(join(outside, "secret"), "needle");
    const links = { file: "../secret", folder: outside, dangling: "../new", "d/up": "../.." };
    for (const [name, to] of Object.entries(links)) symlinkSync(to, join(root, name));
    execFileSync("mkfifo", [join(root, "pipe")]);
    const store = await overStdio(t, atRoot("folder", root));
    await store.write("/f", "x");
    for (const path of ["/file", "/folder/secret", "/dangling", "/d/up/secret", "/d/up/new", "/pipe"]) {
      for (const tool of ["read", "write", "append", "stat", "ls", "mkdir", "rm"])
        await fails(store.call(tool, { path, content: "x" }), "EACCES");
      await fails(store.mv("/f", path), "EACCES");
      await fails(store.mv(path, "/g"), "EACCES");
    }
    for (const path of ["/../secret", "..\\secret", "/%2e%2e/secret", join(outside, "secret")])
      await fails(store.read(path), "ENOENT");
    assert.deepEqual([await store.lines("needle"), await store.files("/folder/*")], [[], []]);
    assert.deepEqual(await store.names("/"), ["d", "f", "VFS.md"]);
    await store.rm("/d");
    assert.deepEqual(readdirSync(outside), ["root", "secret"]);
    assert.equal(readFileSync(join(outside, "secret"), "utf8"), "needle");
  });

  test("files that other programs made", async (t) => {
    const root = newFolder();
    const at = (name) => join(root, name);
    const files = { "run.sh": "old", locked: "old", latin1: Buffer.from("caf\xe9 old", "latin1"), huge: "" };
    for (const [name, content] of Object.entries(files)) writeFileSync(at(name), content);
    chmodSync(at("run.sh"), 0o750);
    chmodSync(at("locked"), 0o444);
    truncateSync(at("huge"), 2 ** 31);
    const store = await overStdio(t, atRoot("folder", root));
    await store.write("/run.sh", "new");
    assert.equal(statSync(at("run.sh")).mode & 0o777, 0o750);
    await fails(store.write("/locked", "new"), "EACCES");
    await fails(store.read("/latin1"), "EINVAL", /not UTF-8/);
    await fails(store.read("/huge"), "EFBIG");
    await fails(store.write(`/new/${"n".repeat(256)}`, ""), "EINVAL", /255 bytes/);
    assert.deepEqual(await store.lines("\\bold$"), ["/locked:1"]);
    assert.deepEqual(readdirSync(root), Object.keys(files).sort());
  });
});

describe("a git work tree", () => {
  const place = () => atRoot("git", newRepository());
  behaviour(place, { isMounted: true, modelSteps: 150 });
  sharedWrites(place, { rounds: 4 });

  test("each change is a commit of its own paths, and of nothing else", async (t) => {
    const repository = newRepository();
    const root = join(repository, "notes");
    mkdirSync(root);
    for (const [name, content] of Object.entries({ staged: "x", "notes/untracked": "x", "notes/.gitignore": "*.log" }))
      writeFileSync(join(repository, name), content);
    git(repository, "add", "staged");
    const store = await overStdio(
      t,
      mountsEnv([{ path: "/n", type: "git", root, author: "Agent <agent@shop.example>" }]),
    );
    await store.write("/n/d/*", "1");
    await store.write("/n/d/*", "1");
    await store.append("/n/d/*", "2");
    await store.write("/n/d/ignored.log", "x");
    await store.mkdir("/n/empty");
    await store.mv("/n/d", "/n/:(top)e");
    await store.rm("/n/:(top)e/*");
    await store.rm("/n/empty");
    assert.deepEqual(git(repository, "log", "--reverse", "--format=%s", "--name-status").split(/\n+/), [
      "Write d/*",
      "A\tnotes/d/*",
      "Append to d/*",
      "M\tnotes/d/*",
      "Move d to :(top)e",
      "R100\tnotes/d/*\tnotes/:(top)e/*",
      "Remove :(top)e/*",
      "D\tnotes/:(top)e/*",
    ]);
    assert.equal(git(repository, "log", "-1", "--format=%an %ae"), "Agent agent@shop.example");
    assert.equal(git(repository, "status", "--short", "-uall"), "A  staged\n?? notes/.gitignore\n?? notes/untracked");
  });

  test(".git is out of reach, and hooks do not run", async (t) => {
    const root = newRepository();
    mkdirSync(join(root, "hooks"));
    writeFileSync(join(root, "hooks/pre-commit"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    git(root, "config", "core.hooksPath", "hooks");
    const store = await overStdio(t, atRoot("git", root));
    await store.write("/f", "x");
    for (const path of ["/.git/config", "/.GIT/config", "/d/.git", "/.git./config", "/.g\u200cit/config"]) {
      await fails(store.read(path), "EACCES");
      await fails(store.write(path, ""), "EACCES");
      await fails(store.mv("/f", path), "EACCES");
    }
    await fails(store.rm("/.git"), "EACCES");
    assert.deepEqual([await store.names("/"), await store.lines("hooksPath")], [["hooks", "f", "VFS.md"], []]);
  });

  test("files that look like a repository do not become the repository", async (t) => {
    const repository = newRepository();
    const root = join(repository, "notes");
    mkdirSync(root);
    const store = await overStdio(t, atRoot("git", root));
    await store.fill({ "/objects/f": "", "/refs/f": "", "/HEAD": "ref: refs/heads/main\n", "/after": "" });
    assert.equal(git(repository, "log", "-1", "--format=%s"), "Write after");
  });

  for (const lock of ["index.lock", "refs/heads/main.lock"])
    test(`a change that cannot be committed is taken back (${lock})`, async (t) => {
      const root = newRepository();
      const store = await overStdio(t, atRoot("git", root));
      await store.write("/d/f", "old");
      writeFileSync(join(root, ".git", lock), "");
      for (const [tool, ...args] of [
        ["write", "/d/f", "new"],
        ["write", "/new/g", "new"],
        ["mv", "/d", "/new/d"],
        ["rm", "/d"],
      ])
        await fails(store[tool](...args), "EIO", /nothing was changed/);
      assert.ok(store.log().includes(lock), store.log());
      rmSync(join(root, ".git", lock));
      assert.deepEqual([readdirSync(root), await store.text("/d/f")], [[".git", "d"], "old"]);
      assert.equal(git(root, "status", "--short"), "");
    });
});
