#version 450
// RUN: check --format short
void main() {
    vec3 a = vec3(1);
    vec4 b = vec4(1);
    mat3x2 m = mat3x2(1);
    a + b;
    a * m;
    m * a;
    a % 2;
    a < a;
    !1;
    true ? a : b;
    a *= m;
    int whole = 1.5;
    if (1) {}
}

// EXPECT:
// operators.comp:7:5: error[glsl-operand-type]: `+` does not apply to `vec3` and `vec4`
// operators.comp:8:5: error[glsl-operand-type]: `*` does not apply to `vec3` and `mat3x2`
// operators.comp:10:5: error[glsl-operand-type]: `%` does not apply to `vec3` and `int`
// operators.comp:11:5: error[glsl-operand-type]: `<` does not apply to `vec3` and `vec3`
// operators.comp:12:5: error[glsl-operand-type]: `!` does not apply to `int`
// operators.comp:13:5: error[glsl-operand-type]: `?:` cannot choose between `vec3` and `vec4`
// operators.comp:14:5: error[glsl-operand-type]: `*=` does not apply to `vec3` and `mat3x2`
// operators.comp:15:17: error[glsl-type-mismatch]: expected `int`, found `float`
// operators.comp:16:9: error[glsl-type-mismatch]: expected a condition of type `bool`, found `int`
// exit 1
