//! Each limit from both sides, on the 2 MB stack of a test thread.

use std::sync::Arc;

use spirula_base::Source;
use spirula_glsl_pp::limits::*;
use spirula_glsl_pp::{EventKind, Host, IncludeRequest, Names, Options, SourceMap, Stream};

/// The file `0` is empty, and each higher number includes the one below.
struct Countdown;

impl Host for Countdown {
    fn predefined(&self, _: &str) -> Option<i32> {
        None
    }

    fn include(&mut self, request: IncludeRequest<'_>) -> Result<Arc<Source<'static>>, String> {
        let below = request.name.parse::<usize>().map_err(|_| "no file")?.checked_sub(1);
        let text = below.map(|below| format!("#include <{below}>")).unwrap_or_default();
        Ok(Arc::new(Source::new(request.name.to_owned(), text)))
    }
}

/// The message of the last finding, or nothing.
fn last_finding(text: String) -> String {
    let options = Options { version: 450, includes_by_default: true, ..Options::default() };
    let (mut names, mut map) = (Names::default(), SourceMap::default());
    let source = Arc::new(Source::new("main", text));
    let mut stream = Stream::new(source, options, Box::new(Countdown), &mut map);
    while !stream.has_ended() {
        stream.discard(stream.tokens().len());
        stream.read(&mut names, &mut map);
    }
    let messages = stream.events().filter_map(|event| match event.kind {
        EventKind::Problem(problem) => Some(problem.message),
        _ => None,
    });
    messages.last().unwrap_or_default()
}

/// Checks that `make(limit)` passes, and that one more gives an error that names the limit.
#[track_caller]
fn assert_limit(limit: usize, make: impl Fn(usize) -> String) {
    assert_eq!(last_finding(make(limit)), "");
    let message = last_finding(make(limit + 1));
    assert!(message.contains(&limit.to_string()), "{message}");
}

#[test]
fn nesting() {
    let limit = MAX_NESTING as usize;
    assert_limit(limit, |n| format!("#define F(x) x\n{}F{}", "F(".repeat(n), ")".repeat(n)));
    assert_limit(limit, |n| format!("#if {}1{}\n#endif", "(".repeat(n), ")".repeat(n)));
    assert_limit(limit, |n| format!("#if {}1\n#endif", "!".repeat(n)));
}

#[test]
fn conditionals_and_chains_of_macros_have_none() {
    const LONG: usize = 20_000;
    assert_eq!(last_finding("#if 1\n".repeat(LONG) + &"#endif\n".repeat(LONG)), "");
    assert_eq!(last_finding(format!("#if 0\n{}#endif", "#elif 0\n".repeat(LONG))), "");
    assert_eq!(last_finding(format!("#if {}1\n#endif", "1 + ".repeat(LONG))), "");
    let chain: String = (0..LONG).map(|n| format!("#define M{n} M{}\n", n + 1)).collect();
    assert_eq!(last_finding(chain + "M0"), "");
}

#[test]
fn includes() {
    assert_limit(MAX_INCLUDE_DEPTH, |depth| format!("#include <{}>", depth - 1));
    assert_limit(MAX_INCLUDES, |count| "#include <0>\n".repeat(count));
}

#[test]
fn text() {
    assert_limit(MAX_TEXT_BYTES, |bytes| "//".to_owned() + &" ".repeat(bytes - 2));
}

#[test]
fn tokens() {
    assert_limit(MAX_TOKENS, |count| ";".repeat(count));
}

#[test]
fn names_and_numbers() {
    assert_limit(MAX_TOKEN_LENGTH, |length| "n".repeat(length));
    assert_limit(MAX_TOKEN_LENGTH, |length| "0".repeat(length));
}

#[test]
fn parameters() {
    assert_limit(MAX_PARAMETERS, |count| {
        let names: Vec<_> = (0..count).map(|n| format!("p{n}")).collect();
        format!("#define F({})", names.join(","))
    });
}

#[test]
fn strings() {
    assert_limit(MAX_STRING_LENGTH, |bytes| format!("#define S(x) #x\nS({})", ";".repeat(bytes)));
}

#[test]
fn macros_that_double() {
    let doubling = |levels: usize| {
        let lines = (1..=levels).map(|i| format!("#define M{i}(x) M{}(x x)\n", i - 1));
        last_finding(format!("#define M0(x)\n{}M{levels}(1)", lines.collect::<String>()))
    };
    assert_eq!(doubling(21), "");
    assert!(doubling(30).contains(&MAX_EXPANDED_TOKENS.to_string()));
}

#[test]
fn findings() {
    let errors = |count: u32| last_finding("#error again\n".repeat(count as usize));
    assert_eq!(errors(MAX_PROBLEMS - 1), "again");
    assert!(errors(MAX_PROBLEMS).contains(&MAX_PROBLEMS.to_string()));
}
