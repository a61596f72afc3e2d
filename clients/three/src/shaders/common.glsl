// Shaders know positions only as offsets from the eye, which three.js works out in double precision. `eye` is wrapped
// to the period of every pattern. So the rock looks the same 16,000 km out as it does at the origin.
uniform vec3 eye;
uniform mat3 eyeAxes; // turns the world's axes into the eye's
uniform float time;
uniform bool overview;
// Levels are heights above the eye.
uniform float waterLevel; // far below everything if there is no water table
uniform float mirrorLevel;

varying vec3 offset;
varying vec3 facing;
varying vec4 paint;
varying vec3 wander;  // moves the textures, so that their repeats do not line up
varying float region; // see surface.glsl
#ifdef SHELL
varying vec4 textureWeights[MOST_BLENDED / 4]; // one for each texture, since their numbers cannot be interpolated
varying float wetness;
#endif

// A wave's phase at a place, with a whole number of waves to the period along each axis.
float phase(vec3 at, vec3 waves) {
  return dot(at, waves) * (6.2831853 / PERIOD);
}
