#version 450
// RUN: glslang -E -DSCALE=2
#define TWICE(x) ((x) * SCALE)
#if SCALE > 1
float value = TWICE(-1.5);
#endif
#line 40
int line = __LINE__;
