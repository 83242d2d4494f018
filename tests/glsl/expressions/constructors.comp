#version 450
// RUN: check --format short
struct Pair { int first; vec2 second; };
void main() {
    vec4(1, 2, 3);
    vec2(1, 2, 3);
    vec2(vec4(1));
    mat2(mat3(1), 1);
    Pair(1);
    Pair(1.5, vec2(1));
    int[2](1, 2, 3);
    float(Pair(1, vec2(1)));
}

// EXPECT:
// constructors.comp:5:5: error[glsl-constructor]: `vec4` needs 4 components, found 3
// constructors.comp:6:5: error[glsl-constructor]: `vec2` has 2 components, so an argument is left over
// constructors.comp:8:5: error[glsl-constructor]: a matrix in the constructor of `mat2` must be alone
// constructors.comp:9:5: error[glsl-constructor]: `Pair` needs an argument for each member, so 2, found 1
// constructors.comp:10:10: error[glsl-constructor]: expected `int` for argument 1, found `float`
// constructors.comp:11:5: error[glsl-constructor]: the array needs an argument for each element, so 2, found 3
// constructors.comp:12:5: error[glsl-constructor]: `float` cannot be made from `Pair`
// exit 1
