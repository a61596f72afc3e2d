// Empty stores of both kinds, for tests that must hold on each.
import { join } from "node:path";
import { startDaemon } from "./daemon.js";
import { rooms } from "./fixtures.js";
import { run, temporaryFolder } from "./process.js";
import { releasedRows, releasedSqlite } from "./released.js";

const RUN_SQLITE = `import sqlite3, sys
with sqlite3.connect(sys.argv[1]) as db:
    print(*(row[0] for row in db.execute(sys.argv[2])), sep="\\n")`;

export const runSqlite = async (data, text) =>
  (await run("python3", ["-c", RUN_SQLITE, join(data, "grotto.db"), text])).stdout.trim();

let schemas = 0;

/**
 * Each makes a store, empty or a copy of the `released` one of that name. It gives the `flags` and `data` of a daemon
 * on it, and a way to run SQL there.
 */
export function storesWith(postgres) {
  return {
    SQLite: (released) => {
      const data = released ? releasedSqlite(released) : temporaryFolder();
      return { flags: [], data, sql: (text) => runSqlite(data, text) };
    },
    PostgreSQL: async (released) => {
      const name = `store${schemas++}`;
      const sql = async (text) => (await postgres.query(`SET search_path = ${name}; ${text}`)).replace(/^SET\n?/, "");
      await postgres.query(`CREATE SCHEMA ${name}`);
      if (released) await sql(await releasedRows(released));
      return { flags: ["--database", `${postgres.url}?options=-csearch_path%3D${name}`], sql };
    },
  };
}

/** A daemon on an empty store, with the world "w" at a new cave. */
export async function startWorld(t, makeStore, spec = rooms(), moreFlags = []) {
  const { flags, data, sql } = await makeStore();
  const daemon = await startDaemon(t, { flags: [...flags, ...moreFlags], data });
  const root = await daemon.create(spec);
  (await daemon.put("/worlds/w", { cave: root.id })).expect(201);
  return { daemon, root, flags, data, sql };
}
