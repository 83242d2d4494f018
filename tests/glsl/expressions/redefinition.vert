#version 450
// RUN: check --format short
float scale;
int scale;
void shift(int by) { int by; }
void main() {}
void main() {}
