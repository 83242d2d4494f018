#version 450
// RUN: check --format short
layout(binding = 0) writeonly buffer Results { float results[]; };
layout(binding = 1) uniform Settings { vec2 size; } settings;
void main() {
    vec2 at = settings.sise;
    at.z;
    at.xg;
    at.xx = at;
    at.x[0];
    settings.size = at;
    at.x = results[0];
    (at + at).x = 1.0;
    int count = results.length();
}
void accumulate() { results[0] += 1.0; }
