// A bucket, on a SeaweedFS server of the test's own.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { AwsClient } from "aws4fetch";
import { behaviour } from "./support/behaviour.js";
import { sharedWrites } from "./support/races.js";
import { fails, mountsEnv, overStdio, refusal } from "./support/store.js";
import { cleanEnv, freePort, launch, newFolder, until } from "./support/system.js";

const KEYS = { admin: ["Admin", "Read", "Write", "List"], reader: ["Read", "List"] };
const secretOf = (name) => `${name}-s3cret`;

async function startSeaweed() {
  const home = newFolder();
  const identities = Object.entries(KEYS).map(([name, actions]) => ({
    name,
    actions,
    credentials: [{ accessKey: name, secretKey: secretOf(name) }],
  }));
  writeFileSync(join(home, "s3.json"), JSON.stringify({ identities }));
  const flags = {
    dir: home,
    ip: "127.0.0.1",
    "ip.bind": "127.0.0.1",
    "master.telemetry": false,
    "master.volumeSizeLimitMB": 256,
    "volume.max": 20,
    "volume.minFreeSpace": 0,
    "filer.localSocket": join(home, "filer.sock"),
    s3: true,
    "s3.config": join(home, "s3.json"),
    "s3.localSocket": join(home, "s3.sock"),
    "s3.port.iceberg": 0,
  };
  for (const part of ["master", "volume", "filer", "s3"])
    for (const flag of [`${part}.port`, `${part}.port.grpc`]) flags[flag] = await freePort();
  const args = Object.entries(flags).map(([name, value]) => `-${name}=${value}`);
  const server = launch("weed", ["server", ...args], { cwd: home, env: cleanEnv({ TMPDIR: home }) });
  after(() => server.stop("SIGKILL"));
  const endpoint = `http://127.0.0.1:${flags["s3.port"]}`;
  const client = new AwsClient({ accessKeyId: "admin", secretAccessKey: secretOf("admin"), service: "s3", retries: 0 });
  const request = (method, path, body) => client.fetch(`${endpoint}/${path}`, { method, body });
  const succeeds = (...args) =>
    request(...args).then(
      ({ ok }) => ok,
      () => false,
    );
  await server.until(() => succeeds("PUT", "files"), "the bucket was made");
  await until(() => succeeds("PUT", "files/ready", "x"), "the first write");
  return { endpoint, request };
}

const { endpoint, request } = await startSeaweed();
let prefixes = 0;

const bucket = (more, key = "admin") => ({
  path: "/",
  type: "s3",
  endpoint,
  bucket: "files",
  prefix: `tests/${++prefixes}`,
  access_key_id: key,
  secret_access_key: secretOf(key),
  ...more,
});

describe("a bucket", () => {
  const place = () => mountsEnv([bucket()]);
  behaviour(place, { isMounted: true, takesBackslash: false, modelSteps: 400 });
  sharedWrites(place, { rounds: 10 });

  test("shares plain objects with other programs, and stays inside its prefix", async (t) => {
    await request("PUT", "files/site/a/b/theirs.md", "needle");
    await request("PUT", "files/site/a/image.png", new Uint8Array([0x89, 0x50, 0xff]));
    await request("PUT", "files/site-private/secret", "needle");
    const store = await overStdio(t, mountsEnv([bucket({ path: "/s3", prefix: "site" })]));
    assert.deepEqual([await store.names("/s3"), await store.names("/s3/a")], [["a"], ["b", "image.png"]]);
    assert.deepEqual(await store.lines("needle"), ["/s3/a/b/theirs.md:1"]);
    await fails(store.read("/s3/a/image.png"), "EINVAL", /not UTF-8/);
    for (const path of ["/s3/../site-private/secret", "/s3/%2e%2e/site-private/secret"])
      await fails(store.read(path), "ENOENT");
    await store.write("/s3/ours.md", "é");
    assert.equal(await (await request("GET", "files/site/ours.md")).text(), "é");

    const { version } = await store.read("/s3/ours.md", { with_version: true });
    await request("PUT", "files/site/ours.md", "changed");
    await fails(store.write("/s3/ours.md", "stale", { if_version: version }), "ECONFLICT");
    await fails(store.write("/s3/ours.md ", ""), "EINVAL", /space/);
    await fails(store.write(`/s3/${"k".repeat(1024)}`, ""), "EINVAL", /1024 bytes/);
  });

  test("each mount has its own keys, and no others are looked for", async (t) => {
    const mounts = [
      bucket({ path: "/rw", prefix: "keys", secret_access_key: { env: "RW_SECRET" } }),
      bucket({ path: "/ro", prefix: "keys" }, "reader"),
    ];
    const store = await overStdio(t, { ...mountsEnv(mounts), RW_SECRET: secretOf("admin") });
    await store.write("/rw/f", "x");
    assert.equal(await store.text("/ro/f"), "x");
    await fails(store.write("/ro/f", "y"), "EACCES", /keys/);
    await fails(store.mv("/rw/f", "/ro/g"), "EXDEV");

    const unsigned = mountsEnv([{ path: "/", type: "s3", endpoint, bucket: "files" }]);
    const ambient = { AWS_ACCESS_KEY_ID: "admin", AWS_SECRET_ACCESS_KEY: secretOf("admin") };
    assert.match(await refusal([], { ...unsigned, ...ambient }), /refused this mount's keys/);
  });

  test("a wrong setting stops the start, and the secret is not printed", async () => {
    for (const [wrong, message] of [
      [{ secret_access_key: "wrong-s3cret" }, /refused this mount's keys/],
      [{ bucket: "missing" }, /does not exist/],
      [{ endpoint: `http://127.0.0.1:${await freePort()}` }, /did not answer.*endpoint/],
    ]) {
      const said = await refusal([], { ...mountsEnv([bucket(wrong)]), VFS_LOG: "trace" });
      assert.match(said, message);
      assert.doesNotMatch(said, /s3cret/);
    }
  });
});
