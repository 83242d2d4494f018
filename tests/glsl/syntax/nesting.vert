#version 450
// RUN: check --format short
#define OPEN ((((((((((((((((
#define DEEP OPEN OPEN OPEN OPEN
void main() { int depth = DEEP DEEP DEEP DEEP 1; }
