//! Preprocesses small texts, and checks the printed result or the findings.

use std::sync::Arc;

use spirula_base::Source;
use spirula_glsl_pp::limits::{MAX_INCLUDE_DEPTH, MAX_NESTING, MAX_TOKEN_LENGTH};
use spirula_glsl_pp::{
    EventKind, Host, IncludeRequest, Names, Options, SourceMap, Stream, preprocess,
};

struct Headers;

impl Host for Headers {
    fn predefined(&self, name: &str) -> Option<i32> {
        (name == "VULKAN").then_some(100)
    }

    fn include(&mut self, request: IncludeRequest<'_>) -> Result<Arc<Source<'static>>, String> {
        let text = match request.name {
            "once" => "#pragma once\nonce\n".to_owned(),
            "guarded" => "// A guard.\n#ifndef G\n#define G\nguarded\n#endif\n".to_owned(),
            "half" => "#ifndef H\n#define H\nin\n#endif\nout\n".to_owned(),
            "0" => "bottom".to_owned(),
            depth => format!("#include \"{}\"", depth.parse::<usize>().map_err(|_| "no file")? - 1),
        };
        Ok(Arc::new(Source::new(request.name.to_owned(), text)))
    }
}

/// The tokens, with a space between them, and then each finding as `[LINE RULE]`.
fn run(text: &str) -> String {
    let options = Options { version: 450, includes_by_default: true, ..Options::default() };
    let (mut names, mut map) = (Names::default(), SourceMap::default());
    let source = Arc::new(Source::new("main", text.to_owned()));

    let unit =
        preprocess(Stream::new(source, options, Box::new(Headers), &mut map), &mut names, &mut map);
    let tokens = unit.tokens.iter().map(|token| token.spelling(&names, &unit.literals).to_owned());
    let findings = unit.events.iter().filter_map(|event| match &event.kind {
        EventKind::Problem(it) => Some(format!("[{} {}]", event.position.line, it.rule.name())),
        _ => None,
    });
    tokens.chain(findings).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn is_over_a_limit(text: &str) -> bool {
    run(text).ends_with("glsl-preprocessor-limit]")
}

#[test]
fn macros_are_rescanned_but_never_recurse() {
    assert_eq!(run("#define A B\n#define B A + 1\nA B"), "A + 1 B + 1");
    assert_eq!(run("#define F(x) x * G\n#define G(x) F(x)\nF(2)(9)"), "2 * 9 * G");
    assert_eq!(run("#define F(x) [x]\nF(F(1)) F\n(\n(a, b)) F;"), "[ [ 1 ] ] [ ( a , b ) ] F ;");
    assert_eq!(run("#define F(x) x\nF\n#define Y 1\nY"), "F 1");
}

#[test]
fn pasting_takes_arguments_as_written() {
    let cat = "#define CAT(a, b) a##b\n#define X 1\n";
    assert_eq!(run(&format!("{cat}CAT(X, X) CAT(<, <=) CAT(, X) CAT(1, 2)")), "XX <<= 1 12");
    assert_eq!(run(&format!("{cat}CAT(+, -)")), "+ [3 glsl-token-paste]");
}

#[test]
fn only_one_branch_is_read() {
    let text = "#if VULKAN < 100\n' /*\n#else */\n#if 1\n#else\n#endif\n#elif 2 + 3 * 4 == 14\nyes
        #elif 1 / 0\nno\n#else\nno\n#endif";
    assert_eq!(run(text), "yes");
}

#[test]
fn all_line_endings_count_alike() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = "a\\\nb /*\n*/ +\\\n= // c\n#if 0\n\n#endif\n__LINE__\0".replace('\n', ending);
        assert_eq!(run(&text), "ab += 8");
    }
}

#[test]
fn a_file_is_skipped_only_if_all_of_it_is_guarded() {
    let twice = |name: &str| run(&format!("#include <{name}>\n#include \"{name}\"\n"));
    assert_eq!(twice("once"), "once");
    assert_eq!(twice("guarded"), "guarded");
    assert_eq!(twice("half"), "in out out");
    assert_eq!(run("#include <guarded>\n#undef G\n#include <guarded>"), "guarded guarded");
}

#[test]
fn nesting_has_a_limit() {
    let calls = |n: usize| format!("#define F(x) x\n{}F{}", "F(".repeat(n), ")".repeat(n));
    let parentheses = |n: usize| format!("#if {}1{}\n#endif", "(".repeat(n), ")".repeat(n));
    let limit = MAX_NESTING as usize;
    assert!(!is_over_a_limit(&calls(limit)) && is_over_a_limit(&calls(limit + 1)));
    assert!(!is_over_a_limit(&parentheses(limit)) && is_over_a_limit(&parentheses(limit + 1)));
    assert_eq!(run(&format!("#include <{}>", MAX_INCLUDE_DEPTH - 1)), "bottom");
    assert!(is_over_a_limit(&format!("#include <{MAX_INCLUDE_DEPTH}>")));
}

#[test]
fn doubling_macros_hit_a_limit() {
    let doubling = |n: usize| {
        let lines = (1..=n).map(|i| format!("#define M{i}(x) M{}(x x)\n", i - 1));
        format!("#define M0(x)\n{}M{n}(1)", lines.collect::<String>())
    };
    assert_eq!(run(&doubling(12)), "");
    assert!(is_over_a_limit(&doubling(30)));
}

#[test]
fn names_have_a_length_limit() {
    let name = "n".repeat(MAX_TOKEN_LENGTH);
    assert_eq!(run(&name), name);
    assert_eq!(run(&format!("{name}n")), format!("{name} [1 glsl-malformed-token]"));
}
