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
