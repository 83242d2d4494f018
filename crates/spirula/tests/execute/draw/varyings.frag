#version 450
layout(location = 0) in Varyings { vec2 across; flat int first; flat vec2 column; } inputs;
layout(location = 0) out vec4 colour;

void main() {
    colour = round(vec4(inputs.across, inputs.first + inputs.column.y, dFdx(inputs.across.x)));
    if (gl_FragCoord.x > 1.0 && gl_FragCoord.y > 1.0) discard;
}
// = -1 -1 12 2    1 -1 12 2
// = -1  1 12 2    0  0  0 0
