#version 450
// RUN: check --format short --target-env vulkan1.3
#extension GL_NV_cooperative_matrix2 : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float data[]; };
float sum(const float a, const float b) { return a + b; }
float twice(const float a) { return a + a; }
void main() {
    coopmat<float, 3, 16, 8, gl_MatrixUseA> a;
    coopmat<float, 3, 16, 16, gl_MatrixUseB> b;
    coopmat<float, 3, 16, 16, gl_MatrixUseAccumulator> c;
    float own[1] = float[](0.0);
    coopMatLoad(a, data, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(b, own, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(c, data, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    c = coopMatMulAdd(a, b, c);
    c = coopMatMulAdd(b, b, c);
    coopMatReduceNV(c, c, gl_CooperativeMatrixReduceRowNV, sum);
    coopMatReduceNV(c, c, gl_CooperativeMatrixReduceRowNV, twice);
}

// EXPECT:
// cooperative-arguments.comp:14:20: error[glsl-builtin-argument]: argument 2 of `coopMatLoad` must lie in a buffer or in shared memory
// cooperative-arguments.comp:16:26: error[glsl-builtin-argument]: argument 2 of `coopMatMulAdd` must have as many rows as the first has columns
// cooperative-arguments.comp:17:23: error[glsl-builtin-argument]: argument 1 of `coopMatMulAdd` must have the use `gl_MatrixUseA`
// cooperative-arguments.comp:19:60: error[glsl-builtin-argument]: argument 4 of `coopMatReduceNV` must be a function `float (float, float)`
// exit 1
