#version 450
// RUN: check --format short
#defin WIDTH 4
#extension GL_EXT_debug_printf
#ifdef
#endif
#if 1 / 0
#else
#else
#endif
#if (1 + 2
#endif
#include "no-such-file.glsl"
#error needs a "width"
void main() {}
#if 1
