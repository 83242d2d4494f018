// RUN: val --format short
// RUN: check %s | compile --format short -S vert - -o -
// RUN: compile %s --emit assembly -o - | compile --format short -S vert - -o -
// RUN: mlir fmt --format short
// RUN: as --format short -o %t/a.spv
// RUN: compile %s -o - | compile --format short -S vert - -o %t/a.spv
// RUN: compile %s -o - | as --format short -o %t/a.spv
// RUN: compile %s -o - | check -
// RUN: compile %s --emit assembly -o - | check -
// RUN: compile %s --emit c -o - | val
// RUN: dis %s -o %t/a | val --format short
#version 450
void main() {}

// EXPECT:
// wrong-kind.vert:1:1: error[not-a-module]: expected a SPIR-V module, but the input seems to be GLSL, which `spirula compile` compiles
// exit 1
// <stdin>:1:1: error[wrong-kind-of-input]: expected GLSL, but the input seems to be empty
// exit 1
// <stdin>:1:1: error[wrong-kind-of-input]: expected GLSL, but the input seems to be assembly text, which `spirula as` assembles
// exit 1
// wrong-kind.vert:1:1: error[wrong-kind-of-input]: expected MLIR text, but the input seems to be GLSL, which `spirula compile` compiles
// exit 1
// wrong-kind.vert:1:1: error[asm-syntax]: expected assembly text, but the input seems to be GLSL
// exit 1
// <stdin>:1:1: error[wrong-kind-of-input]: expected GLSL, but the input seems to be a SPIR-V module, which `spirula dis` shows
// exit 1
// <stdin>:1:1: error[asm-syntax]: expected assembly text, but the input seems to be a SPIR-V binary
// exit 1
// error[not-a-module]: expected a SPIR-V module, but the input seems to be GLSL, which `spirula compile` compiles
// --> wrong-kind.vert
// exit 1
// <stdin>:1:1: error[not-a-module]: the input is empty
// exit 1
