#version 450
// RUN: check
#define INNER(x) (x + missing)
#define OUTER(x) INNER(x) * 2.0
void main() { float value = OUTER(1.0); }
