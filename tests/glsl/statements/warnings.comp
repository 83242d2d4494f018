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

// EXPECT:
// warnings.comp:3:82: warning[glsl-missing-return]: `sign_of` can reach its end without returning a value
// warnings.comp:8:5: warning[glsl-uninitialized]: `sum` is read before anything is written to it
