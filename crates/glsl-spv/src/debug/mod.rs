//! Debug info: sources, lines and scopes.
//!
//! The current line and scope end with each block, so both are emitted when the next instruction
//! is located. Nothing is located between a label and its `OpPhi`.

mod symbols;
mod types;

use std::ops::Range;

use foldhash::HashMap;
use spirula_glsl::Position;
use spirula_glsl::types::{StructId, TypeId};
use spirula_grammar::{ExtInstSet, Op, ShaderDebugInfo as Debug, SourceLanguage};
use spirula_spirv::Id;
use spirula_spirv::builder::{Operands, Section};

use crate::DebugInfo;
use crate::generator::Generator;

/// The longest text that fits into one instruction beside its other operands.
const MAX_TEXT_BYTES: usize = 4 * (u16::MAX as usize - 5);

#[derive(Default)]
pub(crate) struct Debugger {
    /// Whether the declarations that are being carried out are those of globals.
    pub is_at_global_scope: bool,
    /// Whether anything follows from a change of position: lines, or a trail.
    follows_positions: bool,
    /// The id bound at each change of position, if that is asked for.
    trail: Option<Vec<(u32, Position)>>,
    /// By name.
    files: HashMap<String, File>,
    /// The `DebugCompilationUnit`.
    unit: Id,
    /// The innermost lexical scope, and whether the current block has named it.
    scope: Id,
    has_scope: bool,
    /// The file and the line that hold in the current block, and the words that say so.
    line: Option<(Id, u32)>,
    line_words: Range<usize>,
    types: HashMap<TypeId, Id>,
    /// The blocks behind the references that are being described, one inside the other.
    open_referents: Vec<StructId>,
}

#[derive(Clone, Copy, Default)]
struct File {
    /// The `OpString`.
    name: Id,
    /// The `DebugSource`.
    source: Id,
}

impl Debugger {
    pub fn new(info: DebugInfo) -> Self {
        Self { follows_positions: info.lines || info.non_semantic, ..Self::default() }
    }

    pub fn start_trail(&mut self) {
        (self.trail, self.follows_positions) = (Some(Vec::new()), true);
    }

    pub fn into_trail(self) -> Vec<(u32, Position)> {
        self.trail.unwrap_or_default()
    }

    #[inline]
    pub fn enter_block(&mut self) {
        (self.line, self.line_words, self.has_scope) = (None, 0..0, false);
    }

    pub fn end_function(&mut self) {
        self.scope = self.unit;
    }
}

impl Generator<'_> {
    /// Whether a debugger will show variables, so that each needs memory.
    pub fn describes_variables(&self) -> bool {
        self.options.debug_info.non_semantic || self.options.debug_info.lines
    }

    fn language(&self) -> (SourceLanguage, u32) {
        let dialect = self.unit.dialect;
        (
            if dialect.is_es() { SourceLanguage::ESSL } else { SourceLanguage::GLSL },
            dialect.version.into(),
        )
    }

    /// Says which language and which files the module comes from.
    pub fn describe_source(&mut self) {
        let (info, language) = (self.options.debug_info, self.language());
        if !info.lines && !self.options.strip_names {
            self.module.section(Section::Sources).push(Op::Source, language);
        }
        if !info.lines && !info.non_semantic {
            return;
        }
        let files: Vec<_> = self
            .tree
            .map
            .sources()
            .map(|source| self.file(source.name(), Some(source.text())))
            .collect();
        if info.non_semantic {
            let entry = self.unit.entry_point.map(|function| self.tree[function].position);
            let main = entry.map(|position| self.file_at(position)).or(files.first().copied());
            let (version, dwarf, language) =
                (self.uint(100), self.uint(4), self.uint(language.0.0));
            let operands = [version, dwarf, main.unwrap_or_default().source, language];
            self.debugger.unit = self.debug_global(Debug::DebugCompilationUnit, operands);
            self.debugger.scope = self.debugger.unit;
        }
    }

    fn file(&mut self, name: &str, text: Option<&str>) -> File {
        if let Some(&known) = self.debugger.files.get(name) {
            return known;
        }
        let info = self.options.debug_info;
        let mut file = File { name: self.module.string(name), source: Id::default() };
        let text = text.map(|text| text.replace('\0', " "));
        if info.lines
            && let Some(text) = &text
        {
            let (mut pieces, language) = (pieces(text), self.language());
            let section = self.module.section(Section::Sources);
            section.push(Op::Source, (language, file.name, pieces.next()));
            pieces.for_each(|piece| section.push(Op::SourceContinued, piece));
        }
        if info.non_semantic {
            let text = text.filter(|_| info.non_semantic_source).unwrap_or_default();
            let pieces: Vec<_> = pieces(&text).map(|piece| self.module.string(piece)).collect();
            file.source = self.debug_global(Debug::DebugSource, (file.name, pieces.first()));
            for piece in pieces.iter().skip(1) {
                self.debug_global(Debug::DebugSourceContinued, piece);
            }
        }
        self.debugger.files.insert(name.to_owned(), file);
        file
    }

    fn file_at(&mut self, position: Position) -> File {
        let map = &self.tree.map;
        let physical = map.resolve(position).map(|(source, _)| source).or(map.sources().next());
        let name = map.logical_file(position).name.as_deref().or(physical.map(|it| it.name()));
        self.file(name.unwrap_or_default(), None)
    }

    /// The source, line and column operands of a declaration.
    fn debug_place(&mut self, position: Position) -> [Id; 3] {
        [self.file_at(position).source, self.uint(position.line.max(0) as u32), self.uint(0)]
    }

    fn debug_operands(&mut self, instruction: Debug) -> (Id, (Id, u32)) {
        let set = self.module.import(ExtInstSet::ShaderDebugInfo.name());
        (self.ty(TypeId::VOID), (set, instruction.0))
    }

    fn debug_global(&mut self, instruction: Debug, operands: impl Operands) -> Id {
        let (void, head) = self.debug_operands(instruction);
        self.module.global(Op::ExtInst, Some(void), (head, operands))
    }

    fn debug_interned(&mut self, instruction: Debug, operands: impl Operands) -> Id {
        let (void, head) = self.debug_operands(instruction);
        self.module.intern_constant(Op::ExtInst, void, (head, operands))
    }

    fn debug_local(&mut self, instruction: Debug, operands: impl Operands) {
        let (void, head) = self.debug_operands(instruction);
        if self.flow.is_reachable {
            self.module.value(Op::ExtInst, void, (head, operands));
        }
    }

    /// Says where the next instructions come from.
    #[inline]
    pub fn locate(&mut self, position: Position) {
        self.position = position;
        if self.debugger.follows_positions {
            self.follow(position);
        }
    }

    fn follow(&mut self, position: Position) {
        if let Some(trail) = &mut self.debugger.trail {
            trail.push((self.module.bound(), position));
        }
        if self.describes_variables() && self.flow.is_reachable && !position.is_none() {
            self.emit_line(position);
        }
    }

    fn emit_line(&mut self, position: Position) {
        let (info, file, line) =
            (self.options.debug_info, self.file_at(position), position.line.max(1) as u32);
        let is_new = self.debugger.line.replace((file.name, line)) != Some((file.name, line));
        // A line that no instruction has followed would only be a step on which nothing happens.
        if is_new && self.debugger.line_words.end == self.module.function.body.len() {
            self.module.function.body.truncate(self.debugger.line_words.start);
        }
        if info.non_semantic && !std::mem::replace(&mut self.debugger.has_scope, true) {
            self.debug_local(Debug::DebugScope, self.debugger.scope);
        }
        if !is_new {
            return;
        }
        let start = self.module.function.body.len();
        if info.lines {
            self.module.emit(Op::Line, (file.name, line, 0));
        }
        if info.non_semantic {
            let (line, column) = (self.uint(line), self.uint(0));
            self.debug_local(Debug::DebugLine, [file.source, line, line, column, column]);
        }
        self.debugger.line_words = start..self.module.function.body.len();
    }

    /// Gives the next `OpFunction` a line.
    pub fn describe_function_head(&mut self, position: Position) {
        if self.options.debug_info.lines {
            let operands = (self.file_at(position).name, position.line.max(1) as u32, 0);
            self.module.function.head.push(Op::Line, operands);
        }
    }

    /// Opens a lexical scope, if scopes are described, and gives the one around it.
    #[inline]
    pub fn open_scope(&mut self, position: Position) -> Option<Id> {
        self.options.debug_info.non_semantic.then(|| self.describe_scope(position))
    }

    fn describe_scope(&mut self, position: Position) -> Id {
        let (place, outer) = (self.debug_place(position), self.debugger.scope);
        self.debugger.scope = self.debug_global(Debug::DebugLexicalBlock, (place, outer));
        self.debugger.has_scope = false;
        outer
    }

    /// Goes back to the scope that [`Self::open_scope`] gave.
    #[inline]
    pub fn close_scope(&mut self, outer: Option<Id>) {
        if let Some(outer) = outer {
            (self.debugger.scope, self.debugger.has_scope) = (outer, false);
        }
    }
}

/// `text`, cut between characters into pieces that each fit an instruction.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let piece;
        (piece, text) = text.split_at(text.floor_char_boundary(MAX_TEXT_BYTES));
        Some(piece).filter(|piece| !piece.is_empty())
    })
}
