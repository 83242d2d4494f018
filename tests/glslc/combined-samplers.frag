// RUN: glslc -fauto-combined-image-sampler -fauto-bind-uniforms -fubo-binding-base frag 4 -fhlsl-offsets -mfmt=c %s -o - | reflect -
#version 450
uniform texture2D picture;
uniform sampler nearest;
uniform Packed { float scale; vec2 shift; };
layout(location = 0) out vec4 colour;
void main() { colour = texture(sampler2D(picture, nearest), shift * scale); }

// EXPECT:
// <stdin>: SPIR-V 1.0
// Capabilities: Shader
//
// Entry point main: Fragment
//        location  type  name
//   out  0         vec4  colour
//
// Bindings
//   set  binding  descriptor              access  type       name     used by
//   0    0        combined_image_sampler  read    sampler2D  picture  main
//   0    4        uniform_buffer          read    Packed              main
//
// Structure Packed: 12 bytes
//   offset  size  type   name
//   0       4     float  scale
//   4       8     vec2   shift
