//! The custom forms that pieces cannot describe.

use spirula_base::scan;

use super::form::Form;
use super::{Parsed, Parser};
use crate::dialect::{Enumeration, Family, Holds, Role};
use crate::ir::{Attribute, AttributeId, Name, Named, Shaped, Sign, Type, TypeId, key};
use crate::rules;

impl Parser<'_> {
    pub fn by_hand(&mut self, family: &Family, form: &mut Form) -> Parsed {
        match family.role {
            role if role.is_module() => self.module(role, form),
            role if role.is_function() => self.function(role, form),
            Role::Selection | Role::Loop => self.construct(family, form),
            Role::Constant => self.constant(form),
            Role::SpecOperation => self.specialization_operation(form),
            Role::Switch => self.switch(form),
            Role::CopyMemory => self.copy_memory(form),
            Role::BlockWrite => self.block_write(form),
            _ => Err(self.expected("the generic form, with the operation's name in quotes")),
        }
    }

    fn add_enum(&mut self, form: &mut Form, key: Name, enumeration: Enumeration, value: u32) {
        form.draft.attributes.push((key, self.ir.intern(Attribute::Enum(enumeration, value))));
    }

    fn keyword_dictionary(&mut self, form: &mut Form) -> Parsed {
        if self.eat_word("attributes") {
            self.dictionary(&mut form.draft.attributes)
        } else {
            Ok(())
        }
    }

    fn module(&mut self, role: Role, form: &mut Form) -> Parsed {
        if self.peek() == b'@' {
            self.symbol_name(form)?;
        }
        if role == Role::Module {
            for (key, enumeration) in [
                (key::ADDRESSING_MODEL, Enumeration::AddressingModel),
                (key::MEMORY_MODEL, Enumeration::MemoryModel),
            ] {
                let value = self.enumerant(enumeration)?;
                self.add_enum(form, key, enumeration, value);
            }
            if self.eat_word("requires") {
                form.draft.attributes.push((key::VCE_TRIPLE, self.requirements_attribute()?));
            }
        }
        self.keyword_dictionary(form)?;
        let region = self.region(role, &[])?;
        if self.ir[region].blocks.is_empty() {
            self.ir.append_block(region);
        }
        form.draft.region = Some(region);
        Ok(())
    }

    fn function(&mut self, role: Role, form: &mut Form) -> Parsed {
        let visibility = self.peek_word();
        if role == Role::BuiltinFunction && matches!(visibility, "private" | "public" | "nested") {
            self.expect_word(visibility)?;
            form.draft.attributes.push((key::SYMBOL_VISIBILITY, self.ir.intern_string(visibility)));
        }
        self.symbol_name(form)?;
        let (mut inputs, mut results) = (Parameters::default(), Parameters::default());
        let mut arguments = Vec::new();
        self.expect(b'(')?;
        let is_named = self.peek() == b'%';
        self.list(b')', |parser| {
            let name = is_named.then(|| parser.value_name()).transpose()?;
            if is_named {
                parser.expect(b':')?;
            }
            let ty = parser.parameter(&mut inputs)?;
            arguments.extend(name.map(|name| (name, ty)));
            parser.location()
        })?;
        if self.eat_arrow() {
            if self.eat(b'(') {
                self.list(b')', |parser| parser.parameter(&mut results).map(drop))?;
            } else {
                results.types.push(self.ty()?);
            }
        }
        self.add_signature(form, inputs, results);
        if role == Role::Function {
            let control = self.quoted_enumerant(Enumeration::FunctionControl)?;
            self.add_enum(form, key::FUNCTION_CONTROL, Enumeration::FunctionControl, control);
        }
        self.keyword_dictionary(form)?;
        let start = self.at;
        let has_body = self.peek() == b'{';
        let region = if has_body { self.region(role, &arguments)? } else { self.ir.new_region() };
        if has_body && role == Role::BuiltinFunction && self.ir[region].blocks.is_empty() {
            return Err(self.stop(self.span_from(start), rules::BLOCK, "the body is empty"));
        }
        form.draft.region = Some(region);
        Ok(())
    }

    /// A type, and perhaps its attributes.
    fn parameter(&mut self, parameters: &mut Parameters) -> Parsed<TypeId> {
        let ty = self.ty()?;
        let mut entries = Vec::new();
        if self.peek() == b'{' {
            self.dictionary(&mut entries)?;
        }
        parameters.types.push(ty);
        parameters.attributes.push(entries);
        Ok(ty)
    }

    fn add_signature(&mut self, form: &mut Form, inputs: Parameters, results: Parameters) {
        let lists = [
            (key::ARGUMENT_ATTRIBUTES, inputs.attributes),
            (key::RESULT_ATTRIBUTES, results.attributes),
        ];
        for (key, list) in lists {
            if list.iter().any(|entries| !entries.is_empty()) {
                let list =
                    list.into_iter().map(|entries| self.ir.intern_dictionary(entries)).collect();
                form.draft.attributes.push((key, self.ir.intern(Attribute::Array(list))));
            }
        }
        let ty = Type::Function { inputs: inputs.types.into(), results: results.types.into() };
        let ty = Attribute::Type(self.ir.intern_type(ty));
        form.draft.attributes.push((key::FUNCTION_TYPE, self.ir.intern(ty)));
    }

    /// `control(Unroll) -> i32 { ... }`
    fn construct(&mut self, family: &Family, form: &mut Form) -> Parsed {
        let control = family.attributes[0];
        if let Holds::Enum(enumeration) = control.holds
            && self.eat_word("control")
        {
            self.expect(b'(')?;
            let value = self.enumerant(enumeration)?;
            self.add_enum(form, control.key, enumeration, value);
            self.expect(b')')?;
        }
        if self.eat_arrow() {
            self.types(&mut form.result_types)?;
        }
        form.draft.region = Some(self.region(family.role, &[])?);
        Ok(())
    }

    /// A constant takes the rest of its line, which is most often that of an earlier one.
    fn constant(&mut self, form: &mut Form) -> Parsed {
        const LONGEST_REUSED: usize = 256;
        let (start, rest) = (self.at, self.rest());
        let rest = &rest[..rest.len().min(LONGEST_REUSED)];
        let line = &rest[..scan::position(rest, |bytes| scan::below(bytes, b' '))];
        let mut known = self.spelled_constants.get(line).copied();
        if known.is_some() {
            self.advance_to(start + line.len());
            known.take_if(|_| matches!(self.peek(), b':' | b'<'));
        }
        let (value, ty) = match known {
            Some(known) => known,
            None => {
                (self.previous_end, self.at) = (start, start);
                let constant = self.constant_value()?;
                if self.previous_end == start + line.len() && line.len() < LONGEST_REUSED {
                    self.spelled_constants.insert(line, constant);
                }
                constant
            }
        };
        form.draft.attributes.push((key::VALUE, value));
        form.result_types.push(ty);
        Ok(())
    }

    /// A value, and a type unless the value has the constant's own.
    pub fn constant_value(&mut self) -> Parsed<(AttributeId, TypeId)> {
        let value = self.attribute()?;
        let is_tensor = |ty| matches!(self.ir[ty], Type::Shaped { kind: Shaped::Tensor, .. });
        let is_arm_tensor =
            |ty| matches!(self.ir[ty], Type::Shaped { kind: Shaped::ArmTensor, .. });
        match self.ir.attribute_type(value) {
            Some(ty) if is_arm_tensor(ty) && self.peek() == b':' => {}
            Some(ty) if !is_tensor(ty) => return Ok((value, ty)),
            _ => {}
        }
        self.expect(b':')?;
        Ok((value, self.ty()?))
    }

    /// `wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32`
    fn specialization_operation(&mut self, form: &mut Form) -> Parsed {
        self.expect_word("wraps")?;
        let mut inner = Form::default();
        let (kind, span) = self.nested(|parser| parser.generic_form(&mut inner))?;
        let [ty] = inner.result_types[..] else {
            let message = "the wrapped operation must have one result";
            return Err(self.stop(span, rules::ARITY, message));
        };
        let region = self.ir.new_region();
        let block = self.ir.append_block(region);
        let result = self.ir.new_value(ty);
        inner.draft.results.push(result);
        let wrapped = self.ir.create(kind, span, &mut inner.draft);
        self.ir.append(block, wrapped);
        inner.draft.operands.push(result);
        let kind = self.kind("spirv.mlir.yield", span)?;
        let end = self.ir.create(kind, span, &mut inner.draft);
        self.ir.append(block, end);
        form.draft.region = Some(region);
        form.result_types.push(ty);
        self.optional_dictionary(form)
    }

    /// `%a : i32, [default: ^bb1, 0: ^bb2]`
    fn switch(&mut self, form: &mut Form) -> Parsed {
        let selector = self.value_name()?;
        self.expect(b':')?;
        let start = self.at;
        let ty = self.ty()?;
        let Type::Integer { width, .. } = self.ir[ty] else {
            let message = format!("the selector must be an integer, found `{}`", self.show(ty));
            return Err(self.stop(self.span_from(start), rules::OPERAND_TYPE, message));
        };
        form.operands.push((Some(selector), Some(ty)));
        self.expect_tokens(", [")?;
        if !self.eat_word("default") {
            self.previous_end = self.at;
            return Err(self.expected("`default`, which comes first"));
        }
        self.expect(b':')?;
        form.draft.successors.push(self.successor()?);
        // A signed selector's literals are printed as unsigned, so both ranges must be read.
        let signless = self.ir.intern_type(Type::Integer { width, sign: Sign::Signless });
        let mut literals = Vec::new();
        while self.eat(b',') {
            let number = self.number()?;
            literals.push(self.scalar_bits(number, signless)?);
            self.expect(b':')?;
            form.draft.successors.push(self.successor()?);
        }
        self.expect(b']')?;
        if !literals.is_empty() {
            let ty =
                self.ir.intern_type(Type::Vector { element: ty, length: literals.len() as u32 });
            form.draft.attributes.push((key::LITERALS, self.ir.intern_dense(ty, literals)));
        }
        self.optional_dictionary(form)
    }

    /// `"Function" %target, "Input" %source ["Volatile"], ["Aligned", 4] : f32`
    fn copy_memory(&mut self, form: &mut Form) -> Parsed {
        let target = (self.quoted_enumerant(Enumeration::StorageClass)?, self.value_name()?);
        self.expect(b',')?;
        let source = (self.quoted_enumerant(Enumeration::StorageClass)?, self.value_name()?);
        self.memory_access(form, key::MEMORY_ACCESS, key::ALIGNMENT)?;
        if self.eat(b',') {
            self.memory_access(form, key::SOURCE_MEMORY_ACCESS, key::SOURCE_ALIGNMENT)?;
        }
        // MLIR prints the dictionary before the type, and reads it after.
        self.optional_dictionary(form)?;
        self.expect(b':')?;
        let pointee = self.ty()?;
        for (storage, name) in [target, source] {
            let ty = self.ir.intern_type(Type::Pointer { pointee, storage: storage.into() });
            form.operands.push((Some(name), Some(ty)));
        }
        self.optional_dictionary(form)
    }

    fn memory_access(&mut self, form: &mut Form, access: Name, alignment: Name) -> Parsed {
        if !self.eat(b'[') {
            return Ok(());
        }
        let mask = self.quoted_enumerant(Enumeration::MemoryAccess)?;
        self.add_enum(form, access, Enumeration::MemoryAccess, mask);
        if self.eat(b',') {
            form.draft.attributes.push((alignment, self.bare_i32()?));
        }
        self.expect(b']')
    }

    /// `"StorageBuffer" %pointer, %value : i32`. MLIR prints it without the storage class.
    fn block_write(&mut self, form: &mut Form) -> Parsed {
        let has_storage = self.peek() == b'"';
        let storage =
            has_storage.then(|| self.quoted_enumerant(Enumeration::StorageClass)).transpose()?;
        let pointer = self.value_name()?;
        self.expect(b',')?;
        let value = self.value_name()?;
        self.expect(b':')?;
        let ty = self.ty()?;
        let pointee = if self.ir.vector_length(ty).is_some() { self.ir.component(ty) } else { ty };
        let pointer_type = match storage {
            Some(storage) => {
                self.ir.intern_type(Type::Pointer { pointee, storage: storage.into() })
            }
            None => self.known_type(pointer).unwrap_or(TypeId::NONE),
        };
        form.operands.extend([(Some(pointer), Some(pointer_type)), (Some(value), Some(ty))]);
        Ok(())
    }
}

/// The arguments or the results of a function.
#[derive(Default)]
struct Parameters {
    types: Vec<TypeId>,
    attributes: Vec<Vec<Named>>,
}
