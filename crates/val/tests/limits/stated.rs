//! The limits that docs/limits.md states.

use spirula_spirv::binary::{Header, MAGIC};
use spirula_val::{Limits, Options, validate};

use crate::{Shader, assert_past_limit, assert_valid, lines, options};

#[track_caller]
fn assert_limit(limit: usize, options: &Options, make: impl Fn(usize) -> Shader) {
    assert_valid(&validate(&make(limit).words(), options));
    assert_past_limit(&validate(&make(limit + 1).words(), options), &limit.to_string());
}

/// `%t0` to `%t{depth - 1}`, each of which wraps the one before.
fn nested(depth: usize, wrap: impl Fn(String) -> String) -> String {
    let inner = |index: usize| index.checked_sub(1).map_or("%uint".into(), |it| format!("%t{it}"));
    lines(depth, |index| format!("%t{index} = {}", wrap(inner(index))))
}

fn array(element: String) -> String {
    format!("OpTypeArray {element} %one")
}

fn structure(member: String) -> String {
    format!("OpTypeStruct {member}")
}

#[test]
fn arrays_nest_in_a_buffer_and_in_a_captured_output() {
    // The block and the integer count too.
    assert_limit(1024, &options(), |depth| {
        let strides = lines(depth - 2, |index| format!("OpDecorate %t{index} ArrayStride 4"));
        Shader {
            features: "OpCapability TransformFeedback".into(),
            interface: "%out".into(),
            annotations: format!(
                "OpExecutionMode %main Xfb
                {strides}
                OpMemberDecorate %block 0 Offset 0
                OpDecorate %out Location 0
                OpDecorate %out Offset 0
                OpDecorate %out XfbBuffer 0
                OpDecorate %out XfbStride 4\n"
            ),
            declarations: format!(
                "{}%block = OpTypeStruct %t{}
                %to_out = OpTypePointer Output %block
                %out = OpVariable %to_out Output\n",
                nested(depth - 2, array),
                depth - 3
            ),
            ..Shader::default()
        }
        .with_buffer()
    });
}

#[test]
fn structs_nest_as_deep_as_arrays_if_their_own_limit_is_lifted() {
    let mut options = options();
    options.limits.struct_depth = u32::MAX;
    assert_limit(1024, &options, |depth| {
        let offsets = lines(depth - 2, |index| format!("OpMemberDecorate %t{index} 0 Offset 0"));
        Shader {
            annotations: offsets + "OpMemberDecorate %block 0 Offset 0\n",
            ..Shader::declaring(format!(
                "{}%block = OpTypeStruct %t{}\n",
                nested(depth - 2, structure),
                depth - 3
            ))
        }
        .with_buffer()
    });
}

#[test]
fn universal_limits_of_types() {
    let options = &options();
    assert_limit(255, options, |depth| Shader::declaring(nested(depth, structure)));
    assert_limit(16_383, options, |count| {
        Shader::declaring(format!("%wide = OpTypeStruct{}", " %uint".repeat(count)))
    });
    assert_limit(255, options, |count| {
        Shader::declaring(format!("%wide = OpTypeFunction %void{}", " %uint".repeat(count)))
    });
}

#[test]
fn universal_limits_of_code() {
    let options = &options();
    assert_limit(16_383, options, |count| {
        let cases = lines(count, |index| format!("{index} %end"));
        Shader::doing(format!(
            "OpSelectionMerge %end None\nOpSwitch %one %end {cases}%end = OpLabel"
        ))
    });
    assert_limit(1023, options, |depth| {
        let open = |it| {
            format!(
                "OpSelectionMerge %m{it} None\nOpBranchConditional %true %b{it} %m{it}\n%b{it} = OpLabel"
            )
        };
        let close = |it| format!("OpBranch %m{0}\n%m{0} = OpLabel", depth - 1 - it);
        Shader::doing(lines(depth, open) + &lines(depth, close))
    });
    assert_limit(255, options, |count| Shader {
        declarations: format!(
            "{}%outer = OpTypePointer Function %t{}\n%inner = OpTypePointer Function %uint",
            nested(count, array),
            count - 1
        ),
        ..Shader::doing(format!(
            "%v = OpVariable %outer Function\n%p = OpAccessChain %inner %v{}",
            " %zero".repeat(count)
        ))
    });
}

#[test]
fn indices_into_a_composite() {
    let [within, past] = [255, 256].map(|count| {
        let declarations = format!("{}%all = OpUndef %t{}", nested(count, array), count - 1);
        let body = format!("%part = OpCompositeExtract %uint %all{}", " 0".repeat(count));
        Shader { declarations, ..Shader::doing(body) }.check()
    });
    assert_valid(&within);
    assert!(past[0].message.contains("1 to 255 indices"));
}

#[test]
fn counts_of_variables() {
    let variables =
        |class: &str, count| lines(count, |it| format!("%v{it} = OpVariable %p {class}"));
    assert_limit(65_535, &options(), |count| {
        Shader::declaring(
            "%p = OpTypePointer Private %uint\n".to_owned() + &variables("Private", count),
        )
    });
    // Half a million take too long to assemble in a debug build.
    assert_eq!(Limits::default().local_variables, 524_287);
    let mut options = options();
    options.limits.local_variables = 50;
    assert_limit(50, &options, |count| Shader {
        declarations: "%p = OpTypePointer Function %uint".into(),
        ..Shader::doing(variables("Function", count))
    });
}

#[test]
fn the_id_bound() {
    let with_bound = |bound| {
        let mut words = Shader::default().words();
        words[3] = bound;
        validate(&words, &options())
    };
    assert_valid(&with_bound(4_194_303));
    assert_past_limit(&with_bound(4_194_304), "4194303");
    assert_past_limit(&with_bound(u32::MAX), "4194303");
}

#[test]
fn the_size_of_a_module() {
    // Pages of zeros cost nothing until they are touched.
    let mut words = vec![0; Header::MAX_MODULE_WORDS + 1];
    words[0] = MAGIC;
    assert!(Header::read(&words[..Header::MAX_MODULE_WORDS]).is_ok());
    assert!(validate(&words, &options())[0].message.contains("1 GiB"));
}

#[test]
fn modes_of_an_entry_point() {
    assert_limit(256, &options(), |count| Shader {
        features: "OpCapability DenormPreserve".into(),
        annotations: lines(count, |width| format!("OpExecutionMode %main DenormPreserve {width}")),
        ..Shader::default()
    });
}

#[test]
fn decorations_through_groups() {
    assert_limit(1 << 20, &options(), |count| Shader {
        annotations: format!(
            "{}%many = OpDecorationGroup
            OpDecorate %single RelaxedPrecision
            %single = OpDecorationGroup
            OpGroupDecorate %many {}
            OpGroupDecorate %single{}",
            "OpDecorate %many UserSemantic \"a\"\n".repeat(1024),
            lines(1024, |it| format!("%u{it}")),
            " %one".repeat(count % 1024),
        ),
        ..Shader::declaring(lines(1024, |it| format!("%u{it} = OpUndef %uint")))
    });
}

#[test]
fn errors_and_warnings() {
    let errors =
        |count| Shader::doing(lines(count, |it| format!("%v{it} = OpFNegate %uint %one"))).check();
    assert!(errors(100).iter().all(|it| it.message.contains("OpFNegate")));
    assert_eq!(errors(100).len(), 100);
    assert_eq!(errors(101)[100].message, "stopped after 100 errors");
    assert_eq!(errors(500).len(), 101);

    let warnings = |count| {
        Shader {
            features: "OpCapability SubgroupVoteKHR\nOpExtension \"SPV_KHR_subgroup_vote\"".into(),
            ..Shader::doing(lines(count, |it| format!("%v{it} = OpSubgroupAllKHR %bool %one")))
        }
        .check()
    };
    assert_valid(&warnings(101));
    assert_eq!([99, 100, 101].map(|count| warnings(count).len()), [99, 100, 100]);
}

#[test]
fn steps() {
    // Each copy compares 16,383 pairs of members, which counts 18 steps for each.
    let copies = |count| {
        let members = " %uint".repeat(16_383);
        Shader {
            declarations: format!(
                "%a = OpTypeStruct{members}\n%b = OpTypeStruct{members}\n%x = OpUndef %a"
            ),
            ..Shader::doing(lines(count, |it| format!("%v{it} = OpCopyLogical %b %x")))
        }
        .check()
    };
    assert_valid(&copies(450));
    assert_past_limit(&copies(470), "steps");
}

#[test]
fn overlaps_are_looked_for_in_the_first_4096_locations() {
    let [within, past] = [4095, 4096].map(|location| {
        Shader {
            interface: "%a %b".into(),
            annotations: format!("OpDecorate %a Location {location}\nOpDecorate %b Location {location}"),
            ..Shader::declaring("%p = OpTypePointer Input %uint\n%a = OpVariable %p Input\n%b = OpVariable %p Input".into())
        }
        .check()
    });
    assert!(within[0].is_error() && within[0].message.contains("location 4095"));
    assert_valid(&past);
}
