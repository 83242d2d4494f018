//! Preprocesses small texts, and checks the printed result or the findings.

use std::sync::Arc;

use spirula_base::Source;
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
            "once" | "folder/../once" | "twin" => "#pragma once\nonce\n",
            "guarded" => "// A guard.\n#ifndef G\n#define G\nguarded\n#endif\n",
            "if" => "#if ! defined( I )\n#define I\nif\n#endif\n",
            "or" => "#if !defined(O) || (1)\n#define O\nor\n#endif\n",
            "else" => "#if !defined E\n#define E\nfirst\n#else\nagain\n#endif\n",
            "half" => "#ifndef H\n#define H\nin\n#endif\nout\n",
            _ => return Err("no file".to_owned()),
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
fn an_inactive_directive_may_repeat_its_hash() {
    for start in ["##", "# # ", "###", "#/**/#"] {
        assert_eq!(run(&format!("#if 0\nno\n{start}else\nyes\n#endif")), "yes");
    }
    assert_eq!(run("#if 0\n## if 1\n#endif\nno\n# 1 #else\nno\n####\n##endif\nyes"), "yes");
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
    assert_eq!(twice("if"), "if");
    assert_eq!(twice("or"), "or or");
    assert_eq!(twice("else"), "first again");
    assert_eq!(twice("half"), "in out out");
    assert_eq!(run("#include <guarded>\n#undef G\n#include <guarded>"), "guarded guarded");
}

#[test]
fn pragma_once_knows_a_file_by_its_text_and_its_own_name() {
    assert_eq!(run("#include <once>\n#include <folder/../once>"), "once");
    assert_eq!(run("#include <once>\n#include <twin>"), "once once");
}

#[test]
fn a_nul_in_the_text_is_a_stray_character() {
    assert_eq!(run("a\0b // \0\n#if 0\n\0\n#endif\nc"), "a \0 b c");
}
