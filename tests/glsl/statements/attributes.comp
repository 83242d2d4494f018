#version 450
// RUN: check --format short
#extension GL_EXT_control_flow_attributes : require
void main() {
    [[flatten]] for (int i = 0; i < 4; ++i) {}
    [[dependency_length(0)]] for (int i = 0; i < 4; ++i) {}
    [[unroll]] for (int i = 0; i < 4; ++i) [[branch]] if (i > 1) break;
}

// EXPECT:
// attributes.comp:5:7: warning[glsl-attribute]: `flatten` is no attribute of a loop, and is ignored
// attributes.comp:6:7: error[glsl-attribute]: `dependency_length` must be at least 1, found 0
// exit 1
