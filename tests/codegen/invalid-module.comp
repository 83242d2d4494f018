// RUN: compile --format short -o %t/a.spv
#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 128) float add_integers(float a, float b);
shared float sum;
void main() {
    sum = add_integers(sum, 1.0);
}

// EXPECT:
// invalid-module.comp:7:24: error[glsl-invalid-module]: the module would not be valid for vulkan1.2: expected the result type of `OpIAdd` to be an integer scalar, vector or cooperative matrix, found `%float`
// exit 1
