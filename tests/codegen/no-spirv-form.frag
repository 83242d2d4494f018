// RUN: compile --format short -o %t/a.spv
#version 450
layout(binding = 0) uniform sampler2DRect rectangle;
void main() {}

// EXPECT:
// no-spirv-form.frag:3:43: error[glsl-no-spirv-form]: Vulkan has no rectangle images, so no `sampler2DRect`
// exit 1
