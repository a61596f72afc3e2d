// Holds every answer of a daemon to the description that it serves.
import assert from "node:assert/strict";
import Ajv from "ajv/dist/2020.js";

const BASE = "https://grotto.invalid/";

function resolve(description, item) {
  return item.$ref
    ? item.$ref
        .split("/")
        .slice(1)
        .reduce((parent, key) => parent[key], description)
    : item;
}

function findOperation(description, method, target) {
  for (const [path, operations] of Object.entries(description.paths)) {
    const pattern = path.replaceAll(".", "\\.").replace(/\{\w+\}/g, "[^/]+");
    if (new RegExp(`^${pattern}(\\?|$)`).test(target))
      return operations[method === "HEAD" ? "get" : method.toLowerCase()];
  }
}

/** Wraps `daemon.request`. Gives a function that lists the operations that have not yet succeeded. */
export async function holdToDescription(daemon) {
  const description = (await daemon.get("/openapi.json")).expect(200).json;
  const specSchema = (await daemon.get("/spec.schema.json")).expect(200).json;
  const ajv = new Ajv({ strict: false });
  ajv.addSchema({ ...specSchema, $id: `${BASE}spec.schema.json` });
  ajv.addSchema({ ...description, $id: `${BASE}openapi.json` });
  const operations = Object.values(description.paths).flatMap(Object.values);
  const unused = new Set(operations.map((operation) => operation.operationId));

  const send = daemon.request.bind(daemon);
  daemon.request = async (method, target, ...rest) => {
    const reply = await send(method, target, ...rest);
    const operation = findOperation(description, method, target);
    const what = `${method} ${target.slice(0, 200)} gave ${reply.status}`;
    const responses = operation?.responses ?? { "4XX": { $ref: "#/components/responses/Problem" } };
    const described = responses[reply.status] ?? responses[`${String(reply.status)[0]}XX`];
    assert.ok(described, `${what}, which is not described`);
    if (reply.status < 300) unused.delete(operation.operationId);

    const { content } = resolve(description, described);
    const type = reply.headers["content-type"]?.split(";")[0];
    assert.ok(content ? (content[type] ?? content["*/*"]) : !type && !reply.wire.length, `${what} of type ${type}`);
    if (content?.[type]?.schema && method !== "HEAD") {
      const pointer = `${described.$ref}/content/${encodeURIComponent(type.replace("/", "~1"))}/schema`;
      const validate = ajv.getSchema(`${BASE}openapi.json${pointer}`);
      assert.ok(validate(reply.json), `${what}: ${ajv.errorsText(validate.errors)}`);
    }
    return reply;
  };
  return () => [...unused];
}
