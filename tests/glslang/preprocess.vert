#version 450
// RUN: glslang -E -DSCALE=2
#define TWICE(x) ((x) * SCALE)
#if SCALE > 1
float value = TWICE(-1.5);
#endif
#line 40
int line = __LINE__;

// EXPECT:
// #version 450
//
//
//
// float value = ((-1.5) * 2);
//
// #line 40
// int line = 40;
