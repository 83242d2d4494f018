#version 450
// RUN: check --format short
layout(points) in;
void helper() {}
