//! Each limit from both sides, and the chains that have none, on the 2 MB stack of a test thread.

use std::sync::Arc;

use spirula_base::Source;
use spirula_glsl::language::{Client, Stage};
use spirula_glsl::tree::Tree;
use spirula_glsl::{
    MAX_ALIKE_OVERLOADS, MAX_ERRORS, MAX_NESTING, MAX_TYPE_DEPTH, MAX_WARNINGS, Options, Unit,
    compile, link, reflect,
};

/// A fragment shader, which is linked unless it has errors.
fn shader(tree: &mut Tree, client: Client, globals: &str, body: &str) -> Unit {
    let text =
        format!("#version 450\nint x; int a[2]; vec4 v;\n{globals}\nvoid main() {{ {body} }}");
    let source = Arc::new(Source::new("limits.frag", text));
    let options = Options::new(Stage::Fragment, client);
    let unit = compile(tree, source, &options, &mut |_| Err(String::new()));
    if unit.has_errors() { unit } else { link::link_unit(tree, unit, link::Options::default()) }
}

fn rules(unit: &Unit) -> Vec<&'static str> {
    unit.messages.iter().map(|message| message.rule.name()).collect()
}

/// The rules of the messages for a shader.
fn findings(globals: &str, body: &str) -> Vec<&'static str> {
    rules(&shader(&mut Tree::default(), Client::Vulkan, globals, body))
}

#[test]
fn nesting_is_limited_in_every_form() {
    let forms = [
        ("x = ", "(", "x", ")", ";"),
        ("x = ", "- ", "x", "", ";"),
        ("", "x = ", "x", "", ";"),
        ("x = ", "abs(", "x", ")", ";"),
        ("x = ", "int(", "x", ")", ";"),
        ("x = ", "true ? ", "x", " : 0", ";"),
        ("v", "", "", ".wzyx", ";"),
        ("", "{", "", "}", ""),
        ("", "if (x > 0) ", "", "", ";"),
        ("", "for (;;) ", "", "", ";"),
        ("", "switch (x) { default: ", "break;", "}", ""),
    ];
    for (before, open, inner, close, after) in forms {
        let nest = |depth: u32| {
            let (open, close) = (open.repeat(depth as usize), close.repeat(depth as usize));
            findings("", &format!("{before}{open}{inner}{close}{after}"))
        };
        assert_eq!(nest(MAX_NESTING - 3), [""; 0], "{open}{close}");
        assert_eq!(nest(MAX_NESTING + 1), ["glsl-limit"], "{open}{close}");
        assert_eq!(nest(100_000), ["glsl-limit"], "{open}{close}");
    }
}

#[test]
fn chains_have_no_limit() {
    const ATTRIBUTES: &str = "#extension GL_EXT_control_flow_attributes : require";
    for (link, end) in [
        ("x + ", "x;"),
        ("x * 2 - ", "1.5;"),
        ("x > 0 && ", "true;"),
        ("x++, ", "x;"),
        ("x == 1 ? 2 : ", "3;"),
        ("if (x == 1) x = 2; else ", "x = 3;"),
        ("[[flatten, flatten]] if (x == 1) x = 2; else ", "[[unroll]] for (;;);"),
        ("{ x++; } ", ""),
    ] {
        assert_eq!(findings(ATTRIBUTES, &(link.repeat(20_000) + end)), [""; 0], "{link}");
    }
    let calls = (0..20_000).map(|n| format!("void f{}() {{ f{n}(); }}\n", n + 1));
    let functions = "void f0() {}\n".to_owned() + &calls.collect::<String>();
    assert_eq!(findings(&functions, "f20000();"), [""; 0]);
}

#[test]
fn types_nest_only_so_deep() {
    let array = |depth: u32| findings(&format!("int deep{};", "[1]".repeat(depth as usize)), "");
    assert_eq!(array(MAX_TYPE_DEPTH), [""; 0]);
    assert_eq!(array(MAX_TYPE_DEPTH + 1), ["glsl-limit"]);
    let structure = |depth: u32| {
        let levels = (1..depth).map(|n| format!("struct S{} {{ S{n} inner; }};\n", n + 1));
        findings(&("struct S1 { int a; };".to_owned() + &levels.collect::<String>()), "")
    };
    assert_eq!(structure(MAX_TYPE_DEPTH), [""; 0]);
    assert_eq!(structure(MAX_TYPE_DEPTH + 1), ["glsl-limit"]);
}

#[test]
fn constants_cannot_double_without_end() {
    let doubling = |levels: u32| {
        let level = |n: u32| {
            format!("struct S{} {{ S{n} a, b; }}; const S{0} c{0} = S{0}(c{n}, c{n});\n", n + 1)
        };
        let first = "struct S0 { int a; }; const S0 c0 = S0(1);\n".to_owned();
        findings(&(0..levels).map(level).fold(first, |text, line| text + &line), "")
    };
    assert_eq!(doubling(16), [""; 0]);
    assert_eq!(doubling(30).first(), Some(&"glsl-limit"));
}

#[test]
fn too_many_errors_end_the_reading() {
    let errors = |count: u32| findings("", &"x = v;".repeat(count as usize));
    assert!(!errors(MAX_ERRORS - 1).contains(&"glsl-limit"));
    let cut = errors(MAX_ERRORS * 2);
    assert_eq!((cut.len(), cut.last()), (MAX_ERRORS as usize + 1, Some(&"glsl-limit")));
}

#[test]
fn later_warnings_are_dropped() {
    let warnings = |count: usize| findings("", &"{ int a__b; }".repeat(count)).len();
    assert_eq!(warnings(MAX_WARNINGS), MAX_WARNINGS);
    assert_eq!(warnings(MAX_WARNINGS + 1), MAX_WARNINGS);
}

#[test]
fn sizes_and_locations_have_a_range() {
    assert_eq!(findings("int huge[2147483647][2147483647];", "huge[x][x] = 1;"), [""; 0]);
    assert_eq!(findings("int huge[2147483648u];", ""), ["glsl-size"]);
    let input = |location: u32| findings(&format!("layout(location = {location}) in float f;"), "");
    assert_eq!(input(4094), [""; 0]);
    assert_eq!(input(4095).first(), Some(&"glsl-layout-value"));
}

#[test]
fn overloads_of_one_shape_are_limited() {
    let overloads = |count: usize| {
        let prototype = |n: usize| {
            let ty = |digit: usize| ["int", "uint", "float", "bool"][n >> (2 * digit) & 3];
            format!("void f({});\n", (0..7).map(ty).collect::<Vec<_>>().join(","))
        };
        findings(&(0..count).map(prototype).collect::<String>(), "")
    };
    assert_eq!(overloads(MAX_ALIKE_OVERLOADS), [""; 0]);
    assert_eq!(overloads(MAX_ALIKE_OVERLOADS + 1), ["glsl-limit"]);
}

#[test]
fn relaxed_rules_split_only_so_many_handles() {
    let samplers = |count: u32| {
        let globals = format!("struct S {{ float f; sampler2D s[{count}]; }}; uniform S u;");
        rules(&shader(&mut Tree::default(), Client::VulkanRelaxed, &globals, ""))
    };
    assert_eq!(samplers(1024), [""; 0]);
    assert_eq!(samplers(1025), ["glsl-limit"]);
}

#[test]
fn reflection_lists_only_so_many_entries() {
    let is_listed = |count: usize| {
        let globals = format!("struct S {{ float f; }}; uniform S u[{count}];");
        let mut tree = Tree::default();
        let unit = shader(&mut tree, Client::OpenGl, &globals, "v.x = u[x].f;");
        reflect::reflect(&tree, &[unit], reflect::Options::default()).is_some()
    };
    assert!(is_listed(reflect::MAX_ENTRIES / 16));
    assert!(!is_listed(reflect::MAX_ENTRIES + 1));
}
