// The numbers by which glTF 2.0 names types and modes. They are OpenGL's.
#pragma once

enum {
    GR_GL_BYTE = 5120,
    GR_GL_UNSIGNED_BYTE = 5121,
    GR_GL_SHORT = 5122,
    GR_GL_UNSIGNED_SHORT = 5123,
    GR_GL_UNSIGNED_INT = 5125,
    GR_GL_FLOAT = 5126,

    GR_GL_LINEAR = 9729,
    GR_GL_LINEAR_MIPMAP_LINEAR = 9987,

    GR_GL_ARRAY_BUFFER = 34962,
    GR_GL_ELEMENT_ARRAY_BUFFER = 34963,
};
