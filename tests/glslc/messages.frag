// RUN: glslc -o %t/a.spv
// RUN: glslc -w -DBRIGHT -std=460core -o %t/a.spv
// RUN: glslc -Werror -DBRIGHT -std=460core -o %t/a.spv
#version 450
#extension GL_NO_such_extension : enable
layout(location = 0) out vec4 colour;
void main() {
#ifndef BRIGHT
#line 70 "template.in"
    colour = dim;
#endif
}

// EXPECT:
// messages.frag:5: warning: '#extension' : extension not supported: GL_NO_such_extension
// template.in:70: error: 'dim' : `dim` is not declared
// template.in:70: error: 'assign' : expected `vec4`, found `float`
// 1 warning and 2 errors generated.
// exit 1
// messages.frag: error: -std=460core overrides the source's version 450
// messages.frag:5: error: '#extension' : extension not supported: GL_NO_such_extension
// 2 errors generated.
// exit 1
