#version 450
// RUN: check --format short
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(constant_id = 0) const int ROWS = 16;
void main() {
    coopmat<float, gl_ScopeSubgroup, 16, 16> unused;
    coopmat<float, gl_ScopeSubgroup, (ROWS / 2), 8, gl_MatrixUseA> first;
    first = coopmat<float, gl_ScopeSubgroup, (ROWS / 2), 8, gl_MatrixUseA>(0);
    first = coopmat<float, gl_ScopeSubgroup, (ROWS / 4), 8, gl_MatrixUseA>(0);
}

// EXPECT:
// type-parameters.comp:7:5: error[glsl-type-parameter]: expected `coopmat<numeric type, scope, rows, columns, use>`
// type-parameters.comp:10:13: error[glsl-type-mismatch]: expected `coopmat<float, 3, specialized, 8, 0>`, found another type that is spelled the same
// exit 1
