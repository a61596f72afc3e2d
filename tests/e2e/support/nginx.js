// nginx on a free loopback port, with docker/nginx/nginx.conf as it is shipped.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Endpoint } from "./http.js";
import { freePort, ROOT, Service, temporaryFolder } from "./process.js";

const SHIPPED = join(ROOT, "docker/nginx");

/** Starts nginx before one daemon for each shipped replica, until `scope` ends. Gives its URL and its folder. */
export async function startNginx(scope, daemons) {
  const folder = temporaryFolder();
  chmodSync(folder, 0o755); // under root, the workers are another user
  const port = await freePort();
  const replicas = readFileSync(join(SHIPPED, "replicas.conf"), "utf8");
  copyFileSync(join(SHIPPED, "nginx.conf"), join(folder, "nginx.conf"));
  writeFileSync(join(folder, "listen.conf"), `listen 127.0.0.1:${port};`);
  writeFileSync(
    join(folder, "replicas.conf"),
    replicas.replace(/replica-(\d):7420/g, (_, number) => `127.0.0.1:${daemons[number - 1].port}`),
  );

  const service = new Service("nginx", ["-p", folder, "-c", join(folder, "nginx.conf")], { lastResort: "SIGTERM" });
  scope.after(() => service.signal("SIGTERM"));
  const url = `http://127.0.0.1:${port}`;
  await service.ready(() => new Endpoint(url).get("/healthz"));
  return { url, folder };
}
