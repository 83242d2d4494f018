//! Types as GLSL spells them, for messages.

use spirula_glsl_pp::Names;

use super::{Element, Scalar, Size, Type, TypeId, Types};

impl Types {
    /// `ty` as GLSL spells it, such as `vec3[2]`.
    pub fn spell(&self, ty: TypeId, names: &Names) -> String {
        let mut text = self.spell_element(self.innermost(ty), names);
        for size in self.sizes(ty) {
            text += &format!("[{}]", self.spell_size(size));
        }
        text
    }

    fn spell_element(&self, ty: TypeId, names: &Names) -> String {
        let list = |sizes: &[Size]| {
            sizes.iter().map(|&size| self.spell_size(size)).collect::<Vec<_>>().join(", ")
        };
        let sized = |keyword: &str, scalar: Scalar, size: Size| {
            format!("{keyword}<{}, {}>", scalar.name(), self.spell_size(size))
        };
        match self[ty] {
            Type::Void => "void".into(),
            Type::Scalar(scalar) => scalar.name().into(),
            Type::Vector(scalar, length) => format!("{}vec{length}", scalar.prefix()),
            Type::Matrix { scalar, columns, rows } if columns == rows => {
                format!("{}mat{columns}", scalar.prefix())
            }
            Type::Matrix { scalar, columns, rows } => {
                format!("{}mat{columns}x{rows}", scalar.prefix())
            }
            Type::Array(..) => self.spell(ty, names),
            Type::Struct(id) | Type::Reference(id) => match &names[self[id].name] {
                "" => "struct { ... }".into(),
                name => name.into(),
            },
            Type::Sampler(sampler) => sampler.to_string(),
            Type::AtomicUint => "atomic_uint".into(),
            Type::AccelerationStructure => "accelerationStructureEXT".into(),
            Type::RayQuery => "rayQueryEXT".into(),
            Type::HitObjectNv => "hitObjectNV".into(),
            Type::HitObjectExt => "hitObjectEXT".into(),
            Type::CooperativeMatrix(Element::Scalar(scalar), sizes) => {
                format!("coopmat<{}, {}>", scalar.name(), list(&self[sizes]))
            }
            Type::CooperativeMatrix(Element::Spirv(_), sizes) => {
                format!("coopmat<spirv_type(...), {}>", list(&self[sizes]))
            }
            Type::CooperativeMatrixNv(scalar, sizes) => {
                let letter = if scalar.is_float() { "f" } else { &scalar.prefix()[..1] };
                format!("{letter}coopmatNV<{}, {}>", scalar.bits(), list(&self[sizes]))
            }
            Type::CooperativeVector(scalar, size) => sized("coopvecNV", scalar, size),
            Type::LongVector(scalar, size) => sized("vector", scalar, size),
            Type::Tensor(scalar, rank) => sized("tensorARM", scalar, rank),
            Type::TensorLayout(sizes) => format!("tensorLayoutNV<{}>", list(&self[sizes])),
            Type::TensorView(sizes) => format!("tensorViewNV<{}>", list(&self[sizes])),
            Type::Spirv(_) => "spirv_type(...)".into(),
            Type::String => "string".into(),
            Type::Function => "function".into(),
        }
    }

    fn spell_size(&self, size: Size) -> String {
        match size {
            Size::Specialized { .. } => "specialized".into(),
            _ => self.length(size).map(|length| length.to_string()).unwrap_or_default(),
        }
    }
}
