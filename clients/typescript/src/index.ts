export type { Cave } from "./cave.js";
export { type CollisionMesh, readCollisionMesh } from "./collision.js";
export { ConnectionError, GrottoError, type Problem } from "./errors.js";
export { Grotto } from "./grotto.js";
export type { ClientOptions } from "./transport.js";
export type * from "./types.js";
export type { World } from "./world.js";
