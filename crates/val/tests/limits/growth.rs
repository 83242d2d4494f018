//! Valid modules on which a careless check would take quadratic or exponential time, or recurse.

use crate::{Shader, assert_past_limit, assert_valid, lines};

/// `%{name}0` to `%{name}{levels}`, each of which holds the one before twice.
fn doubling(name: &str, levels: usize) -> String {
    let level = |it| format!("%{name}{} = OpTypeStruct %{name}{it} %{name}{it}", it + 1);
    format!("%{name}0 = OpTypeStruct %uint\n{}", lines(levels, level))
}

/// `%f0` to `%f{count}`, each of which calls the next.
fn call_chain(count: usize) -> String {
    lines(count + 1, |it| {
        let call = format!("%c{it} = OpFunctionCall %void %f{}", it + 1);
        let call = if it < count { &call } else { "" };
        format!(
            "%f{it} = OpFunction %void None %action\n%l{it} = OpLabel\n{call}\nOpReturn\nOpFunctionEnd"
        )
    })
}

#[test]
fn a_struct_that_doubles_is_laid_out() {
    let offsets = |it| {
        let next = it + 1;
        format!(
            "OpMemberDecorate %s{next} 0 Offset 0\nOpMemberDecorate %s{next} 1 Offset {}",
            4u32 << it
        )
    };
    let shader = Shader {
        annotations: lines(29, offsets)
            + "OpMemberDecorate %s0 0 Offset 0\nOpMemberDecorate %block 0 Offset 0\n",
        ..Shader::declaring(doubling("s", 29) + "%block = OpTypeStruct %s29\n")
    };
    assert_valid(&shader.with_buffer().check());
}

#[test]
fn a_struct_that_doubles_is_copied_and_passed_on() {
    let shader = Shader {
        interface: "%out".into(),
        annotations: "OpDecorate %out Location 0".into(),
        declarations: doubling("a", 100)
            + &doubling("b", 100)
            + "%x = OpUndef %a100\n%p = OpTypePointer Output %b100\n%out = OpVariable %p Output",
        ..Shader::doing("%y = OpCopyLogical %b100 %x\nOpStore %out %y".into())
    };
    assert_valid(&shader.check());
}

#[test]
fn huge_arrays_take_locations_and_bytes() {
    let shader = Shader {
        interface: "%out".into(),
        annotations: "OpDecorate %out Location 0
            OpDecorate %row ArrayStride 4
            OpMemberDecorate %block 0 Offset 0\n"
            .into(),
        ..Shader::declaring(
            "%most = OpConstant %uint 4294967295
            %row = OpTypeArray %uint %most
            %block = OpTypeStruct %row
            %plane = OpTypeArray %row %most
            %space = OpTypeArray %plane %most
            %p = OpTypePointer Output %space
            %out = OpVariable %p Output\n"
                .into(),
        )
    };
    assert_valid(&shader.with_buffer().check());
}

#[test]
fn many_entry_points_share_a_long_chain_of_calls() {
    let shader = Shader {
        annotations: lines(10_000, |it| format!("OpEntryPoint Vertex %main \"m{it}\"")),
        functions: call_chain(20_000),
        ..Shader::doing("%call = OpFunctionCall %void %f0".into())
    };
    assert_valid(&shader.check());
}

#[test]
fn many_entry_points_share_a_wide_output() {
    let shader = Shader {
        annotations: lines(20_000, |it| format!("OpEntryPoint Vertex %main \"m{it}\" %out"))
            + "OpDecorate %out Location 0\n"
            + &lines(16_383, |it| format!("OpMemberDecorate %wide {it} Flat")),
        ..Shader::declaring(format!(
            "%wide = OpTypeStruct{}\n%p = OpTypePointer Output %wide\n%out = OpVariable %p Output",
            " %uint".repeat(16_383)
        ))
    };
    assert_past_limit(&shader.check(), "steps");
}

#[test]
fn a_long_chain_of_blocks_and_pointers() {
    let step = |it| {
        format!("OpBranch %b{it}\n%b{it} = OpLabel\n%p{} = OpCopyObject %to_block %p{it}", it + 1)
    };
    let shader = Shader {
        interface: "%buffer".into(),
        annotations: "OpMemberDecorate %block 0 Offset 0\n".into(),
        declarations: "%block = OpTypeStruct %uint\n".into(),
        ..Shader::doing("%p0 = OpCopyObject %to_block %buffer\n".to_owned() + &lines(30_000, step))
    };
    assert_valid(&shader.with_buffer().check());
}

#[test]
fn a_string_that_is_embedded_again_and_again() {
    let shader = Shader {
        features: "%debug = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"".into(),
        annotations: format!(
            "%file = OpString \"a\"\n%text = OpString \"{}\"",
            "x".repeat(250_000)
        ),
        ..Shader::declaring(lines(20_000, |it| {
            format!("%s{it} = OpExtInst %void %debug DebugSource %file %text")
        }))
    };
    assert_past_limit(&shader.check(), "steps");
}
