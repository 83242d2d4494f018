#version 450
// RUN: check --format short
layout(binding = 0) uniform Input { float given; };
shared float partial = 0.0;
const float copy = given;
void main() {
    vec3 three = {1, 2};
    float rows[][] = {{1, 2}, {3, 4}};
    rows[1][2];
    float none[0];
    int count = 2;
    float some[count];
}

// EXPECT:
// initializers.comp:4:14: error[glsl-initializer]: a `shared` variable takes only the initializer `{}`
// initializers.comp:5:20: error[glsl-not-constant]: the initializer of a global constant must be a constant expression
// initializers.comp:7:18: error[glsl-initializer]: `vec3` needs 3 initializers, found 2
// initializers.comp:9:5: error[glsl-index]: index 2 is out of range for `float[2]`
// initializers.comp:10:16: error[glsl-size]: the size of an array must be from 1 to 2147483647, found 0
// initializers.comp:12:16: error[glsl-not-constant]: the size of an array must be a constant integer
// exit 1
