//! Choosing among the overloads of a function.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use smallvec::SmallVec;
use spirula_glsl_pp::Name;

use super::Checker;
use super::convert::EXPLICIT_TYPES;
use crate::language::Extension::*;
use crate::tree::{FunctionId, NodeId, Parameter};
use crate::types::{Scalar, Storage, Type, TypeId, Types};

/// The user's functions, grouped so that a call meets only those that its arguments might match.
#[derive(Debug, Default)]
pub struct Overloads {
    groups: HashMap<(Name, u64), SmallVec<[FunctionId; 2]>>,
    /// All of them, in order.
    pub all: Vec<FunctionId>,
    /// By name, the overload that the last call chose. The next one most likely wants it too.
    recent: Vec<Option<FunctionId>>,
}

impl Overloads {
    /// The functions called `name` whose parameters have the shapes of `signature`.
    pub fn group(
        &self,
        types: &Types,
        name: Name,
        signature: impl Iterator<Item = TypeId>,
    ) -> &[FunctionId] {
        self.groups.get(&(name, shape_key(types, signature))).map_or(&[], |group| group)
    }

    pub fn add(
        &mut self,
        types: &Types,
        name: Name,
        parameters: &[Parameter],
        function: FunctionId,
    ) {
        let key = shape_key(types, parameters.iter().map(|parameter| parameter.ty));
        self.groups.entry((name, key)).or_default().push(function);
        self.all.push(function);
        self.remember(name, function);
    }

    pub fn recent(&self, name: Name) -> Option<FunctionId> {
        *self.recent.get(name.index())?
    }

    pub fn remember(&mut self, name: Name, function: FunctionId) {
        if self.recent.len() <= name.index() {
            self.recent.resize(name.index() + 1, None);
        }
        self.recent[name.index()] = Some(function);
    }
}

/// A hash of what no implicit conversion changes.
fn shape_key(types: &Types, signature: impl Iterator<Item = TypeId>) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    for ty in signature {
        match types[ty] {
            _ if ty.is_numeric() => (ty.vector_length(), ty.matrix_shape()).hash(&mut hasher),
            Type::LongVector(_, length) => length.hash(&mut hasher),
            _ => ty.hash(&mut hasher),
        }
    }
    hasher.finish()
}

/// The outcome of overload resolution.
pub enum Choice {
    One(FunctionId),
    /// The best, and a rival that is no worse.
    Ambiguous(FunctionId, FunctionId),
    None,
}

/// How conversions are ranked against each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ranking {
    /// Before GLSL 4.00: not at all.
    Unranked,
    /// From GLSL 4.00 on.
    Standard,
    /// With the sized types: promotions beat other conversions.
    Explicit,
    /// With `GL_NV_gpu_shader5`: the narrowest type of the same family wins.
    Narrowest,
}

impl Checker<'_> {
    /// The candidate whose parameters have exactly the arguments' types.
    #[inline]
    pub(super) fn exact_overload(
        &self,
        candidates: &[FunctionId],
        arguments: &[NodeId],
    ) -> Option<FunctionId> {
        candidates.iter().copied().find(|&candidate| {
            self.takes(candidate, arguments, |parameter, argument| parameter.ty == argument)
        })
    }

    #[inline]
    fn takes(
        &self,
        candidate: FunctionId,
        arguments: &[NodeId],
        fits: impl Fn(&Parameter, TypeId) -> bool,
    ) -> bool {
        let function = &self[candidate];
        let count = function.parameters.len();
        (count == arguments.len() || function.variadic && count < arguments.len())
            && function.parameters.iter().zip(arguments).all(|(it, &node)| fits(it, self[node].ty))
    }

    /// The best candidate under implicit conversions.
    pub(super) fn best_overload(&self, candidates: &[FunctionId], arguments: &[NodeId]) -> Choice {
        let converts = |parameter: &Parameter, argument| {
            let storage = parameter.qualifiers.storage;
            (storage == Storage::Out || self.can_convert(argument, parameter.ty))
                && (!storage.is_copied_out() || self.can_convert(parameter.ty, argument))
        };
        let viable = candidates.iter().copied().filter(|&it| self.takes(it, arguments, converts));
        let viable: SmallVec<[FunctionId; 8]> = viable.collect();
        let ranking = self.ranking();
        // Whether some argument converts better to `first` than to `second`.
        let has_edge = |first: FunctionId, second: FunctionId| {
            let pairs = self[first].parameters.iter().zip(&self[second].parameters);
            pairs.zip(arguments).any(|((first, second), &argument)| {
                is_better(ranking, self[argument].ty, first.ty, second.ty)
            })
        };
        let beats = |first, second| has_edge(first, second) && !has_edge(second, first);
        let Some(best) =
            viable.iter().copied().reduce(|best, it| if beats(it, best) { it } else { best })
        else {
            return Choice::None;
        };
        match viable.iter().find(|&&other| other != best && !beats(best, other)) {
            Some(&rival) => Choice::Ambiguous(best, rival),
            None => Choice::One(best),
        }
    }

    fn ranking(&self) -> Ranking {
        if self.is_on(NV_gpu_shader5) {
            Ranking::Narrowest
        } else if self.any_on(EXPLICIT_TYPES) && self.dialect.at_least(400, 0) {
            Ranking::Explicit
        } else if self.dialect.at_least(400, u16::MAX)
            || self.any_on(&[ARB_gpu_shader5, ARB_gpu_shader_fp64])
        {
            Ranking::Standard
        } else {
            Ranking::Unranked
        }
    }
}

/// Whether converting `from` to `first` is better than converting it to `second`.
fn is_better(ranking: Ranking, from: TypeId, first: TypeId, second: TypeId) -> bool {
    use Scalar::{Double, Float, Int};
    if ranking == Ranking::Unranked || first == second || from == second {
        return false;
    }
    if from == first {
        return true;
    }
    let [Some(from), Some(first), Some(second)] = [from, first, second].map(TypeId::numeric_scalar)
    else {
        return false;
    };
    let promotes = |to| to == Int && from.is_integer() || to == Double && from.is_float();
    let distance = |to: Scalar| {
        (
            (to.is_float(), to.is_signed()) != (from.is_float(), from.is_signed()),
            to.is_float(),
            to.bits(),
        )
    };
    match ranking {
        Ranking::Narrowest => distance(first) < distance(second),
        Ranking::Explicit => promotes(first) && !promotes(second),
        _ => (from, first) == (Float, Double) || (first, second) == (Float, Double),
    }
}
