#version 450
layout(location = 0) in vec4 position;
layout(std140, binding = 1) uniform Numbers { layout(row_major) mat2 matrix; };
layout(location = 0) out Varyings { vec2 across; flat int first; flat vec2 column; } outputs;
invariant gl_Position;

void main() {
    gl_Position = position;
    outputs.across = 2.0 * position.xy;
    outputs.first = gl_VertexIndex + 7;
    outputs.column = matrix[1];
}
