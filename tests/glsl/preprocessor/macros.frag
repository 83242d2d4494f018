#version 450
// RUN: check --format short
#define SCALE 2
#define SCALE 3
#define GL_MINE 1
#define MIX(a, a) a
#define ADD(a, b) a + b
#define JOIN(a, b) a ## b
int one = ADD(1, 2, 3);
int two = 1 JOIN(+, -) 1;
int three = 089;
// This comment goes on \
and on.
void main() {}

// EXPECT:
// macros.frag:4:9: error[glsl-macro-definition]: the macro `SCALE` is already defined differently
// macros.frag:5:9: error[glsl-reserved-macro]: names that start with `GL_` are reserved
// macros.frag:6:16: error[glsl-macro-definition]: two parameters are named `a`
// macros.frag:9:11: error[glsl-macro-call]: the macro `ADD` takes 2 arguments, found 3
// macros.frag:10:18: error[glsl-token-paste]: `+` and `-` cannot be pasted into one token
// macros.frag:11:13: error[glsl-malformed-token]: a number that starts with 0 is octal, and cannot have the digit 8 or 9
// macros.frag:12:25: warning[glsl-line-continuation]: this backslash makes the next line part of the comment
// exit 1
