// The shared suites on PostgreSQL, as the tables' owner and under row security.
import { after, describe } from "node:test";
import { behaviour } from "./support/behaviour.js";
import { namespaces } from "./support/namespaces.js";
import { PASSWORD, startPostgres } from "./support/postgres.js";
import { atomicChanges, sharedWrites } from "./support/races.js";
import { run } from "./support/store.js";

// Nothing here stops the server, so it need not wait for the disk. The stricter default must make no difference.
const cluster = await startPostgres({ settings: { fsync: "off", default_transaction_isolation: "serializable" } });
after(() => cluster.stop());

let sessions = 0;
const newSession = (env) => () => ({ ...env, VFS_SESSION_ID: `session-${++sessions}` });

describe("PostgreSQL", async () => {
  const database = async (clauses) => ({
    DATABASE_URL: (await cluster.createDatabase(clauses)).url,
    VFS_AUTO_INIT: "true",
  });
  // This collation passes over punctuation, so that a directory's contents do not sort together.
  const place = newSession(await database("LOCALE_PROVIDER icu ICU_LOCALE 'en-u-ka-shifted'"));
  behaviour(place);
  sharedWrites(place);
  atomicChanges(place);
  namespaces(database);
});

describe("PostgreSQL with row security", async () => {
  async function database() {
    const { name, url, sql } = await cluster.createDatabase();
    await run([], { DATABASE_URL: url, VFS_AUTO_INIT: "true", VFS_ENABLE_RLS: "true" });
    await sql(`ALTER ROLE vfs_app PASSWORD '${PASSWORD}'`);
    return { DATABASE_URL: cluster.urlOf(name, "vfs_app"), VFS_ENABLE_RLS: "true" };
  }
  behaviour(newSession(await database()), { modelSteps: 500 });
  namespaces(database, (env) => ({ DATABASE_URL: env.DATABASE_URL.replace("vfs_app", "owner") }));
});
