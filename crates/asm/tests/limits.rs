//! Each limit from both sides.

use spirula_asm::{
    AssembleOptions, DisassembleOptions, assemble, damage_diagnostics, disassemble, rules,
};
use spirula_base::{Diagnostic, Source};
use spirula_spirv::Module;
use spirula_spirv::binary::MAGIC;

fn assembled(text: &str) -> Result<Vec<u32>, Vec<Diagnostic>> {
    assemble(&Source::new("test", text), &AssembleOptions::default())
}

#[test]
fn the_words_of_an_instruction() {
    let members = |count| assembled(&format!("%s = OpTypeStruct{}", " %m".repeat(count)));
    assert_eq!(members(65_533).unwrap()[5] >> 16, 65_535);
    assert_eq!(members(65_534).unwrap_err()[0].rule, rules::OPERAND_COUNT);
}

#[test]
fn the_errors_of_a_text() {
    let errors = |count| assembled(&"OpStore %a\n".repeat(count)).unwrap_err();
    assert_eq!((errors(100).len(), errors(100)[99].notes.len()), (100, 0));
    assert_eq!(errors(101)[99].notes, ["stopped at the limit of 100 errors"]);
}

#[test]
fn the_errors_of_a_module() {
    let errors = |count| {
        let words = [vec![MAGIC, 0x10000, 0, 1, 0], vec![0x1_ffff; count]].concat();
        damage_diagnostics(&Module::read(&words).unwrap(), &DisassembleOptions::default())
    };
    assert_eq!((errors(100).len(), errors(100)[99].notes.len()), (100, 0));
    assert_eq!(errors(101)[99].notes, ["stopped at the limit of 100 errors"]);
}

#[test]
#[ignore = "reads 2 GiB, which takes long without --release"]
fn the_length_of_the_text() {
    let comment = |length: usize| assembled(&(";".to_owned() + &" ".repeat(length - 1)));
    assert!(comment(1 << 30).is_ok());
    assert!(comment((1 << 30) + 1).unwrap_err()[0].message.contains("limit of 1 GiB"));
}

#[test]
fn a_huge_id_takes_no_memory() {
    let text = "OpName %4294967294 \"last\"\n%4294967294 = OpTypeBool\n%4000000000 = OpTypeVoid\n";
    let mut options = AssembleOptions::default();
    options.preserve_numeric_ids = true;
    let words = assemble(&Source::new("test", text), &options).unwrap();
    assert_eq!(words[3], u32::MAX);
    let mut printed = Vec::new();
    disassemble(&Module::read(&words).unwrap(), &Default::default(), &mut printed).unwrap();
    assert!(printed.ends_with(b"%last = OpTypeBool\n       %void = OpTypeVoid\n"));
}

#[test]
fn operations_of_constants_do_not_nest() {
    let text = format!("%a = OpSpecConstantOp %t{}", " SpecConstantOp".repeat(100_000));
    assert_eq!(assembled(&text).unwrap_err()[0].rule, rules::ENUMERANT);
}
