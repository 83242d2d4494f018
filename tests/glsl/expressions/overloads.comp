#version 450
// RUN: check
void pick(float a, double b) {}
void pick(double a, float b) {}
void main() {
    pick(1.0, 1.0);
    pick(true);
    pick(1.0, 1.0lf);
    float mix = 0.5;
    mix(0.0, 1.0, mix);
}
