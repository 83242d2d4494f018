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
