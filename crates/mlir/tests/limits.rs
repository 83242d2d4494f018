//! Each limit from both sides, on the stack that a library's caller may have.

use spirula_base::{Diagnostic, Rule, Source};
use spirula_mlir::{Options, check, export, format, format_to, import, rules};
use spirula_spirv::Module;
use spirula_spirv::binary::MAGIC;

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

fn export_error(text: &str) -> Option<&'static Rule> {
    let diagnostics = export(&Source::new("test", text), Options::default()).diagnostics;
    diagnostics.iter().find(|it| it.is_error()).map(|error| error.rule)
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

fn own_types(depth: usize) -> String {
    let ty =
        "!spirula.OpTypeRuntimeArray<[".repeat(depth) + "f32" + &"], {restrict}>".repeat(depth);
    let head = HEAD.replace('{', "attributes {spirula.version = 1 : i32} {");
    format!("{head} spirv.GlobalVariable @v : !spirv.ptr<{ty}, Private> }}")
}

#[test]
fn nesting() {
    on_small_stack(|| {
        // Around them are two modules and a function, and inside is a type or an attribute.
        assert_survives(&selections(508));
        assert_past_limit(&selections(510));
        assert_survives(&structs(507));
        assert_past_limit(&structs(508));
        assert_survives(&own_types(253));
        assert_past_limit(&own_types(255));
        for opening in ["[", "{a = ", "(", "#spirula.constant<", "tensor<1x", "() -> ("] {
            assert_past_limit(&format!("#a = {}", opening.repeat(1000)));
        }
        assert_past_limit(&format!("#a = dense<{}", "[".repeat(1000)));
        let generic = "\"spirv.mlir.selection\"() ({";
        let wrapped = "spirv.SpecConstantOperation wraps \"spirv.Not\"() ({";
        for opening in [generic, wrapped, "module {", "func.func @f() {"] {
            assert_past_limit(&format!("module {{ {}", opening.repeat(1000)));
        }
    });
}

#[test]
fn nesting_through_aliases() {
    let chain = |levels: usize| {
        let aliases: String = (0..levels)
            .map(|level| format!("!t{} = !spirv.rtarray<!t{level}>\n", level + 1))
            .collect();
        format!(
            "!t0 = f32 {aliases} {HEAD} spirv.GlobalVariable @v : !spirv.ptr<!t{levels}, Private> }}"
        )
    };
    on_small_stack(move || {
        assert_survives(&chain(507));
        assert_past_limit(&chain(508));
        assert_eq!(export_error(&chain(10_000)), Some(rules::LIMIT));
    });
}

#[test]
fn the_size_of_a_constant() {
    let constant = |rows: u32, columns: u32| {
        let ty = format!("!spirv.array<{rows} x !spirv.array<{columns} x i32>>");
        export_error(&format!(
            "{HEAD} spirv.Constant dense<0> : tensor<{rows}x{columns}xi32> : {ty} }}"
        ))
    };
    assert_eq!(constant(4096, 4096), None);
    assert_eq!(constant(4097, 4096), Some(rules::LIMIT));
    assert_eq!(constant(1, 65_532), None);
    assert_eq!(constant(1, 65_533), Some(rules::LIMIT));
}

#[test]
fn the_rank_of_a_replicated_constant() {
    let constant = |rank| {
        let ty = format!("!spirv.arm.tensor<{}i32>", "1x".repeat(rank));
        export_error(&in_function(&format!(
            "spirv.EXT.ConstantCompositeReplicate [1 : i32] : {ty}"
        )))
    };
    assert_eq!((constant(512), constant(513)), (None, Some(rules::LIMIT)));
}

#[test]
fn decorations_that_groups_apply() {
    let applied = |targets: usize| {
        let mut words = vec![MAGIC, 0x10000, 0, 3, 0, 0x3000e, 0, 1];
        words.extend([0x30047, 1, 0].repeat(2048));
        words.extend([0x20049, 1, (targets as u32 + 2) << 16 | 0x4a, 1]);
        words.extend([2].repeat(targets));
        let outcome = import(&Module::read(&words).unwrap(), Options::default());
        outcome.diagnostics.iter().find(|it| it.is_error()).map(|error| error.rule)
    };
    assert_eq!(applied(2048), None);
    assert_eq!(applied(2049), Some(rules::LIMIT));
}

#[test]
fn the_length_of_the_print() {
    let print = |uses: usize| {
        let aliases = doubling_aliases(21);
        let text = format!("{aliases} {}", "spirv.Undef : !t21\n".repeat(uses));
        let errors =
            format_to(&Source::new("test", text), Options::default(), &mut std::io::sink());
        errors.unwrap().last().map(|error| error.rule)
    };
    // Each use takes 44 MiB.
    assert_eq!(print(23), None);
    assert_eq!(print(24), Some(rules::LIMIT));
}

/// `!t1` and so on, each of which holds the one before twice.
fn doubling_aliases(levels: usize) -> String {
    let alias = |level| format!("!t{} = !spirv.struct<(!t{level}, !t{level})>\n", level + 1);
    "!t0 = f32\n".to_owned() + &(0..levels).map(alias).collect::<String>()
}

#[test]
fn a_type_that_doubles_at_each_level() {
    let doubling =
        |levels| format!("{} func.func private @f(!t{levels})", doubling_aliases(levels));
    assert_eq!(errors(&doubling(21)), []);
    assert_past_limit(&doubling(22));
    assert_past_limit(&doubling(40));

    let variable = "spirv.GlobalVariable @v : !spirv.ptr<!t30, Private>";
    let text = format!("{} {HEAD}\n{variable} }}", doubling_aliases(30));
    let words = export(&Source::new("test", text), Options::default()).output.unwrap();
    let errors = import(&Module::read(&words).unwrap(), Options::default()).diagnostics;
    assert!(errors[0].message.ends_with("more than 64 MiB"), "{errors:?}");
    assert!(errors[0].place.assembly.as_ref().unwrap().text.contains("OpVariable"));
}

#[test]
#[ignore = "reads 2 GiB, which takes long without --release"]
fn the_length_of_the_text() {
    let comment = |length: usize| errors(&("//".to_owned() + &" ".repeat(length - 2)));
    assert_eq!(comment(1 << 30), []);
    assert_eq!(comment((1 << 30) + 1)[0].rule, rules::LIMIT);
}

#[test]
fn control_characters_are_printed_as_escapes() {
    let text = "func.func private @\"\x1b\"(memref<\x1b>) attributes {a = loc(\"\u{9b}\")}";
    let printed = format(&Source::new("test", text), Options::default()).output.unwrap();
    assert!(printed.contains(r#"@"\1B"(memref<\1B>) attributes {a = loc("\C2\9B")}"#), "{printed}");
}

#[test]
fn the_number_of_errors() {
    let wrong = |count| errors(&in_function(&"spirv.FNegate %c : i1\n".repeat(count)));
    assert!(wrong(100).iter().all(|error| error.rule == rules::OPERAND_TYPE));
    assert_eq!(wrong(1000).len(), 101);
    assert_eq!(wrong(1000)[100].rule, rules::LIMIT);
    assert_eq!(errors(&"spirv.Unknown\n".repeat(100_000)).len(), 101);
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
