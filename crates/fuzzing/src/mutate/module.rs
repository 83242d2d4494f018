//! One small change to a module.

use fastrand::Rng;
use spirula_spirv::binary::Header;
use spirula_spirv::grammar::{Category, Class, Op, OperandKind, Quantifier};
use spirula_spirv::{Inst, Module, Operand};

/// A changed copy of a module, or `None` if the chosen change does not apply. With `focus`, only
/// instructions whose name holds it are changed.
pub fn mutate(module: &Module, focus: &str, random: &mut Rng) -> Option<Vec<u32>> {
    let candidates: Vec<_> = module.insts().filter(|inst| name(inst).contains(focus)).collect();
    // Choosing the name first keeps the many types and constants from crowding out the rest.
    let mut names: Vec<_> = candidates.iter().map(name).collect();
    names.sort_unstable();
    names.dedup();
    let chosen = random.choice(names)?;
    let inst = pick(random, candidates.iter().filter(|inst| name(inst) == chosen))?;

    let mut insts: Vec<_> = module.insts().map(|inst| inst.words().to_vec()).collect();
    let at = inst.index().index();
    match random.u32(0..20) {
        0..12 => {
            let operand =
                pick(random, inst.operands().filter(|it| it.kind != OperandKind::IdResult))?;
            let replacement = other_operand(module, inst, operand, random)?;
            let end = operand.word + operand.words.len() + parameter_words(operand);
            let end = end.min(insts[at].len());
            insts[at].splice(operand.word..end, replacement);
        }
        12..15 => insts[at][0] = other_opcode(inst, random)?.0.into(),
        15 => _ = insts.remove(at),
        16 => {
            let moved = insts.remove(at);
            insts.insert(random.usize(at.saturating_sub(8)..=insts.len().min(at + 8)), moved);
        }
        17 if random.bool() => _ = insts[at].pop().filter(|_| inst.words().len() > 1)?,
        17 => insts[at].push(some_id(module, inst, |_| true, random)?),
        _ => {
            let is_later =
                |it: &Inst| matches!(it.op().class(), Class::Annotation | Class::TypeDeclaration);
            insts.insert(
                module.insts().position(|it| is_later(&it))?,
                decoration(module, inst, random)?,
            );
        }
    }
    for words in &mut insts {
        words[0] = (words.len() as u32) << 16 | words[0] & 0xffff;
    }
    let mutant = [&module.words()[..Header::WORDS], &insts.concat()].concat();
    (mutant != module.words()).then_some(mutant)
}

/// The name of an instruction; of an extended one, that within its set.
pub fn name(inst: &Inst) -> &'static str {
    inst.inner_grammar().or(inst.op().info()).map_or("", |info| info.name())
}

fn pick<T>(random: &mut Rng, items: impl Iterator<Item = T>) -> Option<T> {
    random.choice(items.collect::<Vec<_>>())
}

/// The id of an instruction that `wanted` accepts, mostly of one before `user`.
fn some_id(
    module: &Module,
    user: &Inst,
    wanted: impl Fn(&Inst) -> bool,
    random: &mut Rng,
) -> Option<u32> {
    let refers_forward = user.ids().any(|(_, id)| module.position_of(id) > Some(user.index()));
    let anywhere = refers_forward || random.u32(0..8) == 0;
    let in_reach = |it: &Inst| anywhere || it.index() < user.index();
    pick(
        random,
        module.insts().filter(|it| in_reach(it) && wanted(it)).filter_map(|it| it.result()),
    )
    .map(u32::from)
}

fn other_operand(
    module: &Module,
    inst: &Inst,
    operand: Operand,
    random: &mut Rng,
) -> Option<Vec<u32>> {
    let word = operand.words[0];
    Some(match operand.kind.category() {
        Category::Id => {
            let old = module.definition(word.into())?;
            let likeness = random.u32(0..8);
            let is_alike = |it: &Inst| match likeness {
                0 => true,
                1..4 => it.op() == old.op(),
                _ if old.result_type().is_some() => it.result_type().is_some(),
                _ => it.op().class() == old.op().class(),
            };
            vec![some_id(module, inst, is_alike, random)?]
        }
        Category::ValueEnum => enumerant(module, inst, operand.kind, random)?,
        Category::BitEnum if parameter_words(operand) == 0 => {
            let mut words = enumerant(module, inst, operand.kind, random)?;
            words[0] ^= word;
            words
        }
        Category::BitEnum => enumerant(module, inst, operand.kind, random)?,
        _ if operand.kind == OperandKind::LiteralExtInstInteger => {
            let count = inst.inner_grammar()?.operands().len();
            let alike =
                inst.ext_set()?.instructions().iter().filter(|it| it.operands().len() == count);
            vec![pick(random, alike)?.opcode.into()]
        }
        _ => [&[number(word, random)], &operand.words[1..]].concat(),
    })
}

fn number(old: u32, random: &mut Rng) -> u32 {
    let choices = [
        0,
        1,
        2,
        3,
        4,
        8,
        16,
        32,
        64,
        old.wrapping_add(1),
        old.wrapping_sub(1),
        old.wrapping_add(4),
        old / 2,
        u32::MAX,
    ];
    choices[random.usize(..choices.len())]
}

/// An enumerant with its parameters. Most are from the core, which needs fewer capabilities.
fn enumerant(
    module: &Module,
    inst: &Inst,
    kind: OperandKind,
    random: &mut Rng,
) -> Option<Vec<u32>> {
    let any = random.u32(0..4) == 0;
    let chosen = pick(
        random,
        kind.enumerants().iter().filter(|it| any || it.availability.version.is_some()),
    )?;
    let mut words = vec![chosen.value];
    for parameter in chosen.parameters() {
        match parameter.kind.category() {
            Category::Id => {
                words.push(some_id(module, inst, |it| it.op() == Op::Constant, random)?)
            }
            Category::ValueEnum | Category::BitEnum => {
                words.extend(enumerant(module, inst, parameter.kind, random)?)
            }
            _ => words.push(number(4, random)),
        }
    }
    Some(words)
}

fn parameter_words(operand: Operand) -> usize {
    let (kind, word) = (operand.kind, operand.words[0]);
    match kind.category() {
        Category::ValueEnum => kind.enumerant(word).map_or(0, |it| it.parameters().len()),
        Category::BitEnum => kind.bits(word).flatten().map(|it| it.parameters().len()).sum(),
        _ => 0,
    }
}

/// An opcode that needs operands of the same kinds, mostly from the same class.
fn other_opcode(inst: &Inst, random: &mut Rng) -> Option<Op> {
    let required = |op: Op| {
        let operands = op.info().map_or(&[][..], |info| info.operands()).iter();
        operands.filter(|it| it.quantifier == Quantifier::One).map(|it| it.kind)
    };
    let (old, any_class) = (inst.op(), random.u32(0..4) == 0);
    pick(
        random,
        Op::all().filter(|&op| {
            (any_class || op.class() == old.class()) && required(op).eq(required(old))
        }),
    )
}

/// An instruction that decorates the result of `inst`, or a member of it.
fn decoration(module: &Module, inst: &Inst, random: &mut Rng) -> Option<Vec<u32>> {
    let target = inst.result()?.0;
    let mut words = match inst.op() {
        Op::TypeStruct if random.bool() => {
            vec![Op::MemberDecorate.0.into(), target, random.u32(..=inst.args().len() as u32 / 2)]
        }
        _ => vec![Op::Decorate.0.into(), target],
    };
    words.extend(enumerant(module, inst, OperandKind::Decoration, random)?);
    Some(words)
}
