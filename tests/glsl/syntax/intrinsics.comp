#version 450
// RUN: check --format short
#extension GL_EXT_spirv_intrinsics : require
spirv_decorate_string(5635, 7) shared int counter;
void main() { spirv_execution_mode(5027); }
