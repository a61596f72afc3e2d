// What released versions made and stored, from tests/released.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, temporaryFolder } from "./process.js";

const FOLDER = join(ROOT, "tests/released");

export const recorded = (name) => JSON.parse(readFileSync(join(FOLDER, `${name}.json`)));

/** A data folder that holds a copy of the released SQLite store. */
export function releasedSqlite(name) {
  const folder = temporaryFolder();
  copyFileSync(join(FOLDER, `${name}.db`), join(folder, "grotto.db"));
  return folder;
}

/** The same tables and rows, as SQL for PostgreSQL. The release wrote one dialect to both. */
export async function releasedRows(name) {
  return (await run("python3", [join(FOLDER, "rows.py"), join(releasedSqlite(name), "grotto.db")])).stdout;
}
