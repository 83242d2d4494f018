// RUN: compile --format short -o %t/a.spv
#version 450
shared float first[1000][1000], second[1000][1000];
void main() { if (first == second) barrier(); }

// EXPECT:
// module-limit.comp:4:25: error[glsl-module-limit]: there are more than 262144 members and elements that one function compares or converts one by one
// exit 1
