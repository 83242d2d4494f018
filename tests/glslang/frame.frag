#version 450
// RUN: glslang -C
void main() { missing = 1; }
#extension GL_no_such : warn

// EXPECT:
// frame.frag
// ERROR: 0:3: 'missing' : `missing` is not declared
// WARNING: 0:4: '#extension' : extension not supported: GL_no_such
// ERROR: 1 compilation errors.  No code generated.
//
//
// exit 2
