// The Compose files, as Compose itself resolves them. No engine is needed, and none is used.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { ROOT, run, skipWithout } from "./support/process.js";

const skip = await skipWithout("docker-compose");
const SECRETS = { GROTTO_TOKEN: "the-token", POSTGRES_PASSWORD: "the/p@ssword" };

async function resolve(file, env) {
  const args = ["--env-file", "/dev/null", "--file", join(ROOT, "docker", file), "config", "--format", "json"];
  const { services } = JSON.parse((await run("docker-compose", args, { env })).stdout);
  for (const { build, ports = [] } of Object.values(services)) {
    assert.ok(!build || existsSync(join(build.context, build.dockerfile)));
    for (const port of ports) assert.equal(port.host_ip, "127.0.0.1");
  }
  return services;
}

test("one daemon needs no setting, and is given no token but the user's", { skip }, async () => {
  assert.equal((await resolve("compose.yaml")).grottod.environment.GROTTO_TOKEN, null);
  assert.equal((await resolve("compose.yaml", SECRETS)).grottod.environment.GROTTO_TOKEN, "the-token");
});

test("the cluster does not start without both secrets", { skip }, async () => {
  for (const name of Object.keys(SECRETS)) {
    await assert.rejects(resolve("compose.cluster.yaml", { ...SECRETS, [name]: "" }), new RegExp(`${name} is missing`));
  }
});

test("the cluster's replicas are those that nginx knows, and only nginx has a port", { skip }, async () => {
  const { nginx, postgres, ...replicas } = await resolve("compose.cluster.yaml", SECRETS);
  const known = readFileSync(join(nginx.volumes[0].source, "replicas.conf"), "utf8").match(/[\w-]+(?=:7420)/g);
  assert.deepEqual([Object.keys(replicas), Object.keys(nginx.depends_on)], [known, known]);
  assert.equal(postgres.ports, undefined);
  for (const { environment, ports } of Object.values(replicas)) {
    assert.deepEqual(
      [environment.GROTTO_TOKEN, environment.PGPASSWORD, ports],
      ["the-token", postgres.environment.POSTGRES_PASSWORD, undefined],
    );
  }
});
