// What released versions made and stored, from tests/released.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, temporaryFolder } from "./process.js";

export const releasedFile = (name) => join(ROOT, "tests/released", name);

export const recorded = (name) => JSON.parse(readFileSync(releasedFile(`${name}.json`)));

/** A data folder that holds a copy of the released SQLite store. */
export function releasedSqlite(name) {
  const folder = temporaryFolder();
  copyFileSync(releasedFile(`${name}.db`), join(folder, "grotto.db"));
  return folder;
}

/** The same tables and rows, as SQL for PostgreSQL. Grotto writes one dialect to both. */
export async function releasedRows(name) {
  return (await run("python3", [releasedFile("rows.py"), join(releasedSqlite(name), "grotto.db")])).stdout;
}
