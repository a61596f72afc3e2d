// PgBouncer in transaction mode, on a free loopback port. A suite that uses it lists it in tools/packages.
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, Service, temporaryFolder } from "./process.js";

/** All its clients share `sessions` sessions of the server. Gives its URL. It ends after `scope`. */
export async function startPgBouncer(scope, postgres, database, sessions) {
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  const port = await freePort();
  const settings = [
    "[databases]",
    `pooled = host=127.0.0.1 port=${postgres.port} dbname=${database} user=grotto password=${postgres.password}`,
    "[pgbouncer]",
    `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any`,
    `pool_mode = transaction\ndefault_pool_size = ${sessions}`,
    process.getuid() === 0 ? "user = nobody" : "",
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), settings.join("\n"));
  const service = new Service("pgbouncer", [join(folder, "pgbouncer.ini")]);
  scope.after(() => service.signal("SIGKILL"));
  const url = `postgresql://grotto@127.0.0.1:${port}/pooled`;
  await service.ready(() => postgres.query("SELECT 1", url));
  return url;
}
