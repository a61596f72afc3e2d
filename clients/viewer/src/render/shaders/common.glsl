// Shaders know positions only as offsets from the eye, which three.js works out in double precision. `eye` is wrapped
// in X and Z to the period of every pattern. So the rock looks the same 16,000 km out as it does at the origin.
uniform vec3 eye;
uniform float eyeLevel; // the eye's own Y, not wrapped
uniform float time;
uniform bool overview;

varying vec3 offset;
varying vec3 facing;
varying vec3 paint;
