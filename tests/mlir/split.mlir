// The input of split.txt, whose expected output would split this file further.
%0 = spirv.Constant 1 : i32
// -----
%0 = spirv.Constant 1 : f32
// -----
module {
}
}
// -----
%0 = spirv.Undef : f32
