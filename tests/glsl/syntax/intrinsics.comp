#version 450
// RUN: check --format short
#extension GL_EXT_spirv_intrinsics : require
spirv_decorate_string(5635, 7) shared int counter;
void main() { spirv_execution_mode(5027); }

// EXPECT:
// intrinsics.comp:4:29: error[glsl-intrinsic]: expected a string
// intrinsics.comp:5:15: error[glsl-intrinsic]: an execution mode must be declared outside functions
// exit 1
