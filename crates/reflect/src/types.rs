//! Describing types and their layouts.

use foldhash::HashMap;
use spirula_base::number::FloatFormat;
use spirula_spirv::grammar::{Decoration, Dim, Op};
use spirula_spirv::{Id, Inst, Module, NumberType};

use crate::annotations::{Annotations, Target};
use crate::budget::Budget;
use crate::{Count, Dimension, Member, Structure, Type};

/// How deep arrays may nest.
const MAX_DIMENSIONS: usize = 255;

pub struct Types<'m> {
    module: &'m Module<'m>,
    annotations: &'m Annotations<'m>,
    budget: &'m Budget,
    /// The size of each structure that has a layout.
    sizes: HashMap<Id, u64>,
    /// The structures that have been referred to, and the position of each.
    listed: Vec<Inst<'m>>,
    positions: HashMap<Id, usize>,
    is_too_deep: bool,
}

impl<'m> Types<'m> {
    pub fn new(module: &'m Module<'m>, annotations: &'m Annotations, budget: &'m Budget) -> Self {
        let (sizes, positions) = Default::default();
        let mut types = Self {
            module,
            annotations,
            budget,
            sizes,
            listed: Vec::new(),
            positions,
            is_too_deep: false,
        };
        // A structure comes after those that it holds, so their sizes are known by then.
        for structure in crate::all(module, Op::TypeStruct) {
            let end = members(structure).try_fold(0, |end: u64, (member, ty)| {
                let offset = annotations.get(member, Decoration::Offset)?;
                Some(end.max(types.size(ty, member)?.checked_add(offset.into())?))
            });
            types.sizes.extend(structure.result().zip(end));
        }
        types
    }

    /// The table of structures, once all types have been described.
    pub fn finish(mut self) -> Result<Vec<Structure>, String> {
        let mut structures = Vec::new();
        while let Some(&structure) = self.listed.get(structures.len()) {
            let id = structure.result().unwrap_or_default();
            let members = members(structure).map(|(member, ty)| self.member(member, ty)).collect();
            structures.push(Structure {
                name: self.annotations.name(id),
                size: self.structure_size(id),
                members,
            });
        }
        match self.is_too_deep {
            true => Err(format!("arrays nest deeper than the limit of {MAX_DIMENSIONS}")),
            false => Ok(structures),
        }
    }

    pub fn structure_size(&self, structure: Id) -> Option<u64> {
        self.sizes.get(&structure).copied()
    }

    fn member(&mut self, member: Target, ty: Id) -> Member {
        let annotations = self.annotations;
        let offset = annotations.get(member, Decoration::Offset);
        Member {
            name: annotations.name(member),
            ty: self.describe(ty),
            offset,
            size: offset.and_then(|_| self.size(ty, member)),
            matrix_stride: annotations.get(member, Decoration::MatrixStride),
            row_major: annotations.has(member, Decoration::RowMajor),
            location: annotations.get(member, Decoration::Location),
            built_in: annotations.built_in(member).map(|it| it.to_string()),
        }
    }

    /// The type of what a variable holds.
    pub fn held_by(&self, variable: Inst) -> Id {
        let pointer = variable.result_type().and_then(|ty| self.module.definition(ty));
        match variable.op() {
            Op::UntypedVariableKHR => variable.id(1),
            _ => pointer.map(|pointer| pointer.id(1)).unwrap_or_default(),
        }
    }

    /// The array types around a type, from the outermost in, and then the type itself.
    fn layers(&self, ty: Id) -> impl Iterator<Item = Inst<'m>> + use<'m> {
        let module = self.module;
        let inner = move |outer: &Inst| module.definition(outer.id(0)).filter(|_| is_array(*outer));
        std::iter::successors(module.definition(ty), inner).take(MAX_DIMENSIONS + 1)
    }

    /// A type without its dimensions.
    pub fn element(&self, ty: Id) -> Option<Inst<'m>> {
        self.layers(ty).last()
    }

    pub fn describe(&mut self, ty: Id) -> Type {
        let arrays = self.layers(ty).filter(|&layer| is_array(layer));
        let arrays = arrays.take_while(|_| self.budget.take(size_of::<Dimension>()));
        let dimensions: Vec<_> = arrays.map(|array| self.dimension(array)).collect();
        self.is_too_deep |= dimensions.len() > MAX_DIMENSIONS;
        let element = self.element(ty);
        let (named, suffix) = match element {
            Some(pointer) if pointer.op() == Op::TypePointer => (self.element(pointer.id(1)), "*"),
            _ => (element, ""),
        };
        let structure = named.filter(|it| it.op() == Op::TypeStruct).map(|it| self.position(it));
        let name = named.and_then(|it| self.name(it)).unwrap_or_else(|| "unknown".to_owned());
        Type { name: name + suffix, dimensions, structure }
    }

    fn position(&mut self, structure: Inst<'m>) -> usize {
        *self.positions.entry(structure.result().unwrap_or_default()).or_insert_with(|| {
            self.listed.push(structure);
            self.listed.len() - 1
        })
    }

    fn dimension(&self, array: Inst) -> Dimension {
        let length = array.try_arg(1).map_or(Count::Runtime, |length| self.count(length));
        let stride =
            array.result().and_then(|id| self.annotations.get(id, Decoration::ArrayStride));
        Dimension { length, stride }
    }

    /// The value of an integer constant.
    pub fn count(&self, constant: Id) -> Count {
        let Some(inst) = self.module.definition(constant) else { return Count::Computed };
        let value = u64::from(inst.arg::<u32>(1)) << 32 | u64::from(inst.arg::<u32>(0));
        match (inst.op(), self.annotations.get(constant, Decoration::SpecId)) {
            (Op::SpecConstant, Some(id)) => Count::Specialized { id, default: value },
            (Op::Constant | Op::SpecConstant, _) => Count::Fixed(value),
            _ => Count::Computed,
        }
    }

    fn size(&self, ty: Id, member: Target) -> Option<u64> {
        let inst = self.module.definition(ty)?;
        let number = |inst: Inst, index| u64::from(inst.arg::<u32>(index));
        let bytes = |scalar| Some(u64::from(self.module.number_type(scalar)?.width().div_ceil(8)));
        match inst.op() {
            Op::TypeStruct => self.structure_size(ty),
            Op::TypePointer | Op::TypeUntypedPointerKHR => Some(8),
            Op::TypeRuntimeArray => Some(0),
            Op::TypeArray => {
                let Dimension { length, stride } = self.dimension(inst);
                length.value()?.checked_mul(stride?.into())
            }
            Op::TypeMatrix => {
                let is_row_major = self.annotations.has(member, Decoration::RowMajor);
                let counted = if is_row_major { self.module.definition(inst.id(0))? } else { inst };
                Some(
                    number(counted, 1)
                        * u64::from(self.annotations.get(member, Decoration::MatrixStride)?),
                )
            }
            Op::TypeVector => Some(number(inst, 1) * bytes(inst.id(0))?),
            Op::TypeVectorIdEXT => self.count(inst.id(1)).value()?.checked_mul(bytes(inst.id(0))?),
            _ => bytes(ty),
        }
    }

    fn name(&self, ty: Inst) -> Option<String> {
        let part = |ty: Inst| self.module.definition(ty.id(0));
        let number = |ty: Inst| ty.arg::<u32>(1);
        let spelling = |ty: Inst| scalar_spelling(self.module, ty.id(0));
        Some(match ty.op() {
            Op::TypeStruct => match self.annotations.name(ty.result()?) {
                name if name.is_empty() => format!("struct_{}", ty.result()?.0),
                name => name,
            },
            Op::TypeVector => format!("{}vec{}", spelling(ty)?.1, number(ty)),
            Op::TypeVectorIdEXT => format!("vector<{}, {}>", spelling(ty)?.0, self.count(ty.id(1))),
            Op::TypeMatrix => match (spelling(part(ty)?)?.1, number(ty), number(part(ty)?)) {
                (prefix, columns, rows) if columns == rows => format!("{prefix}mat{columns}"),
                (prefix, columns, rows) => format!("{prefix}mat{columns}x{rows}"),
            },
            Op::TypeImage if ty.arg::<u32>(5) == 2 => self.image_name(ty, "image")?,
            Op::TypeImage => self.image_name(ty, "texture")?,
            Op::TypeSampledImage if part(ty)?.arg::<u32>(2) == 1 => {
                self.image_name(part(ty)?, "sampler")? + "Shadow"
            }
            Op::TypeSampledImage => self.image_name(part(ty)?, "sampler")?,
            Op::TypeSampler => "sampler".to_owned(),
            Op::TypeAccelerationStructureKHR => "accelerationStructureEXT".to_owned(),
            op => match scalar_spelling(self.module, ty.result()?) {
                Some((name, _)) => name,
                None => op.to_string().replace("OpType", ""),
            },
        })
    }

    fn image_name(&self, image: Inst, kind: &str) -> Option<String> {
        let prefix = scalar_spelling(self.module, image.id(0)).map(|it| it.1).unwrap_or_default();
        let flag = |index, text| if image.try_arg(index) == Some(1u32) { text } else { "" };
        let base = match image.try_arg(1)? {
            Dim::SubpassData => "subpassInput".to_owned(),
            Dim::TileImageDataEXT => "attachmentEXT".to_owned(),
            Dim::Rect => format!("{kind}2DRect"),
            dim => format!("{kind}{dim}"),
        };
        Some(format!("{prefix}{base}{}{}", flag(4, "MS"), flag(3, "Array")))
    }
}

fn is_array(ty: Inst) -> bool {
    matches!(ty.op(), Op::TypeArray | Op::TypeRuntimeArray)
}

/// Each member of a structure, with its type.
pub fn members<'m>(structure: Inst<'m>) -> impl Iterator<Item = (Target, Id)> + use<'m> {
    let id = structure.result().unwrap_or_default();
    (0..).zip(structure.args()).map(move |(index, &ty)| (Target(id, Some(index)), Id(ty)))
}

/// GLSL's name for a scalar type, and the prefix of its vectors.
pub fn scalar_spelling(module: &Module, ty: Id) -> Option<(String, String)> {
    if module.definition(ty)?.op() == Op::TypeBool {
        return Some(("bool".into(), "b".into()));
    }
    let number = module.number_type(ty)?;
    let sized = |name, prefix| {
        (format!("{name}{}_t", number.width()), format!("{prefix}{}", number.width()))
    };
    Some(match (number, number.float_format()) {
        (NumberType::Int { width: 32, signed: true }, _) => ("int".into(), "i".into()),
        (NumberType::Int { width: 32, signed: false }, _) => ("uint".into(), "u".into()),
        (NumberType::Int { signed: true, .. }, _) => sized("int", "i"),
        (NumberType::Int { signed: false, .. }, _) => sized("uint", "u"),
        (_, Some(FloatFormat::F32)) => ("float".into(), String::new()),
        (_, Some(FloatFormat::F64)) => ("double".into(), "d".into()),
        (_, Some(FloatFormat::F16) | None) => sized("float", "f"),
        (_, Some(FloatFormat::BFloat16)) => sized("bfloat", "bf"),
        (_, Some(format)) => {
            let format = format!("{format:?}").to_lowercase();
            (format!("float{format}_t"), format!("f{format}"))
        }
    })
}
