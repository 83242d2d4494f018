#version 450
// RUN: glslang -i
void split(out int whole) { whole = 1; }
void main() {
    float x;
    split(x);
    for (int i = 0; i < 2; ++i)
        switch (i) { case 0: continue; default: x *= 2; }
    precise float y = x * x + 1;
}
