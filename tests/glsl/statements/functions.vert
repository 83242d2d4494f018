#version 450
// RUN: check --format short
int twice(int x);
float twice(int x) { return 2.0; }
int nothing() {}
void something() { return 1; }
int main() { return; }
