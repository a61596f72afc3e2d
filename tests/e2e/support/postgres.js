// A PostgreSQL server of a test's own, on a free loopback port. A suite that uses it lists postgresql in tools/packages.
import { chownSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, run, Service, temporaryFolder } from "./process.js";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** Debian keeps the server's programs off PATH. */
function program(name) {
  if (!existsSync(DEBIAN_VERSIONS)) return name;
  const installed = readdirSync(DEBIAN_VERSIONS).sort((a, b) => b - a);
  return installed.map((version) => join(DEBIAN_VERSIONS, version, "bin", name)).find(existsSync) ?? name;
}

/** PostgreSQL refuses to run as root. */
async function account() {
  if (process.getuid() !== 0) return {};
  const id = async (flag) => Number((await run("id", [flag, "postgres"])).stdout);
  return { uid: await id("-u"), gid: await id("-g") };
}

export class Postgres {
  password = "a-test-password";

  /** The URL without the password, which libpq also takes from PGPASSWORD. */
  get bareUrl() {
    return `postgresql://grotto@127.0.0.1:${this.port}/postgres`;
  }

  get url() {
    return this.bareUrl.replace("@", `:${this.password}@`);
  }

  async create() {
    const cwd = temporaryFolder();
    this.options = { cwd, ...(await account()) };
    if (this.options.uid) chownSync(cwd, this.options.uid, this.options.gid);
    writeFileSync(join(cwd, "password"), this.password);
    const flags = ["--username=grotto", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"];
    await run(program("initdb"), [...flags, "--no-sync", "data"], this.options);
    this.port = await freePort();
    return this;
  }

  async start() {
    const flags = ["-D", "data", "-h", "127.0.0.1", "-p", this.port, "-k", ""];
    this.service = new Service(program("postgres"), flags, { ...this.options, lastResort: "SIGQUIT" });
    await this.service.ready(() => this.query("select 1"));
    return this;
  }

  /** Ends it with no checkpoint, so that the next start recovers as after a crash. */
  crash() {
    return this.service.signal("SIGQUIT");
  }

  /** The rows as text, one a line. */
  async query(sql) {
    return (await run(program("psql"), ["-XAtc", sql, this.url])).stdout.trim();
  }
}

/** Starts a server that ends after `scope`, as startDaemon does. */
export async function startPostgres(scope) {
  const postgres = await (await new Postgres().create()).start();
  scope.after(() => postgres.crash());
  return postgres;
}
