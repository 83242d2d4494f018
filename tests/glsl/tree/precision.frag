#version 300 es
// RUN: glslang -i
precision mediump float;
uniform lowp vec2 low;
uniform highp int high;
out vec4 color;
void main() {
    color = vec4(low * 2.0, float(high), low.x > 0.5 ? 1.0 : low.y);
}

// EXPECT:
// precision.frag
// Shader version: 300
// 0:? Sequence
// 0:7  Function Definition: main( ( global void)
// 0:7    Function Parameters:
// 0:8    Sequence
// 0:8      move second child to first child ( temp highp 4-component vector of float)
// 0:8        'color' ( out mediump 4-component vector of float)
// 0:8        Construct vec4 ( temp highp 4-component vector of float)
// 0:8          vector-scale ( temp lowp 2-component vector of float)
// 0:8            'low' ( uniform lowp 2-component vector of float)
// 0:8            Constant:
// 0:8              2.000000
// 0:8          Convert int to float ( temp highp float)
// 0:8            'high' ( uniform highp int)
// 0:8          Test condition and select ( temp lowp float)
// 0:8            Condition
// 0:8            Compare Greater Than ( temp bool)
// 0:8              direct index ( temp lowp float)
// 0:8                'low' ( uniform lowp 2-component vector of float)
// 0:8                Constant:
// 0:8                  0 (const int)
// 0:8              Constant:
// 0:8                0.500000
// 0:8            true case
// 0:8            Constant:
// 0:8              1.000000
// 0:8            false case
// 0:8            direct index ( temp lowp float)
// 0:8              'low' ( uniform lowp 2-component vector of float)
// 0:8              Constant:
// 0:8                1 (const int)
// 0:?   Linker Objects
// 0:?     'low' ( uniform lowp 2-component vector of float)
// 0:?     'high' ( uniform highp int)
// 0:?     'color' ( out mediump 4-component vector of float)
//
