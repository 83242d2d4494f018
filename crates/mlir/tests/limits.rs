//! Each limit from both sides, on the stack that a library's caller may have.

use spirula_base::{Diagnostic, Source};
use spirula_mlir::{Options, check, export, format, import, rules};
use spirula_spirv::Module;

const HEAD: &str =
    "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {";

fn on_small_stack(job: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(job).unwrap().join().unwrap();
}

fn errors(text: &str) -> Vec<Diagnostic> {
    format(&Source::new("test", text), Options::default()).diagnostics
}

fn assert_past_limit(text: &str) {
    assert_eq!(errors(text).last().map(|error| error.rule), Some(rules::LIMIT));
}

/// Formats, exports, imports, and checks what was imported.
fn assert_survives(text: &str) {
    let options = Options::default();
    assert_eq!(errors(text), []);
    let words = export(&Source::new("test", text), options).output.unwrap();
    let imported = import(&Module::read(&words).unwrap(), options).output.unwrap();
    assert_eq!(check(&Source::new("imported", imported), options), []);
}

fn in_function(body: &str) -> String {
    format!("{HEAD} spirv.func @f(%c: i1) \"None\" {{ {body} spirv.Return }} }}")
}

fn selections(depth: usize) -> String {
    let open = "spirv.mlir.selection { spirv.BranchConditional %c, ^then, ^merge ^then: ";
    let close = "spirv.Branch ^merge ^merge: spirv.mlir.merge } ";
    in_function(&(open.repeat(depth) + &close.repeat(depth)))
}

fn structs(depth: usize) -> String {
    let ty = "!spirv.struct<(".repeat(depth) + "f32" + &")>".repeat(depth);
    format!("{HEAD} spirv.GlobalVariable @v : !spirv.ptr<{ty}, Private> }}")
}

#[test]
fn nesting() {
    on_small_stack(|| {
        assert_survives(&selections(126));
        assert_past_limit(&selections(127));
        assert_survives(&structs(125));
        assert_past_limit(&structs(126));
        assert_past_limit(&format!("#a = {}", "[".repeat(100_000)));
        assert_past_limit(&format!("!a = {}", "(".repeat(100_000)));
    });
}

#[test]
fn a_type_that_doubles_at_each_level() {
    let doubling = |levels: usize| {
        let aliases: String = (0..levels)
            .map(|level| format!("!t{} = !spirv.struct<(!t{level}, !t{level})>\n", level + 1))
            .collect();
        format!("!t0 = f32 {aliases} func.func private @f(!t{levels})")
    };
    assert_eq!(errors(&doubling(20)), []);
    assert_past_limit(&doubling(40));
}

#[test]
fn the_number_of_errors() {
    let wrong = |count| errors(&in_function(&"spirv.FNegate %c : i1\n".repeat(count)));
    assert!(wrong(100).iter().all(|error| error.rule == rules::OPERAND_TYPE));
    assert_eq!(wrong(1000).len(), 101);
    assert_eq!(wrong(1000)[100].rule, rules::LIMIT);
}

#[test]
fn long_chains_are_ordinary() {
    on_small_stack(|| {
        let blocks: String =
            (0..5000).map(|index| format!("spirv.Branch ^b{index} ^b{index}:\n")).collect();
        assert_survives(&in_function(&blocks));
        let doublings = (0..2000).map(|index| {
            let next = index + 1;
            format!("%s{next} = spirv.SpecConstantOperation wraps \"spirv.IAdd\"(%s{index}, %s{index}) : (i32, i32) -> i32\n")
        });
        let chain = String::from_iter(doublings);
        assert_survives(&in_function(&format!(
            "%s0 = spirv.Constant 1 : i32 {chain} spirv.Not %s2000 : i32"
        )));
    });
}
