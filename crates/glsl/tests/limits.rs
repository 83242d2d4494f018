//! Each limit from both sides, and the chains that have none, on the 2 MB stack of a test thread.

use std::sync::Arc;

use spirula_base::Source;
use spirula_glsl::language::{Client, Stage};
use spirula_glsl::tree::Tree;
use spirula_glsl::{MAX_ERRORS, MAX_NESTING, MAX_TYPE_DEPTH, Options, compile};

/// The rules of the messages for a shader.
fn findings(globals: &str, body: &str) -> Vec<&'static str> {
    let text =
        format!("#version 450\nint x; int a[2]; vec4 v;\n{globals}\nvoid main() {{ {body} }}");
    let source = Arc::new(Source::new("limits.comp", text));
    let options = Options::new(Stage::Compute, Client::Vulkan);
    let unit = compile(&mut Tree::default(), source, &options, &mut |_| Err(String::new()));
    unit.messages.iter().map(|message| message.rule.name()).collect()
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
    for (link, end) in [
        ("x + ", "x;"),
        ("x * 2 - ", "1.5;"),
        ("x > 0 && ", "true;"),
        ("x++, ", "x;"),
        ("x == 1 ? 2 : ", "3;"),
        ("if (x == 1) x = 2; else ", "x = 3;"),
        ("{ x++; } ", ""),
    ] {
        assert_eq!(findings("", &(link.repeat(20_000) + end)), [""; 0], "{link}");
    }
}

#[test]
fn types_nest_only_so_deep() {
    let array = |depth: u32| findings(&format!("int deep{};", "[1]".repeat(depth as usize)), "");
    assert_eq!(array(MAX_TYPE_DEPTH), [""; 0]);
    assert_eq!(array(MAX_TYPE_DEPTH + 1), ["glsl-limit"]);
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
