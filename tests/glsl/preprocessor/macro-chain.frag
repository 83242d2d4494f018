#version 450
// RUN: check
#define INNER(x) (x + missing)
#define OUTER(x) INNER(x) * 2.0
void main() { float value = OUTER(1.0); }

// EXPECT:
// error[glsl-undeclared]: `missing` is not declared
//  --> macro-chain.frag:5:29
//   |
// 5 | void main() { float value = OUTER(1.0); }
//   |                             ^^^^^
//   |
// note: in the macro `INNER`
//  --> macro-chain.frag:3:23
//   |
// 3 | #define INNER(x) (x + missing)
//   |                       -------
// note: in the macro `OUTER`
//  --> macro-chain.frag:4:18
//   |
// 4 | #define OUTER(x) INNER(x) * 2.0
//   |                  -----
// exit 1
