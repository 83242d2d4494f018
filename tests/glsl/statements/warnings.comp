#version 450
// RUN: check --format short
float sign_of(float x) { if (x > 0.0) return 1.0; else if (x < 0.0) return -1.0; }
float forever() { while (true) { return 1.0; } }
void fill(out float x) { x = 1.0; }
void main() {
    float sum;
    sum += 1.0;
    float filled, previous;
    fill(filled);
    for (int i = 0; i < 2; ++i) {
        if (i > 0) sum += previous;
        previous = filled;
    }
}
