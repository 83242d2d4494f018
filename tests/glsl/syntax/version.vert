#version 300
// RUN: check --format short
void main() {}
