// RUN: compile --format short -o %t/a.spv
#version 450
void main() {}

// EXPECT:
// no-stage.glsl:1:1: error[glsl-unknown-stage]: cannot tell the stage of `no-stage.glsl`: it has no suffix such as `.frag`, and no `#pragma shader_stage`
// exit 1
