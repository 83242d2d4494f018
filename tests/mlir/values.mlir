// RUN: check --format short
func.func @names(%a: i32) {
  %0 = spirv.IAdd %a, %missing : i32
  %0 = spirv.FNegate %a : f32
  spirv.Branch ^nowhere
}
func.func @dominance(%c: i1) {
  spirv.BranchConditional %c, ^then, ^end
^then:
  %x = spirv.Constant 1 : i32
  spirv.Branch ^end
^end:
  %y = spirv.IAdd %x, %x : i32
  return
}
%outside = spirv.Constant 1 : i32
func.func @isolation() -> i32 {
  return %outside : i32
}
