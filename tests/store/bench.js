// Times the release build on PostgreSQL, through the official client on stdio, and prints Markdown tables.
//   node tests/store/bench.js [--files 10000]... [--rounds 500] [--against "node path/to/mcp-virtual-fs.js"]
// The things that are compared take turns in one run, so that the machine's load falls on them alike.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { connectSql, startPostgres } from "./support/postgres.js";
import { startRelay } from "./support/relay.js";
import { overStdio, root, target } from "./support/store.js";
import { range } from "./support/system.js";

const { values: options } = parseArgs({
  options: {
    files: { type: "string", multiple: true, default: ["10000", "100000"] },
    rounds: { type: "string", default: "500" },
    against: { type: "string" },
  },
});
const ours = { command: process.env.LINDA_STORE ?? join(target, "release/linda-store") };
const [command, ...args] = options.against?.split(" ") ?? [];
const other = command && { command, args };

const PER_DIRECTORY = 100;
const SESSION = "bench";
const TEXT = "A line of an agent's notes about the visitor and the form.\n".repeat(8);

const cleanUps = [];
const scope = { after: (cleanUp) => cleanUps.push(cleanUp) };
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const header = (...cells) => console.log(`\n| ${cells.join(" | ")} |\n${"|---".repeat(cells.length)}|`);
const sql = (...names) =>
  names.map((name) => readFileSync(join(root, `crates/linda-store/src/backend/postgres/sql/${name}.sql`))).join("");

/** The median milliseconds of each contender, after a warm-up. Each run gets a number that no other gets. */
async function race(rounds, contenders) {
  const entries = Object.entries(contenders).filter(([, run]) => run);
  const times = Object.fromEntries(entries.map(([name]) => [name, []]));
  const warmUp = Math.ceil(rounds / 5);
  let runs = 0;
  for (const round of range(warmUp + rounds))
    for (const turn of range(entries.length)) {
      const [name, run] = entries[(round + turn) % entries.length];
      const start = performance.now();
      await run(runs++);
      if (round >= warmUp) times[name].push(performance.now() - start);
    }
  return Object.fromEntries(entries.map(([name]) => [name, median(times[name])]));
}

async function fill(database, files) {
  await database.sql(`
    INSERT INTO vfs_nodes (session_id, path, node_type)
    SELECT '${SESSION}', '/d' || n, 'directory' FROM generate_series(0, ${files / PER_DIRECTORY - 1}) n;
    INSERT INTO vfs_nodes (session_id, path, node_type, content)
    SELECT '${SESSION}', '/d' || n / ${PER_DIRECTORY} || '/note-' || n || '.md', 'file',
      $text$${TEXT}$text$ || 'ticket-' || n || ' ' || md5(n::text)
    FROM generate_series(0, ${files - 1}) n`);
  await database.sql("VACUUM ANALYZE");
  await database.sql("CHECKPOINT");
}

/** For each call: how a client makes it, and the statement that the server runs for it, with its values. */
function calls(files) {
  const pick = (run) => (run * 7919) % files;
  const directory = (run) => `/d${Math.floor(pick(run) / PER_DIRECTORY)}`;
  const file = (run) => `${directory(run)}/note-${pick(run)}.md`;
  const change = (tool, content) => [
    (store, run) => store[tool](file(run), content),
    sql("facts", "write", "parents"),
    (run) => [file(run), ["/", directory(run)], content, tool === "append", 2 ** 26, null],
  ];
  return {
    read: [(store, run) => store.read(file(run)), sql("read"), (run) => [file(run), 2 ** 26]],
    write: change("write", TEXT),
    append: change("append", "One more line.\n"),
    [`ls, ${PER_DIRECTORY} entries`]: [
      (store, run) => store.ls(directory(run)),
      sql("ls"),
      (run) => [directory(run), `${directory(run)}/`, `${directory(run)}0`],
    ],
  };
}

function searches(files) {
  return {
    [`ls of the root, ${files / PER_DIRECTORY} entries`]: (store) => store.ls("/"),
    "glob, one directory": (store) => store.glob("/d7/*.md"),
    "glob, one name anywhere": (store) => store.glob("/**/note-4242.md"),
    "grep, a rare word": (store) => store.grep("ticket-4242 "),
    "grep, with no word to look up": (store) => store.grep("[x-z]{5}"),
  };
}

const residentMb = (store) => Number(execFileSync("ps", ["-o", "rss=", "-p", store.transport.pid])) / 1024;

async function measure(cluster, files) {
  const database = await cluster.createDatabase();
  const env = { DATABASE_URL: database.url, VFS_SESSION_ID: SESSION };
  const store = await overStdio(scope, { ...env, VFS_AUTO_INIT: "true" }, ours);
  await store.ls("/");
  await fill(database, files);
  const rival = other && (await overStdio(scope, env, other));
  const relay = Object.assign(await startRelay(scope, cluster.port), { delayMs: 50 });
  const relayed = await overStdio(
    scope,
    { ...env, DATABASE_URL: database.url.replace(cluster.port, relay.port) },
    ours,
  );
  const direct = await connectSql(database.url);
  scope.after(() => direct.end());
  await direct.query(
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off",
  );

  /** The other server's turn, unless it cannot make that call at this size. */
  const rivalsTurn = (call) =>
    rival &&
    call(rival, 0).then(
      () => (run) => call(rival, run),
      () => undefined,
    );
  const versus = (ms) => (rival ? [ms.rival ? `${(ms.rival / ms.call).toFixed(1)}×` : "it fails"] : []);
  const versusTitle = rival ? ["Speed against the other"] : [];
  const rounds = Number(options.rounds);

  console.log(`\n${files.toLocaleString("en")} files`);
  const searched = [];
  for (const [name, call] of Object.entries(searches(files))) {
    const ms = await race(Math.ceil(rounds / 50), { call: () => call(store), rival: await rivalsTurn(call) });
    searched.push([name, ms.call.toFixed(1), ...versus(ms)]);
  }
  header("Call", "Round trips", "ms", "Statement, ms", "Ping, ms", "Ratio", ...versusTitle);
  for (const [name, [call, text, values]] of Object.entries(calls(files))) {
    await call(relayed, 0);
    relay.turns = 0;
    await call(relayed, 1);
    const ms = await race(rounds, {
      call: (run) => call(store, run),
      statement: (run) => direct.query({ name, text, values: [SESSION, null, ...values(run)] }),
      ping: () => store.client.ping(),
      rival: await rivalsTurn(call),
    });
    const figures = [ms.call, ms.statement, ms.ping, ms.call / (ms.statement + ms.ping)];
    row(name, relay.turns, ...figures.map((figure) => figure.toFixed(2)), ...versus(ms));
  }
  header("Call", "ms", ...versusTitle);
  for (const cells of searched) row(...cells);

  for (const [name, program, running] of [
    ["linda-store", ours, store],
    ...(rival ? [["The other", other, rival]] : []),
  ]) {
    const startUps = [];
    for (const _ of range(11)) {
      const start = performance.now();
      const fresh = await overStdio(scope, env, program);
      await fresh.stat("/d0/note-0.md");
      startUps.push(performance.now() - start);
      await fresh.close();
    }
    const [startUp, memory] = [median(startUps).toFixed(0), residentMb(running).toFixed(0)];
    console.log(
      `\n${name}: ${startUp} ms from launch to the first answer, ${memory} MB resident after the calls above.`,
    );
  }
}

const cluster = await startPostgres();
try {
  const [{ server_version }] = await (await cluster.createDatabase()).sql("SHOW server_version");
  console.log(`${cpus().length} × ${cpus()[0].model}, PostgreSQL ${server_version}, Node ${process.version}`);
  for (const files of options.files) await measure(cluster, Number(files));
} finally {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
  await cluster.stop();
}
