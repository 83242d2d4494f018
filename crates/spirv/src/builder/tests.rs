use spirula_grammar::{Decoration, StorageClass};

use super::*;

fn ops(code: &Code) -> Vec<Op> {
    code.iter().map(Emitted::op).collect()
}

/// A module whose one function `fill` writes.
fn with_function(version: Version, fill: impl FnOnce(&mut Builder)) -> Builder {
    let mut module = Builder::new(version);
    let void = module.intern_type(Op::TypeVoid, ());
    let signature = module.intern_type(Op::TypeFunction, void);
    let (function, entry) = (module.id(), module.id());
    module.begin_function(function, void, FunctionControl::None, signature);
    module.label(entry);
    fill(&mut module);
    module.emit(Op::Return, ());
    module.end_function();
    module
}

fn variable(module: &mut Builder, class: StorageClass, ty: Id) -> Id {
    let pointer = module.intern_type(Op::TypePointer, (class, ty));
    match class {
        StorageClass::Function => module.variable(pointer, class),
        _ => module.global(Op::Variable, Some(pointer), class),
    }
}

#[test]
fn only_a_tag_tells_equal_types_apart() {
    let mut module = Builder::new(Version::V1_0);
    let int = module.intern_type(Op::TypeInt, (32, 1));
    assert_eq!(module.intern_type(Op::TypeInt, (32, 1)), int);
    let mut array = |tag| module.intern(Section::Globals, tag, Op::TypeRuntimeArray, None, int);
    let (first, second) = (array(4), array(16));
    assert!(first.1 && second.1 && first.0 != second.0);
    assert_eq!(array(4), (first.0, false));
}

#[test]
fn an_instruction_that_is_too_long_fails_the_encoding() {
    let mut module = Builder::new(Version::V1_0);
    module.string(&"x".repeat(4 * 65_532));
    assert!(module.clone().encode().is_ok());
    module.string(&"x".repeat(4 * 65_533));
    assert_eq!(module.encode(), Err(TooLong(Op::String)));
}

#[test]
fn unused_globals_go_with_their_decorations() {
    let mut module = with_function(Version::V1_0, |_| {});
    let int = module.intern_type(Op::TypeInt, (32, 1));
    let unused = module.intern_type(Op::TypeRuntimeArray, int);
    module.decorate(unused, Decoration::ArrayStride, 4);
    let root = module.intern_constant(Op::Constant, int, 7);
    module.remove_unused_globals(&[root]);
    let kept = [Op::TypeVoid, Op::TypeFunction, Op::TypeInt, Op::Constant];
    assert_eq!(ops(module.section(Section::Globals)), kept);
    assert!(module.section(Section::Annotations).is_empty());
}

#[test]
fn a_variable_that_is_never_read_goes_with_what_it_was_given() {
    let mut module = with_function(Version::V1_0, |module| {
        let int = module.intern_type(Op::TypeInt, (32, 1));
        let one = module.intern_constant(Op::Constant, int, 1);
        let [read, unread] = [(); 2].map(|()| variable(module, StorageClass::Function, int));
        let output = variable(module, StorageClass::Output, int);
        let sum = module.value(Op::IAdd, int, (one, one));
        module.emit(Op::Store, (unread, sum));
        module.emit(Op::Store, (read, one));
        let loaded = module.value(Op::Load, int, read);
        module.emit(Op::Store, (output, loaded));
    });
    module.remove_dead_code();
    let kept = [Op::Label, Op::Variable, Op::Store, Op::Load, Op::Store, Op::Return];
    assert_eq!(ops(module.section(Section::Functions))[1..7], kept);
}

#[test]
fn a_narrow_number_needs_arithmetic_only_if_it_is_computed_with() {
    let needs = |op, version| {
        let mut module = with_function(version, |module| {
            let half = module.intern_type(Op::TypeFloat, 16);
            let input = variable(module, StorageClass::Input, half);
            let loaded = module.value(Op::Load, half, input);
            module.value(op, half, loaded);
        });
        module.declare_needs();
        (module.capabilities, module.extensions)
    };
    let storage = Capability::StorageInputOutput16;
    let extension = "SPV_KHR_16bit_storage".to_owned();
    assert_eq!(needs(Op::CopyObject, Version::V1_0), (vec![storage], vec![extension]));
    assert_eq!(needs(Op::FNegate, Version::V1_3), (vec![storage, Capability::Float16], vec![]));
}

#[test]
fn functions_keep_their_order_whatever_their_lengths() {
    let mut module = Builder::new(Version::V1_0);
    let (void, mut expected) = (module.intern_type(Op::TypeVoid, ()), Vec::new());
    for length in [3, 100, 0, 1000] {
        let (function, entry) = (module.id(), module.id());
        module.begin_function(function, void, FunctionControl::None, void);
        module.label(entry);
        (0..length).for_each(|_| module.emit(Op::Nop, ()));
        module.variable(void, StorageClass::Function);
        module.end_function();
        expected.extend([Op::Function, Op::Label, Op::Variable]);
        expected.extend(std::iter::repeat_n(Op::Nop, length).chain([Op::FunctionEnd]));
    }
    assert_eq!(ops(module.section(Section::Functions)), expected);
    let functions = module.section(Section::Functions).words().to_vec();
    assert!(module.encode().is_ok_and(|words| words.ends_with(&functions)));
}
