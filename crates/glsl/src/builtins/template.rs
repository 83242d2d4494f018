//! Overload templates, such as `Tgen (Tgen, out igen, float?)`, and how they fit a call.
//!
//! A parameter is some qualifiers and then a [pattern](super::pattern), an array of one, or a class
//! of types. `?` marks a trailing parameter as optional, and `...` admits any more. A result of
//! `#2` has the type of the argument with that index.
//!
//! Beside GLSL's qualifiers there are `const` for a constant expression, `known` for one that is no
//! specialization constant, and `ref` for memory that is used in place. `es:` before a precision
//! limits it to ESSL.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::BuiltinFunction;
use super::pattern::{Bindings, Pattern, is_of_class};
use crate::language::{Dialect, Extension};
use crate::tree::{Parameter, Tree};
use crate::types::{Flags, Precision, Qualifiers, Scalar, Storage, Type, TypeId, Types};

/// The memory qualifiers that any built-in function lets its arguments keep.
const KEPT: Flags = Flags::MEMORY.difference(Flags::READ_ONLY).difference(Flags::WRITE_ONLY);

/// A set of overloads.
#[derive(Debug)]
pub(super) struct Template {
    pub text: Cow<'static, str>,
    /// What `T` may be.
    pub scalars: &'static [Scalar],
    pub requires: &'static [Extension],
}

/// One overload.
#[derive(Debug)]
pub(super) struct Signature {
    pub result: TypeId,
    pub result_qualifiers: Qualifiers,
    pub parameters: Vec<Parameter>,
    pub requires: &'static [Extension],
}

/// A template whose sizes a call has decided, so that only `T` is open.
pub(super) struct Fit<'a> {
    result: Slot<'a>,
    parameters: SmallVec<[Slot<'a>; 4]>,
    bindings: Bindings,
    requires: &'static [Extension],
}

/// A parameter or a result.
struct Slot<'a> {
    qualifiers: &'a str,
    ty: SlotType,
}

enum SlotType {
    Numeric(Pattern),
    Array(Pattern, u32),
    Given(TypeId),
}

impl Signature {
    pub fn takes(&self, arguments: &[TypeId]) -> bool {
        self.types().eq(arguments.iter().copied())
    }

    pub fn types(&self) -> impl Iterator<Item = TypeId> {
        self.parameters.iter().map(|parameter| parameter.ty)
    }
}

impl Template {
    /// The values of `T` that `dialect` has overloads for.
    pub fn scalars(&self, dialect: Dialect) -> impl Iterator<Item = Scalar> + use<> {
        self.scalars.iter().copied().filter(move |scalar| match scalar {
            Scalar::Bool | Scalar::Int | Scalar::Uint | Scalar::Float => true,
            Scalar::Double => dialect.at_least(150, 310),
            _ => dialect.at_least(450, 310),
        })
    }

    /// The result, and the parameters.
    fn parts(&self) -> (&str, impl Iterator<Item = &str>) {
        let (result, list) = self.text.split_once('(').unwrap_or((&self.text, ""));
        (result.trim_end(), list.trim_end_matches(')').split_terminator(',').map(str::trim_start))
    }

    /// Binds the sizes, if the number and the shapes of `arguments` suit.
    pub fn fit(&self, tree: &Tree, arguments: &[TypeId]) -> Option<Fit<'_>> {
        let (result, written) = self.parts();
        let (mut parameters, mut bindings) = (SmallVec::new(), Bindings::default());
        let mut rest = arguments.iter().copied();
        for text in written {
            if text == "..." {
                parameters.extend(
                    rest.by_ref().map(|ty| Slot { qualifiers: "", ty: SlotType::Given(ty) }),
                );
            } else if let Some(argument) = rest.next() {
                parameters.push(Slot::fit(
                    text.trim_end_matches('?'),
                    tree,
                    argument,
                    &mut bindings,
                )?);
            } else if !text.ends_with('?') {
                return None;
            }
        }
        let result = Slot::result(result, arguments);
        rest.next().is_none().then_some(Fit {
            result,
            parameters,
            bindings,
            requires: self.requires,
        })
    }

    /// The template as a message shows it.
    pub fn describe(&self, function: BuiltinFunction, dialect: Dialect) -> String {
        let spell = |text: &str| {
            let (qualifiers, word) = split_qualifiers(text);
            let direction = qualifiers.split(' ').find(|word| word.ends_with("out"));
            let word = if word.starts_with('#') { "auto" } else { word };
            let word = match word.strip_prefix('T').zip(self.single_scalar(dialect)) {
                Some(("", scalar)) => scalar.name().to_owned(),
                Some((shape, scalar)) => format!("{}{shape}", scalar.prefix()),
                None => word.to_owned(),
            };
            let word = word.replace("gen", "genType");
            direction.map_or_else(|| word.clone(), |direction| format!("{direction} {word}"))
        };
        let (result, parameters) = self.parts();
        let parameters: Vec<_> = parameters.map(spell).collect();
        let mut text = format!("{} {}({})", spell(result), function.name(), parameters.join(", "));
        if self.single_scalar(dialect).is_none() {
            let names: Vec<_> = self.scalars(dialect).map(Scalar::name).collect();
            text += &format!(" for T in {}", names.join(", "));
        }
        text
    }

    fn single_scalar(&self, dialect: Dialect) -> Option<Scalar> {
        let mut scalars = self.scalars(dialect);
        scalars.next().filter(|_| scalars.next().is_none())
    }
}

impl Fit<'_> {
    /// Whether `signature` may take `arguments` by converting them. Beside a long vector, only a
    /// scalar of a fixed type is converted.
    pub fn may_convert(&self, types: &Types, signature: &Signature, arguments: &[TypeId]) -> bool {
        let is_fixed =
            |slot: &Slot<'_>| matches!(slot.ty, SlotType::Numeric(it) if !it.is_generic());
        let mut pairs = self.parameters.iter().zip(signature.types().zip(arguments));
        !arguments.iter().any(|&ty| matches!(types[ty], Type::LongVector(..)))
            || pairs.all(|(slot, (wanted, &given))| {
                wanted == given || (given.is_scalar() && is_fixed(slot))
            })
    }

    /// The overload with `scalar` for `T`.
    pub fn instantiate(&self, types: &mut Types, scalar: Scalar, dialect: Dialect) -> Signature {
        let mut typed = |slot: &Slot<'_>, storage| {
            let ty = match slot.ty {
                SlotType::Given(ty) => ty,
                SlotType::Numeric(pattern) => pattern.instantiate(types, scalar, &self.bindings),
                SlotType::Array(pattern, length) => {
                    let element = pattern.instantiate(types, scalar, &self.bindings);
                    types.array(element, length)
                }
            };
            let mut qualifiers = read_qualifiers(slot.qualifiers, storage, dialect);
            if types.scalar(ty).is_some_and(|scalar| scalar.bits() != 32) {
                qualifiers.precision = Precision::None;
            }
            if types.is_opaque(ty) {
                qualifiers.flags |= KEPT;
            }
            Parameter::new(ty, qualifiers)
        };
        let result = typed(&self.result, Storage::Global);
        Signature {
            result: result.ty,
            result_qualifiers: result.qualifiers,
            parameters: self.parameters.iter().map(|slot| typed(slot, Storage::In)).collect(),
            requires: self.requires,
        }
    }
}

impl<'a> Slot<'a> {
    fn fit(text: &'a str, tree: &Tree, argument: TypeId, bindings: &mut Bindings) -> Option<Self> {
        let (qualifiers, word) = split_qualifiers(text);
        let ty = if let Some((element, length)) = word.split_once('[') {
            let (pattern, length) =
                (Pattern::parse(element)?, length.trim_end_matches(']').parse().ok()?);
            let Type::Array(element, size) = tree.types[argument] else { return None };
            let fits = tree.types.length(size) == Some(length)
                && pattern.bind(tree.types[element], bindings);
            fits.then_some(SlotType::Array(pattern, length))?
        } else if let Some(pattern) = Pattern::parse(word) {
            pattern.bind(tree.types[argument], bindings).then_some(SlotType::Numeric(pattern))?
        } else {
            is_of_class(tree, argument, word).then_some(SlotType::Given(argument))?
        };
        Some(Self { qualifiers, ty })
    }

    /// A result that depends on the arguments' values is left `void`, for the checker to settle.
    fn result(text: &'a str, arguments: &[TypeId]) -> Self {
        let (qualifiers, word) = split_qualifiers(text);
        let given = || {
            let index: Option<usize> = word.strip_prefix('#').and_then(|index| index.parse().ok());
            SlotType::Given(
                index.and_then(|index| arguments.get(index).copied()).unwrap_or(TypeId::VOID),
            )
        };
        Self { qualifiers, ty: Pattern::parse(word).map_or_else(given, SlotType::Numeric) }
    }
}

/// Splits off the last word, which is the type.
pub(super) fn split_qualifiers(text: &str) -> (&str, &str) {
    text.rsplit_once(' ').unwrap_or(("", text))
}

/// The precision that `word` names. Only ESSL and Vulkan have any.
pub(super) fn read_precision(word: &str, dialect: Dialect) -> Precision {
    match word.strip_prefix("es:").filter(|_| dialect.is_es()).unwrap_or(word) {
        _ if !dialect.is_es() && !dialect.is_vulkan() => Precision::None,
        "lowp" => Precision::Low,
        "mediump" => Precision::Medium,
        "highp" => Precision::High,
        _ => Precision::None,
    }
}

fn read_qualifiers(words: &str, storage: Storage, dialect: Dialect) -> Qualifiers {
    let mut qualifiers = Qualifiers::new(storage);
    for word in words.split_terminator(' ') {
        match word {
            "out" => qualifiers.storage = Storage::Out,
            "inout" => qualifiers.storage = Storage::InOut,
            "const" => qualifiers.storage = Storage::ReadOnly,
            "known" => {
                qualifiers.storage = Storage::ReadOnly;
                qualifiers.flags |= Flags::SPIRV_LITERAL;
            }
            "ref" => qualifiers.flags |= Flags::SPIRV_BY_REFERENCE | KEPT,
            "readonly" => qualifiers.flags |= Flags::READ_ONLY,
            "writeonly" => qualifiers.flags |= Flags::WRITE_ONLY,
            _ => qualifiers.precision = read_precision(word, dialect),
        }
    }
    qualifiers
}
