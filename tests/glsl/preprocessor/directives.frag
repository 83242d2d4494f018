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

// EXPECT:
// directives.frag:3:2: error[glsl-directive]: expected a directive, found `defin`
// directives.frag:4:31: error[glsl-directive]: expected `:` and a behavior, found the end of the line
// directives.frag:5:7: error[glsl-directive]: expected a macro's name, found the end of the line
// directives.frag:7:5: error[glsl-directive-expression]: division by zero
// directives.frag:9:2: error[glsl-unbalanced-conditional]: `#else` cannot follow `#else`
// directives.frag:11:5: error[glsl-directive-expression]: expected `)`, found the end of the line
// directives.frag:13:2: error[glsl-include]: cannot include `no-such-file.glsl`: there is no such file beside this file or in a search folder
// directives.frag:14:2: error[glsl-error-directive]: needs a width
// directives.frag:16:2: error[glsl-unbalanced-conditional]: a `#if` has no `#endif`
// exit 1
