//! Seeded properties, on modules that are drawn from the grammar.

use fastrand::Rng;
use spirula_asm::{
    AssembleOptions, DisassembleOptions, assemble, damage_diagnostics, disassemble, rules,
};
use spirula_base::Source;
use spirula_spirv::grammar::{Category, ExtInstSet, Op, Operand, OperandKind as Kind, Quantifier};
use spirula_spirv::{Module, binary};

/// Draws modules that match the grammar. They need not be valid.
struct Generator {
    rng: Rng,
    words: Vec<u32>,
    bound: u32,
}

impl Generator {
    fn module(seed: u64) -> Vec<u32> {
        let words = vec![binary::MAGIC, 0x0001_0600, 0, 0, 0];
        let mut generator = Self { rng: Rng::with_seed(seed), words, bound: 1 };
        generator.numbers();
        generator.extended_instructions();
        let regular: Vec<Op> = Op::all().filter(|&op| is_regular(op)).collect();
        for _ in 0..60 {
            let op = *generator.rng.choice(&regular).unwrap();
            generator.instruction(op, |it| it.operands(op.info().unwrap().arguments()));
        }
        generator.words[3] = generator.bound;
        generator.words
    }

    /// Returns the result, which `result_type` comes before if the opcode has one.
    fn typed(&mut self, op: Op, result_type: u32, arguments: impl FnOnce(&mut Self)) -> u32 {
        let (start, result, info) = (self.words.len(), self.bound, op.info().unwrap());
        self.bound += u32::from(info.has_result);
        self.words.push(op.0.into());
        self.words.extend(info.has_result_type.then_some(result_type));
        self.words.extend(info.has_result.then_some(result));
        arguments(self);
        self.words[start] |= ((self.words.len() - start) as u32) << 16;
        result
    }

    fn instruction(&mut self, op: Op, arguments: impl FnOnce(&mut Self)) -> u32 {
        self.typed(op, 1, arguments)
    }

    fn numbers(&mut self) {
        let floats: [&[u32]; 7] =
            [&[16], &[32], &[64], &[16, 0], &[8, 4214], &[8, 4215], &[4, 4225]];
        let integers: [&[u32]; 4] = [&[8, 0], &[32, 1], &[64, 0], &[64, 1]];
        let types = floats
            .map(|it| (Op::TypeFloat, it))
            .into_iter()
            .chain(integers.map(|it| (Op::TypeInt, it)));
        for (op, arguments) in types {
            let number = self.instruction(op, |it| it.words.extend(arguments));
            let bits = self.rng.u64(..) >> (64 - arguments[0]);
            let value = &[bits as u32, (bits >> 32) as u32][..arguments[0].div_ceil(32) as usize];
            let constant = self.typed(Op::Constant, number, |it| it.words.extend(value));
            if op == Op::TypeInt {
                self.instruction(Op::Switch, |it| {
                    it.words.extend([&[constant, 1], value, &[2]].concat())
                });
            }
        }
    }

    fn extended_instructions(&mut self) {
        let set = self.rng.choice(ExtInstSet::ALL).unwrap();
        let import = self.instruction(Op::ExtInstImport, |it| {
            binary::push_string(&mut it.words, set.name().as_bytes());
        });
        let info = self.rng.choice(set.instructions()).unwrap();
        self.instruction(Op::ExtInst, |it| {
            it.words.extend([import, info.opcode.into()]);
            it.operands(info.operands());
        });
    }

    fn operands(&mut self, operands: &[Operand]) {
        for operand in operands {
            let count = if operand.quantifier == Quantifier::Variadic { 2 } else { 1 };
            (0..count).for_each(|_| self.operand(operand.kind));
        }
    }

    fn operand(&mut self, kind: Kind) {
        match (kind, kind.category()) {
            (Kind::LiteralString, _) => {
                let text: String =
                    self.rng.choose_multiple("a 7;\"\\\né%(".chars(), 4).into_iter().collect();
                binary::push_string(&mut self.words, text.as_bytes());
            }
            (_, Category::ValueEnum | Category::BitEnum) => {
                let enumerant = self.rng.choice(kind.enumerants()).unwrap();
                self.words.push(enumerant.value);
                let bits = kind.bits(enumerant.value).flatten();
                match kind.category() {
                    Category::BitEnum => bits.for_each(|bit| self.operands(bit.parameters())),
                    _ => self.operands(enumerant.parameters()),
                }
            }
            (_, Category::Composite) => self.words.extend([1, 2]),
            (_, Category::Id) => self.words.push(self.rng.u32(1..self.bound)),
            _ => self.words.push(self.rng.u32(..)),
        }
    }
}

/// Whether an instruction's operands can be drawn without regard to other instructions.
fn is_regular(op: Op) -> bool {
    let is_dependent = |operand: &Operand| {
        matches!(
            operand.kind,
            Kind::LiteralContextDependentNumber
                | Kind::LiteralExtInstInteger
                | Kind::LiteralSpecConstantOpInteger
                | Kind::PairLiteralIntegerIdRef
        )
    };
    !matches!(op, Op::ExtInstImport | Op::TypeFloat)
        && !op.info().unwrap().operands().iter().any(is_dependent)
}

fn text(words: &[u32], options: DisassembleOptions) -> String {
    let (module, mut text) = (Module::read(words).unwrap(), Vec::new());
    disassemble(&module, &options, &mut text).unwrap();
    damage_diagnostics(&module, &options);
    String::from_utf8_lossy(&text).into_owned()
}

fn words(text: &str, preserve_numeric_ids: bool) -> Vec<u32> {
    let mut options = AssembleOptions::default();
    options.preserve_numeric_ids = preserve_numeric_ids;
    assemble(&Source::new("text", text), &options)
        .unwrap_or_else(|errors| panic!("{}\n{text}", errors[0]))
}

fn raw() -> DisassembleOptions {
    let mut options = DisassembleOptions::default();
    options.raw_ids = true;
    options
}

#[test]
fn text_assembles_to_the_same_words() {
    for seed in 0..300 {
        let module = Generator::module(seed);
        assert_eq!(Module::read(&module).unwrap().damage(), [], "seed {seed}");
        assert_eq!(words(&text(&module, raw()), true), module, "seed {seed}");
    }
}

#[test]
fn friendly_names_and_comments_change_nothing() {
    for seed in 0..100 {
        let module = Generator::module(seed);
        let mut friendly = DisassembleOptions::default();
        friendly.comments = true;
        friendly.offsets = true;

        assert_eq!(
            words(&text(&module, friendly), false),
            words(&text(&module, raw()), false),
            "seed {seed}"
        );
    }
}

#[test]
fn damaged_modules_have_a_text() {
    let structured = include_str!("../../../tests/asm/structured.spvasm");
    let mut everything = DisassembleOptions::default();
    everything.color = true;
    everything.nested_indent = true;
    everything.reorder_blocks = true;
    everything.comments = true;
    everything.handle_unknown_opcodes = true;

    let (module, mut rng) = (words(structured, false), Rng::with_seed(1));
    for at in 5..module.len() {
        assert!(text(&module[..at], everything).starts_with("; SPIR-V"));
        for word in [
            0,
            u32::MAX,
            module[at] ^ 1 << rng.u32(..32),
            module[at].wrapping_add(0x10000),
            rng.u32(..40),
        ] {
            let mut changed = module.clone();
            changed[at] = word;
            assert!(text(&changed, everything).starts_with("; SPIR-V"));
        }
    }
}

#[test]
fn cut_text_assembles_or_has_a_located_error() {
    let whole = text(&Generator::module(7), raw());
    for (end, _) in whole.char_indices().step_by(17) {
        if let Err(errors) =
            assemble(&Source::new("text", &whole[..end]), &AssembleOptions::default())
        {
            assert!(errors[0].place.location.is_some());
        }
    }
}

#[test]
fn blanks_and_line_ends_change_nothing() {
    let plain = "; Version: 1.3\n%short = OpTypeInt 32 0 ; note\n%a_longer_name = OpTypeStruct %short %short\nOpName %a_longer_name \"x\"";
    let expected = words(plain, false);
    assert_eq!((expected[1], expected.len()), (0x10300, 16));
    for changed in [
        plain.replace('\n', "\r"),
        plain.replace('\n', "\r") + "\n",
        plain.replace('\n', "\r\n"),
        plain.replace(" = ", "\n\t=\n").replace(" %", "          %"),
        plain.replace("%short\n", "%short;\n") + "          ",
    ] {
        assert_eq!(words(&changed, false), expected, "{changed:?}");
    }
}

#[test]
fn a_known_opcode_is_read_as_a_new_one() {
    let rest = " ".repeat(40);
    let rule = |text: &str| {
        let text = format!("OpNop\n%a = OpTypeBool\n{text}{rest}");
        let errors = assemble(&Source::new("test", text), &AssembleOptions::default()).err();
        errors.map(|errors| errors[0].rule)
    };
    assert_eq!(rule("OpNop;\n%b\t= OpTypeBool\r\nOpNop"), None);
    assert_eq!(rule("%b = OpNop"), Some(rules::RESULT));
    assert_eq!(rule("OpTypeBool"), Some(rules::RESULT));
    assert_eq!(rule("OpNop = OpTypeBool"), Some(rules::ID));
    assert_eq!(rule("OpNop\0"), Some(rules::OPCODE));
    assert_eq!(rule("OpNops"), Some(rules::OPCODE));
}
