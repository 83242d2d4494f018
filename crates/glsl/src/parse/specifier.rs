//! Types, qualifiers and attributes.

use smallvec::SmallVec;
use spirula_glsl_pp::{Position, TokenKind};

use super::keyword::Keyword;
use super::{Parsed, Parser};
use crate::check::Symbol;
use crate::declare::WrittenQualifiers;
use crate::language::{Client, Extension, Gate, Stages};
use crate::syntax::{
    ArraySizes, Attribute, Declarator, Identifier, LayoutItem, QualifierKind, QualifierSyntax,
    TypeSyntax, Word,
};
use crate::tree::NodeId;
use crate::types::{Member, SamplerKind, Type, TypeId};
use crate::{Recovery, rules};

impl Parser<'_> {
    /// The structure or the reference that the current token names.
    #[inline]
    pub(super) fn named_type(&self) -> Option<TypeId> {
        match self.checker.scopes.find(self.token.name()).filter(|_| self.is_name()) {
            Some((Symbol::Type(ty), _)) => Some(ty),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn starts_type(&self) -> bool {
        match self.keyword {
            Some(Keyword::Type(_) | Keyword::Generic(_) | Keyword::Struct | Keyword::SpirvType) => {
                true
            }
            Some(_) => false,
            None => self.is(TokenKind::Identifier) && self.named_type().is_some(),
        }
    }

    /// The kind of the token after the type that starts here, found by counting brackets.
    pub(super) fn after_type(&mut self) -> TokenKind {
        use TokenKind::*;
        if matches!(self.keyword, Some(Keyword::Struct | Keyword::SpirvType)) {
            return Identifier;
        }
        let mut in_angles = self.peek(1) == Less;
        let (mut ahead, mut depth) = (1, 0u32);
        loop {
            match self.peek_far(ahead) {
                kind @ (End | Semicolon) => return kind,
                Greater if depth == 0 && in_angles => in_angles = false,
                LeftBracket => depth += 1,
                kind if depth == 0 && !in_angles => return kind,
                LeftParen => depth += 1,
                RightParen | RightBracket => depth = depth.saturating_sub(1),
                _ => {}
            }
            ahead += 1;
        }
    }

    pub(super) fn type_specifier(&mut self) -> Parsed<TypeSyntax> {
        let position = self.token.position;
        let ty = match self.keyword {
            Some(Keyword::Type(ty)) => {
                if !ty.is_numeric() {
                    self.check_handle_type(position, ty);
                }
                self.advance();
                if self.is(TokenKind::Less) {
                    self.nested(Self::type_parameters)?;
                    let text = format!("`{}` takes no parameters", self.checker.tree.spell(ty));
                    self.checker.error(rules::TYPE_PARAMETER, position, "<", text);
                }
                ty
            }
            Some(Keyword::Generic(generic)) => {
                self.advance();
                let (element, values) = self.nested(Self::type_parameters)?;
                self.checker.generic_type(position, generic, element, &values)
            }
            Some(Keyword::Struct) => self.nested(Self::struct_specifier)?,
            Some(Keyword::SpirvType) => self.nested(Self::spirv_type)?,
            _ => {
                let ty = self.named_type().ok_or_else(|| self.unknown_type())?;
                self.advance();
                ty
            }
        };
        let sizes = self.array_sizes()?;
        if sizes.len() > 1 {
            self.checker.require(position, &Gate::since(430, 310), "an array of arrays");
        }
        Ok(TypeSyntax { ty, sizes, position })
    }

    /// The rules for the keywords that are known more widely than their types may be used.
    fn check_handle_type(&mut self, position: Position, ty: TypeId) {
        const FRAGMENT: Gate = Gate::ALWAYS.in_stages(Stages::FRAGMENT);
        const COUNTERS: Gate =
            Gate::ALWAYS.for_clients(&[Client::OpenGl, Client::OpenGlSpirv, Client::VulkanRelaxed]);
        let checker = &mut self.checker;
        match checker.tree.types[ty] {
            Type::AtomicUint => checker.require(position, &COUNTERS, "`atomic_uint`"),
            Type::Sampler(sampler) if sampler.kind == SamplerKind::Subpass => {
                checker.require(position, &FRAGMENT, "a subpass input")
            }
            Type::Sampler(sampler) if sampler.kind == SamplerKind::Attachment => {
                checker.require(position, &FRAGMENT, "an attachment")
            }
            _ => true,
        };
    }

    /// `<type, values...>`, where all parts are optional.
    fn type_parameters(&mut self) -> Parsed<(Option<TypeId>, Vec<NodeId>)> {
        let (mut element, mut values) = (None, Vec::new());
        if self.eat(TokenKind::Less) {
            if self.starts_type() && self.after_type() != TokenKind::LeftParen {
                element = Some(self.complete_type()?);
            } else {
                values.push(self.unary()?);
            }
            while self.eat(TokenKind::Comma) {
                values.push(self.unary()?);
            }
            self.expect(TokenKind::Greater)?;
        }
        Ok((element, values))
    }

    /// Any number of `[size]` and `[]`.
    #[inline]
    pub(super) fn array_sizes(&mut self) -> Parsed<ArraySizes> {
        let mut sizes = ArraySizes::new();
        while self.is(TokenKind::LeftBracket) && !self.starts_attributes() {
            self.advance();
            sizes.push(if self.is(TokenKind::RightBracket) {
                None
            } else {
                let size = self.constant(Self::conditional)?;
                Some(self.checker.size_at_least(size, 1, "the size of an array"))
            });
            self.expect(TokenKind::RightBracket)?;
        }
        Ok(sizes)
    }

    pub(super) fn declarator(&mut self) -> Parsed<Declarator> {
        Ok(Declarator { name: self.identifier()?, sizes: self.array_sizes()? })
    }

    fn struct_specifier(&mut self) -> Parsed<TypeId> {
        let position = self.advance();
        let name = self.is_name().then(|| self.word());
        self.expect(TokenKind::LeftBrace)?;
        self.checker.begin_struct(position);
        let members = self.members()?;
        Ok(self.checker.declare_struct(position, name, members))
    }

    /// The members of a structure or a block, and its `}`.
    pub(super) fn members(&mut self) -> Parsed<Vec<Member>> {
        let mut members = Vec::new();
        loop {
            self.recovering(|parser| parser.member_line(&mut members))?;
            if self.eat(TokenKind::RightBrace) {
                return Ok(members);
            }
        }
    }

    fn member_line(&mut self, members: &mut Vec<Member>) -> Parsed<()> {
        if self.is(TokenKind::RightBrace) {
            let failed = self.expected("a member");
            return if self.checker.options.recovery == Recovery::Full {
                Ok(())
            } else {
                Err(failed)
            };
        }
        let mut written = self.qualifiers()?;
        let position = self.token.position;
        let syntax = match written.take_if(|_| self.is(TokenKind::LeftBrace)) {
            Some(written) => TypeSyntax {
                ty: self.nested(|it| it.inline_block(written))?,
                sizes: ArraySizes::new(),
                position,
            },
            None => self.type_specifier()?,
        };
        let mut declarators = SmallVec::<[Declarator; 1]>::new();
        loop {
            declarators.push(self.declarator()?);
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.checker.declare_members(members, written, syntax, &declarators);
        self.semicolon()
    }

    /// A block without a name as the type of a member, which only a heap block may have.
    fn inline_block(&mut self, mut written: WrittenQualifiers) -> Parsed<TypeId> {
        if !self.checker.is_on(Extension::EXT_structured_descriptor_heap) {
            return Err(self.expected("a type"));
        }
        let name = Identifier { name: self.checker.no_name, position: self.advance() };
        self.checker.begin_block(&mut written, name);
        let members = self.members()?;
        Ok(self.checker.declare_block(written, name, members, None).unwrap_or(TypeId::FLOAT))
    }

    #[inline]
    pub(super) fn starts_qualifier(&self) -> bool {
        match self.keyword {
            Some(Keyword::Qualifier(Word::NonUniform)) => self.peek(1) != TokenKind::LeftParen,
            Some(Keyword::Qualifier(_) | Keyword::Layout) => true,
            Some(Keyword::SpirvDecorate(_) | Keyword::SpirvStorageClass) => true,
            _ => false,
        }
    }

    /// The qualifiers that stand here, if there are any.
    #[inline]
    pub(super) fn qualifiers(&mut self) -> Parsed<Option<WrittenQualifiers>> {
        if !self.starts_qualifier() {
            return Ok(None);
        }
        let mut written = SmallVec::<[QualifierSyntax; 4]>::new();
        while let Some(keyword) = self.keyword.filter(|_| self.starts_qualifier()) {
            let position = self.advance();
            if let Keyword::Qualifier(
                Word::LowPrecision | Word::MediumPrecision | Word::HighPrecision,
            ) = keyword
            {
                self.checker.note_precision_qualifier(position);
            }
            written.push(QualifierSyntax { kind: self.qualifier(keyword)?, position });
        }
        Ok(Some(self.checker.merge_qualifiers(&written)))
    }

    /// What follows the keyword of a qualifier.
    fn qualifier(&mut self, keyword: Keyword) -> Parsed<QualifierKind> {
        Ok(match keyword {
            Keyword::Qualifier(word) => {
                if word == Word::Subroutine && self.is(TokenKind::LeftParen) {
                    self.list_in_parentheses(Self::identifier)?;
                }
                self.checker.has_precise |= word == Word::Precise;
                QualifierKind::Word(word)
            }
            Keyword::SpirvDecorate(form) => {
                QualifierKind::SpirvDecorate(self.spirv_decoration(form)?)
            }
            Keyword::SpirvStorageClass => {
                QualifierKind::SpirvStorageClass(self.spirv_storage_class()?)
            }
            _ => QualifierKind::Layout(self.list_in_parentheses(Self::layout_item)?),
        })
    }

    /// `(item, item, ...)` with at least one item.
    fn list_in_parentheses<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.expect(TokenKind::LeftParen)?;
        let items = self.list(item)?;
        self.expect(TokenKind::RightParen)?;
        Ok(items)
    }

    /// One or more items, separated by commas.
    pub(super) fn list<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(TokenKind::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn layout_item(&mut self) -> Parsed<LayoutItem> {
        if self.keyword == Some(Keyword::Qualifier(Word::Shared)) {
            return Ok(LayoutItem { name: self.word(), value: None });
        }
        let name = self.identifier()?;
        let value =
            if self.eat(TokenKind::Equal) { Some(self.constant(Self::conditional)?) } else { None };
        Ok(LayoutItem { name, value })
    }

    #[inline]
    pub(super) fn starts_attributes(&self) -> bool {
        self.is(TokenKind::LeftBracket) && self.peek(1) == TokenKind::LeftBracket
    }

    /// `[[name, name(argument), ...]]`, if that stands here.
    #[inline]
    pub(super) fn attributes(&mut self) -> Parsed<Vec<Attribute>> {
        if !self.starts_attributes() {
            return Ok(Vec::new());
        }
        self.advance();
        self.advance();
        let attributes = self.list(Self::attribute)?;
        self.expect(TokenKind::RightBracket)?;
        self.expect(TokenKind::RightBracket)?;
        Ok(attributes)
    }

    fn attribute(&mut self) -> Parsed<Attribute> {
        let name =
            if self.keyword == Some(Keyword::Reserved) { self.word() } else { self.identifier()? };
        if !self.eat(TokenKind::LeftParen) {
            return Ok(Attribute { name, argument: None });
        }
        let argument = Some(self.conditional()?);
        self.expect(TokenKind::RightParen)?;
        Ok(Attribute { name, argument })
    }
}
