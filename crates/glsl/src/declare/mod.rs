//! Declarations: qualifiers, layouts, variables, structures and blocks.
//!
//! The parser calls these entry points in source order.

use spirula_glsl_pp::{Position, Token};

use crate::check::Checker;
use crate::syntax::{Declarator, Identifier, QualifierSyntax, TypeSyntax};
use crate::tree::{NodeId, Parameter, VariableId};
use crate::types::{Member, Qualifiers, TypeId};

/// What declarations leave for later ones, such as default layouts.
#[derive(Debug, Default)]
pub struct State {}

/// The qualifiers of one declaration, merged.
#[derive(Debug, Clone)]
pub struct WrittenQualifiers {
    pub qualifiers: Qualifiers,
    pub position: Position,
}

/// The qualifiers and the type that the names of one declaration share.
#[derive(Debug, Clone)]
pub struct DeclaredType {
    pub qualifiers: Qualifiers,
    pub syntax: TypeSyntax,
}

impl Checker<'_> {
    /// Before the first token.
    pub fn begin_unit(&mut self) {}

    /// After the last token.
    pub fn finish_declarations(&mut self) {}

    /// `#pragma`, with the tokens after it.
    pub fn pragma(&mut self, _position: Position, _tokens: &[(Token, String)]) {}

    /// Merges one or more qualifiers.
    pub fn merge_qualifiers(&mut self, written: &[QualifierSyntax]) -> WrittenQualifiers {
        WrittenQualifiers { qualifiers: Qualifiers::TEMPORARY, position: written[0].position }
    }

    /// The start of a declaration of variables or of a function.
    pub fn declared_type(
        &mut self,
        written: Option<WrittenQualifiers>,
        syntax: TypeSyntax,
    ) -> DeclaredType {
        DeclaredType { qualifiers: written.map(|it| it.qualifiers).unwrap_or_default(), syntax }
    }

    /// One name of a declaration, after its initializer has been read.
    ///
    /// It gives the variable and what `Checker::initialize` gave for it.
    pub fn declare_variable(
        &mut self,
        _declared: &DeclaredType,
        _declarator: &Declarator,
        _initializer: Option<NodeId>,
    ) -> Option<(VariableId, Option<NodeId>)> {
        None
    }

    /// A type without a name after it, such as `struct S { ... };`.
    pub fn declare_nothing(&mut self, _declared: &DeclaredType) {}

    /// Qualifiers alone, such as `layout(points) in;`.
    pub fn declare_defaults(&mut self, _written: WrittenQualifiers) {}

    /// Qualifiers and names, such as `invariant gl_Position;` or `layout(buffer_reference) buffer B;`.
    pub fn requalify(&mut self, _written: WrittenQualifiers, _names: &[Identifier]) {}

    /// After the `{` of a structure.
    pub fn begin_struct(&mut self, _position: Position) {}

    /// After the `{` of a block.
    pub fn begin_block(&mut self, _written: &mut WrittenQualifiers, _name: Identifier) {}

    /// One line of a structure or a block.
    pub fn declare_members(
        &mut self,
        _members: &mut Vec<Member>,
        _written: Option<WrittenQualifiers>,
        _syntax: TypeSyntax,
        _declarators: &[Declarator],
    ) {
    }

    /// After the `}` of a structure.
    pub fn declare_struct(
        &mut self,
        _position: Position,
        _name: Option<Identifier>,
        _members: Vec<Member>,
    ) -> TypeId {
        TypeId::FLOAT
    }

    /// After the `}` of a block and its instance name.
    ///
    /// It gives the type of a `buffer_reference` block, which may be a member of a heap block.
    pub fn declare_block(
        &mut self,
        _written: WrittenQualifiers,
        _name: Identifier,
        _members: Vec<Member>,
        _instance: Option<Declarator>,
    ) -> Option<TypeId> {
        None
    }

    /// One parameter. A lone `void` comes here too, and keeps its type.
    pub fn parameter(
        &mut self,
        _written: Option<WrittenQualifiers>,
        syntax: TypeSyntax,
        _declarator: Option<Declarator>,
    ) -> Parameter {
        Parameter::new(syntax.ty, Qualifiers::TEMPORARY)
    }

    /// The type and the qualifiers of a function's result.
    pub fn function_result(
        &mut self,
        declared: &DeclaredType,
        _name: Identifier,
    ) -> (TypeId, Qualifiers) {
        (declared.syntax.ty, declared.qualifiers)
    }

    /// Before `base[index]`: sizes a per-vertex array from the stage's layout, and says whether
    /// `base` is such an array.
    pub fn size_per_vertex_array(&mut self, _position: Position, _base: NodeId) -> bool {
        false
    }

    /// The length that the stage's layout gives a per-vertex array, for `.length()`.
    pub fn per_vertex_length(&mut self, _base: NodeId) -> Option<u32> {
        None
    }
}
