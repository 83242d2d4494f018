// RUN: glslc -M -MT $(DIR)/a.spv
// RUN: glslc -fresource-set-binding comp t0 1 2 -MD -MF - -o %t/$a:#.spv
// RUN: glslc -E -MD -MF - -o %t/text
#version 450
void main() {}

// EXPECT:
// $(DIR)/a.spv: depfile.comp
// %t/$$a\:\#.spv: depfile.comp
// depfile.comp.spv: depfile.comp
