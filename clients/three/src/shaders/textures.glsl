// The daemon's textures, by number. docs/textures.md describes them.
uniform highp sampler2DArray colourMaps; // and the height
uniform highp sampler2DArray detailMaps; // the normal's X and Y, the roughness and the metal
uniform vec4 textureLayouts[MOST_TEXTURES];  // its layer, its tiles a metre, and the numbers of `broad` and `level`
uniform vec4 textureFinishes[MOST_TEXTURES]; // its shade and its roughness when wet, `metallic` and `bleach`
uniform vec4 textureGlows[MOST_TEXTURES];    // its emission, and whether it is faceted
uniform float meanColour;
uniform int waterTexture;
uniform int lavaTexture;

// Where a level texture is read for a place in metres.
vec3 texelAt(int number, vec2 at) {
  return vec3(at * textureLayouts[number].y, textureLayouts[number].x);
}

// How far a normal leans right, and up the image, for each unit that it points out.
vec2 leanOf(vec4 detail) {
  vec2 tilt = (detail.xy * 255.0 - 128.0) / 127.0;
  return tilt * inversesqrt(max(1.0 - dot(tilt, tilt), 0.15));
}
