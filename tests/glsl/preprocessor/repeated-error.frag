#version 450
// RUN: check --format short
// An error in a file that is read 200 times is shown once.
#extension GL_GOOGLE_include_directive : require
#include "repeated-error.frag"

// EXPECT:
// repeated-error.frag:1:2: error[glsl-directive]: `#version` must come once, with a number, and before anything else
// repeated-error.frag:5:2: error[glsl-preprocessor-limit]: more than 200 files include each other
// exit 1
