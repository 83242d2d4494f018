//! The words that stand for types in the tables.
//!
//! A numeric type is spelled as in GLSL. `T` stands for a template's scalar type, alone or as a
//! prefix. `N`, `C` and `R` stand for sizes that the arguments decide: `TvecN`, `matCxR`. `gen` is
//! a scalar or a vector of size `N`: `igen`, `Tgen`. `long` is only a long vector of that size.

use crate::tree::Tree;
use crate::types::{Scalar, Size, Type, TypeId, Types};

/// A size in a [`Pattern`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extent {
    Fixed(u32),
    /// An index into [`Bindings`].
    Variable(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Scalar,
    ScalarOrVector,
    LongVector,
    Vector(Extent),
    CooperativeVector,
    Matrix(Extent, Extent),
}

/// A numeric type that may have variables in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    /// Nothing stands for `T`.
    scalar: Option<Scalar>,
    shape: Shape,
}

/// The values of `N`, `C` and `R`. An `N` of [`SCALAR`] makes `gen` a scalar.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bindings([Option<Size>; 3]);

const SCALAR: Size = Size::Fixed(0);
const N: Extent = Extent::Variable(0);

impl Extent {
    fn parse(text: &str) -> Option<Self> {
        match text {
            "N" => Some(N),
            "C" => Some(Self::Variable(1)),
            "R" => Some(Self::Variable(2)),
            _ => text.parse().ok().map(Self::Fixed),
        }
    }
}

impl Bindings {
    fn bind(&mut self, extent: Extent, size: Size) -> bool {
        match extent {
            Extent::Fixed(length) => size == Size::Fixed(length),
            Extent::Variable(index) => *self.0[index].get_or_insert(size) == size,
        }
    }

    fn size(&self, extent: Extent) -> Size {
        match extent {
            Extent::Fixed(length) => Size::Fixed(length),
            Extent::Variable(index) => self.0[index].unwrap_or(SCALAR),
        }
    }
}

impl Pattern {
    /// The pattern that `word` spells, if it is numeric.
    pub(super) fn parse(word: &str) -> Option<Self> {
        if word == "T" {
            return Some(Self { scalar: None, shape: Shape::Scalar });
        }
        if let Some(scalar) = Scalar::ALL.into_iter().find(|scalar| scalar.name() == word) {
            return Some(Self { scalar: Some(scalar), shape: Shape::Scalar });
        }
        let (prefix, rest) =
            word.split_at(word.find(['g', 'v', 'c', 'l']).or_else(|| word.find("mat"))?);
        let shape = match rest.split_at_checked(3)? {
            ("gen", "") => Shape::ScalarOrVector,
            ("vec", length) => Shape::Vector(Extent::parse(length)?),
            ("lon", "g") => Shape::LongVector,
            ("coo", "pvecN") => Shape::CooperativeVector,
            ("mat", sizes) => {
                let (columns, rows) = sizes.split_once('x').unwrap_or((sizes, sizes));
                Shape::Matrix(Extent::parse(columns)?, Extent::parse(rows)?)
            }
            _ => return None,
        };
        let scalar = match prefix {
            "T" => None,
            _ => Some(Scalar::ALL.into_iter().find(|scalar| scalar.prefix() == prefix)?),
        };
        Some(Self { scalar, shape })
    }

    /// Whether it names `T`.
    pub(super) fn is_generic(self) -> bool {
        self.scalar.is_none()
    }

    /// Whether `ty` has this shape. Its components do not count, since they may be converted.
    pub(super) fn bind(self, ty: Type, bindings: &mut Bindings) -> bool {
        let fixed = |length: u8| Size::Fixed(length.into());
        match (self.shape, ty) {
            (Shape::Scalar, Type::Scalar(_)) => true,
            (Shape::ScalarOrVector, Type::Scalar(_)) => bindings.bind(N, SCALAR),
            (Shape::ScalarOrVector, Type::Vector(_, length)) => bindings.bind(N, fixed(length)),
            (Shape::ScalarOrVector | Shape::LongVector, Type::LongVector(_, size))
            | (Shape::CooperativeVector, Type::CooperativeVector(_, size)) => {
                bindings.bind(N, size)
            }
            (Shape::Vector(extent), Type::Vector(_, length)) => {
                bindings.bind(extent, fixed(length))
            }
            // Matrices have no long columns, so only `N` takes a long vector.
            (Shape::Vector(extent @ (N | Extent::Fixed(_))), Type::LongVector(_, size)) => {
                bindings.bind(extent, size)
            }
            (Shape::Matrix(across, down), Type::Matrix { columns, rows, .. }) => {
                bindings.bind(across, fixed(columns)) && bindings.bind(down, fixed(rows))
            }
            _ => false,
        }
    }

    /// The type, with `generic` for `T`.
    pub(super) fn instantiate(
        self,
        types: &mut Types,
        generic: Scalar,
        bindings: &Bindings,
    ) -> TypeId {
        let scalar = self.scalar.unwrap_or(generic);
        let small = |extent| types.length(bindings.size(extent)).unwrap_or(0) as u8;
        let ty = match self.shape {
            Shape::Scalar => Type::Scalar(scalar),
            Shape::ScalarOrVector if bindings.size(N) == SCALAR => Type::Scalar(scalar),
            Shape::ScalarOrVector | Shape::LongVector => Type::LongVector(scalar, bindings.size(N)),
            Shape::Vector(extent) => Type::LongVector(scalar, bindings.size(extent)),
            Shape::CooperativeVector => Type::CooperativeVector(scalar, bindings.size(N)),
            Shape::Matrix(across, down) => {
                Type::Matrix { scalar, columns: small(across), rows: small(down) }
            }
        };
        types.intern(ty)
    }
}

/// The numeric type that `word` spells without variables.
pub(super) fn concrete(types: &mut Types, word: &str) -> Option<TypeId> {
    Some(Pattern::parse(word)?.instantiate(types, Scalar::Float, &Bindings::default()))
}

/// Whether `ty` belongs to the class of types that `word` names. A parameter of such a class takes
/// its argument's type.
pub(super) fn is_of_class(tree: &Tree, ty: TypeId, word: &str) -> bool {
    match (word, tree.types[ty]) {
        (_, Type::Void) => false,
        ("any", _)
        | ("array", Type::Array(..))
        | ("atomic_uint", Type::AtomicUint)
        | ("accelerationStructure", Type::AccelerationStructure)
        | ("rayQuery", Type::RayQuery)
        | ("hitObjectNV", Type::HitObjectNv)
        | ("hitObjectEXT", Type::HitObjectExt)
        | ("coopmat", Type::CooperativeMatrix(..))
        | ("coopmatNV", Type::CooperativeMatrixNv(..))
        | ("coopvec", Type::CooperativeVector(..))
        | ("tensor", Type::Tensor(..))
        | ("tensorLayout", Type::TensorLayout(_))
        | ("tensorView", Type::TensorView(_))
        | ("string", Type::String)
        | ("function", Type::Function) => true,
        ("offset64", Type::Scalar(scalar)) => scalar.is_integer() && scalar.bits() == 64,
        ("buffer", Type::Array(element, _)) => {
            tree.types.scalar(element).is_some_and(|scalar| scalar != Scalar::Bool)
                && matches!(
                    tree.types[element],
                    Type::Scalar(_) | Type::Vector(..) | Type::LongVector(..)
                )
        }
        (_, Type::Sampler(sampler)) => sampler.to_string() == word,
        (_, Type::Struct(id)) => {
            tree.names.text(tree.types[id].name) == word && word.starts_with("gl_")
        }
        _ => false,
    }
}
