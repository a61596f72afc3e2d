// Empty stores of both kinds, for tests that must hold on each.
import { join } from "node:path";
import { run, temporaryFolder } from "./process.js";
import { releasedRows, releasedSqlite } from "./released.js";

const RUN_SQLITE = `import sqlite3, sys
with sqlite3.connect(sys.argv[1]) as db:
    print(*(row[0] for row in db.execute(sys.argv[2])), sep="\\n")`;

let schemas = 0;

/**
 * Each makes a store, empty or a copy of the `released` one of that name. It gives the `flags` and `data` of a daemon
 * on it, and a way to run SQL there.
 */
export function storesWith(postgres) {
  return {
    SQLite: (released) => {
      const data = released ? releasedSqlite(released) : temporaryFolder();
      const sql = async (text) =>
        (await run("python3", ["-c", RUN_SQLITE, join(data, "grotto.db"), text])).stdout.trim();
      return { flags: [], data, sql };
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
