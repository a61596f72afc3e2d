// A PostgreSQL server of a test's own, on a free loopback port. A suite that uses it lists it in tools/packages.
import { chmodSync, chownSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, run, SERVERS, Service, temporaryFolder } from "./process.js";

const IS_ROOT = process.getuid() === 0;
const VERSIONS = "usr/lib/postgresql";

/** The root of the tree that holds Debian's PostgreSQL. Another account may be unable to enter root's checkout. */
async function findTree() {
  if (!existsSync(join(SERVERS, VERSIONS))) return "/";
  if (!IS_ROOT) return SERVERS;
  const copy = temporaryFolder();
  chmodSync(copy, 0o755);
  await run("cp", ["--archive", "--parents", VERSIONS, "usr/share/postgresql", copy], { cwd: SERVERS });
  return copy;
}

const versions = join(await findTree(), VERSIONS);

/** Debian keeps the server's programs off PATH. */
function program(name) {
  if (!existsSync(versions)) return name;
  const installed = readdirSync(versions).sort((a, b) => b - a);
  return installed.map((version) => join(versions, version, "bin", name)).find(existsSync) ?? name;
}

/** Options for spawn: PostgreSQL refuses to run as root. */
async function account() {
  if (!IS_ROOT) return {};
  const id = async (flag) => Number((await run("id", [flag, "nobody"])).stdout);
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
  async query(sql, url = this.url) {
    return (await run(program("psql"), ["-XAtc", sql, url])).stdout.trim();
  }
}

/** Starts a server that ends after `scope`, as startDaemon does. */
export async function startPostgres(scope) {
  const postgres = await (await new Postgres().create()).start();
  scope.after(() => postgres.crash());
  return postgres;
}
