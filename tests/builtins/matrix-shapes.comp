#version 460
// RUN: check --format short
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix : require
fcoopmatNV<32, gl_ScopeSubgroup, 16, 8> tall;
fcoopmatNV<32, gl_ScopeSubgroup, 8, 8> square;
void main() {
    tall = coopMatMulAddNV(tall, square, tall);
    tall = coopMatMulAddNV(tall, tall, tall);
    square = coopMatMulAddNV(tall, square, square);
}

// EXPECT:
// matrix-shapes.comp:9:34: error[glsl-builtin-argument]: argument 2 of `coopMatMulAddNV` must have as many rows as the first has columns
// matrix-shapes.comp:10:44: error[glsl-builtin-argument]: argument 3 of `coopMatMulAddNV` must have the size of the product
// exit 1
