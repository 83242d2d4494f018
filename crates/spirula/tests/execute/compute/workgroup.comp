#version 460
#include "put.glsl"

layout(local_size_x_id = 3, local_size_y = 2) in;
shared uint squares[gl_WorkGroupSize.x * gl_WorkGroupSize.y];
shared uvec2 halves;

void main() {
    uint self = gl_LocalInvocationIndex;
    squares[self] = self * self;
    if (self < 2u) halves[self] = self + 8u;
    barrier();
    if (self == 0u) {
        put(squares.length()); put(squares[7]); // = 8 49
        put(ivec3(gl_WorkGroupSize)); put(ivec2(halves)); // = 4 2 1 8 9
    }
}
