//! Operations in general, their generic form, and regions.

use smallvec::SmallVec;
use spirula_base::{Span, scan};

use super::form::Form;
use super::scopes::ValueName;
use super::{Parsed, Parser};
use crate::dialect::{self, Kind, OWN_VERSION, Role};
use crate::ir::{Attribute, BlockId, Name, RegionId, Successor, TypeId, ValueId, key, lookup};
use crate::rules;

impl<'a> Parser<'a> {
    /// Reads one operation into `block`. `form` only lends its buffers.
    pub fn operation(&mut self, block: BlockId, form: &mut Form) -> Parsed {
        form.clear();
        while self.peek() == b'%' {
            let name = self.value_name()?;
            let count = if self.eat(b':') { self.word_number("a number of results")? } else { 1 };
            form.result_names.push((name, count));
            if !self.eat(b',') {
                self.expect(b'=')?;
                break;
            }
        }
        let (kind, span) = match self.peek() {
            b'"' => self.generic_form(form)?,
            _ => self.custom_form(form)?,
        };
        self.location()?;
        self.define_results(form, span)?;
        if kind.family.role == Role::Module {
            self.own_version(form, span);
        }
        let operation = self.ir.create(kind, span, &mut form.draft);
        self.ir.append(block, operation);
        Ok(())
    }

    #[inline]
    fn define_results(&mut self, form: &mut Form, span: Span) -> Parsed {
        let Form { result_names, result_types, draft, .. } = form;
        match (&result_names[..], &result_types[..]) {
            (&[(name, 1)], &[ty]) => draft.results.push(self.define_value(name, ty)),
            ([], types) => draft.results.extend(types.iter().map(|&ty| self.ir.new_value(ty))),
            (groups, types) => draft.results = self.define_groups(groups, types, span)?,
        }
        Ok(())
    }

    fn define_groups(
        &mut self,
        groups: &[(ValueName, u32)],
        types: &[TypeId],
        span: Span,
    ) -> Parsed<Vec<ValueId>> {
        let named: u64 = groups.iter().map(|group| u64::from(group.1)).sum();
        if named != types.len() as u64 || named == 0 {
            let message =
                format!("the operation has {} results, but {named} are named", types.len());
            return Err(self.stop(span, rules::ARITY, message));
        }
        let numbered =
            groups.iter().flat_map(|&(name, count)| (0..count).map(move |it| (name, it)));
        let results = numbered.zip(types).map(|((first, number), &ty)| {
            let name = self.scopes.result(first, number);
            self.define_value(name, ty)
        });
        Ok(results.collect())
    }

    fn own_version(&mut self, form: &Form, span: Span) {
        let Some(version) = lookup(&form.draft.attributes, key::OWN_VERSION) else { return };
        self.has_own_version = true;
        self.own_spelling(span);
        if self.ir.integer(version) != Some(OWN_VERSION.into()) {
            let message =
                format!("this release of spirula reads `spirula.version` {OWN_VERSION} only");
            self.error(span, rules::OWN_SPELLING, message);
        }
    }

    /// The operation of this full name.
    pub fn kind(&mut self, name: &'a str, span: Span) -> Parsed<Kind> {
        if let Some(&kind) = self.kinds.get(name.as_bytes()) {
            return Ok(kind);
        }
        let Some(kind) = Kind::named(&mut self.ir.names, name) else {
            let known: Vec<_> = dialect::operations().map(|it| format!("spirv.{}", it.1)).collect();
            return Err(self.unknown(span, "operation", name, known.iter().map(String::as_str)));
        };
        if kind.family.role.is_own() {
            self.own_spelling(span);
        }
        self.kinds.insert(name.as_bytes(), kind);
        Ok(kind)
    }

    #[inline]
    fn custom_form(&mut self, form: &mut Form) -> Parsed<(Kind, Span)> {
        let (start, rest) = (self.at, self.rest());
        // Nearly always, the name ends at a blank and has been seen before.
        let length = scan::position(rest, |bytes| scan::below(bytes, b' ' + 1));
        let kind = match self.kinds.get(&rest[..length]) {
            Some(&kind) => {
                self.advance_to(start + length);
                kind
            }
            None => self.operation_name()?,
        };
        let span = self.span_from(start);
        self.follow(kind.family, kind.family.syntax, form)?;
        self.finish_form(kind.family, form, span)?;
        Ok((kind, span))
    }

    fn operation_name(&mut self) -> Parsed<Kind> {
        let start = self.at;
        let word = self.word("an operation")?;
        // Directly inside `module` and `func.func`, their dialects need no prefix.
        let name = match (self.parents.last().unwrap_or(&Role::BuiltinModule), word) {
            (Role::BuiltinModule, "module") => "builtin.module",
            (Role::BuiltinModule, "unrealized_conversion_cast") => {
                "builtin.unrealized_conversion_cast"
            }
            (Role::BuiltinFunction, "return") => "func.return",
            (Role::BuiltinFunction, "call") => "func.call",
            (Role::BuiltinFunction, "func") => "func.func",
            _ => word,
        };
        self.kind(name, self.span_from(start))
    }

    /// `"name"(operands)[successors] <{properties}> (regions) {attributes} : type`
    pub fn generic_form(&mut self, form: &mut Form) -> Parsed<(Kind, Span)> {
        let start = self.at;
        self.string()?;
        let span = self.span_from(start);
        let kind = self.kind(&self.text[start + 1..self.previous_end - 1], span)?;
        self.expect(b'(')?;
        self.list(b')', |parser| parser.next_operand(form))?;
        if self.eat(b'[') {
            self.list(b']', |parser| {
                let block = parser.block_name(false)?;
                form.draft.successors.push(Successor { block, arguments: SmallVec::new() });
                Ok(())
            })?;
        }
        if self.eat(b'<') {
            self.dictionary(&mut form.draft.attributes)?;
            self.expect(b'>')?;
        }
        if self.eat(b'(') {
            self.list(b')', |parser| {
                let region = parser.region(kind.family.role, &[])?;
                match form.draft.region.replace(region) {
                    Some(_) => Err(parser.stop(span, rules::ARITY, "no operation has two regions")),
                    None => Ok(()),
                }
            })?;
        }
        if self.peek() == b'{' {
            self.dictionary(&mut form.draft.attributes)?;
        }
        self.expect(b':')?;
        self.operation_type(form)?;
        self.use_operands(form);
        if kind.family.role.is_branch() {
            self.share_out_operands(kind.family.role, form, span)?;
        }
        Ok((kind, span))
    }

    pub fn check_type_count(&mut self, values: usize, types: usize, start: usize) -> Parsed {
        if values == types {
            return Ok(());
        }
        let message = format!("there are {values} values, but {types} types");
        Err(self.stop(self.span_from(start), rules::ARITY, message))
    }

    /// The generic form of a branch lists its targets' arguments among its operands.
    fn share_out_operands(&mut self, role: Role, form: &mut Form, span: Span) -> Parsed {
        let draft = &mut form.draft;
        let mut take_sizes = |key: Name| {
            let index = draft.attributes.iter().position(|entry| entry.0 == key)?;
            match &self.ir[draft.attributes.remove(index).1] {
                Attribute::DenseArray { element: TypeId::I32, values } => Some(values.to_vec()),
                _ => None,
            }
        };
        let mut sizes = match role {
            Role::Branch => vec![0, draft.operands.len() as u64],
            _ => take_sizes(key::OPERAND_SEGMENTS).filter(|it| it.len() == 3).unwrap_or_default(),
        };
        if role == Role::Switch {
            sizes.pop();
            sizes.extend(take_sizes(key::CASE_SEGMENTS).unwrap_or_default());
        }
        let targets = draft.successors.len();
        if targets == 0
            || sizes.len() != targets + 1
            || sizes.iter().sum::<u64>() != draft.operands.len() as u64
        {
            let message = match role {
                Role::Branch => format!("expected 1 successor, found {targets}"),
                _ => format!(
                    "the segment sizes do not divide the operands among {targets} successors"
                ),
            };
            return Err(self.stop(span, rules::ARITY, message));
        }
        let mut arguments = draft.operands.drain(sizes[0] as usize..);
        for (successor, &size) in draft.successors.iter_mut().zip(&sizes[1..]) {
            successor.arguments.extend(arguments.by_ref().take(size as usize));
        }
        Ok(())
    }

    /// `^name` or `^name(%a, %b : T, U)`
    pub fn successor(&mut self) -> Parsed<Successor> {
        let mut successor =
            Successor { block: self.block_name(false)?, arguments: SmallVec::new() };
        if self.eat(b'(') && !self.eat(b')') {
            let (mut names, mut types) = (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 4]>::new());
            self.list(b':', |parser| parser.value_name().map(|name| names.push(name)))?;
            let start = self.at;
            self.types(&mut types)?;
            self.check_type_count(names.len(), types.len(), start)?;
            self.expect(b')')?;
            let values = names.into_iter().zip(types).map(|(name, ty)| self.use_value(name, ty));
            successor.arguments.extend(values);
        }
        Ok(successor)
    }

    /// `{ blocks }`, for an operation of this role. `arguments` are those of the first block.
    pub fn region(&mut self, role: Role, arguments: &[(ValueName, TypeId)]) -> Parsed<RegionId> {
        self.expect(b'{')?;
        let region = self.ir.new_region();
        self.open_scope(region);
        self.parents.push(role);
        let has_entry = !arguments.is_empty() || !matches!(self.peek(), b'}' | b'^');
        if !arguments.is_empty() && self.peek() == b'^' {
            let message = "the first block has the function's arguments, and so takes no label";
            self.error(Span::new(self.at, self.name_end(self.at + 1)), rules::BLOCK, message);
            self.ir[region].is_incomplete = true;
        }
        if has_entry {
            let entry = self.ir.append_block(region);
            for &(name, ty) in arguments {
                let value = self.define_value(name, ty);
                self.ir.add_argument(entry, value);
            }
        }
        self.nested(|parser| parser.blocks(region))?;
        self.parents.pop();
        self.close_scope(role.is_isolated());
        Ok(region)
    }

    /// Labels and operations, up to and with the closing brace.
    fn blocks(&mut self, region: RegionId) -> Parsed {
        let mut form = self.spare_forms.pop().unwrap_or_default();
        while !self.eat(b'}') {
            let start = self.at;
            let outcome = match self.ir[region].blocks.last() {
                _ if self.at_end() => return Err(self.unbalanced("an operation or `}`")),
                Some(&block) if self.peek() != b'^' => self.operation(block, &mut form),
                _ => self.block_header(),
            };
            if let Err(stop) = outcome {
                self.recover(stop, start, region)?;
                if self.ir[region].blocks.is_empty() {
                    self.ir.append_block(region);
                }
            }
        }
        self.spare_forms.push(form);
        Ok(())
    }

    /// `^name(%a: T):`
    fn block_header(&mut self) -> Parsed {
        let block = self.block_name(true)?;
        if self.eat(b'(') {
            self.list(b')', |parser| {
                let name = parser.value_name()?;
                parser.expect(b':')?;
                let ty = parser.ty()?;
                let value = parser.define_value(name, ty);
                parser.ir.add_argument(block, value);
                parser.location()
            })?;
        }
        self.expect(b':')
    }
}
