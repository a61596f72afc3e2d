import { Frustum, Matrix4, type PerspectiveCamera } from "three";

/** What the camera sees from where it is now, in world space. */
export function frustumOf(camera: PerspectiveCamera): Frustum {
  camera.updateMatrixWorld();
  return new Frustum().setFromProjectionMatrix(
    new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
  );
}
