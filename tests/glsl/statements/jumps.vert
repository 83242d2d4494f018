#version 450
// RUN: check --format short
void main() {
    break;
    switch (gl_VertexIndex) {
        gl_PointSize = 1.0;
    case 1:
    case 0 + 1:
        continue;
    default:
        if (true) { case 2: discard; }
    }
}

// EXPECT:
// jumps.vert:4:5: error[glsl-jump]: `break` stands outside a loop or a switch
// jumps.vert:9:9: error[glsl-jump]: `continue` stands outside a loop
// jumps.vert:11:21: error[glsl-switch]: `case` must stand directly in its switch, not in a nested statement
// jumps.vert:11:29: error[glsl-unavailable]: `discard` does not exist in vertex shaders
// jumps.vert:6:9: error[glsl-switch]: expected `case` or `default` before the first statement of a switch
// jumps.vert:8:5: error[glsl-switch]: the switch already has `case 1`
// exit 1
