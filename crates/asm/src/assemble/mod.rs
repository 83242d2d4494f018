//! The assembler: from text to words.

mod instruction;
mod lexer;
mod literal;
mod opcodes;
mod operand;
mod source_map;
mod symbols;

use foldhash::HashMap;
use spirula_base::{Diagnostic, Rule, Source, Span, closest};
use spirula_spirv::binary::Header;
use spirula_spirv::grammar::{Enumerant, ExtInstSet, Instruction, OperandKind};
use spirula_spirv::{TargetEnv, Version};

use self::instruction::Current;
use self::lexer::{Lexer, Token};
use self::opcodes::KnownOpcodes;
pub use self::source_map::SourceMap;
use self::symbols::Symbols;
use crate::{MAX_ERRORS, note_error_limit, rules};

/// The longest text, in bytes.
const MAX_TEXT: usize = 1 << 30;

/// How to assemble.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssembleOptions {
    /// What sets the module's version. Without it, a `; Version: 1.3` comment at the top of the
    /// text does, and without that the version is the latest.
    pub target_env: Option<TargetEnv>,
    /// Whether `%7` becomes id 7. Otherwise ids count up in the order of their first use.
    pub preserve_numeric_ids: bool,
}

/// Assembles a text into a module's words, or finds its errors.
pub fn assemble(source: &Source, options: &AssembleOptions) -> Result<Vec<u32>, Vec<Diagnostic>> {
    Ok(Assembler::new(source, options, None).run()?.words)
}

/// Assembles a text, and also tells where each instruction came from.
pub fn assemble_with_map<'s>(
    source: &'s Source<'s>,
    options: &AssembleOptions,
) -> Result<(Vec<u32>, SourceMap<'s>), Vec<Diagnostic>> {
    let Assembler { words, origins, symbols, .. } =
        Assembler::new(source, options, Some(Vec::new())).run()?;
    let map = SourceMap::new(source, &words, &origins.unwrap_or_default(), symbols);
    Ok((words, map))
}

/// Why an instruction is not read on by its grammar.
enum Stop {
    /// It has an error, which is reported or follows from one that is.
    Error,
    /// A raw word such as `!7` has been read, and the grammar no longer applies.
    RawWord,
}

type Step<T = ()> = Result<T, Stop>;

struct Assembler<'s> {
    source: &'s Source<'s>,
    version: Version,
    lexer: Lexer<'s>,
    symbols: Symbols<'s>,
    opcodes: KnownOpcodes<'s>,
    /// The other names that were looked up in the grammar.
    enumerants: HashMap<(OperandKind, &'s [u8]), &'static Enumerant>,
    extended: HashMap<(ExtInstSet, &'s [u8]), &'static Instruction>,
    current: Current<'s>,
    words: Vec<u32>,
    /// If wanted: the first word of each instruction, and its text.
    origins: Option<Vec<(usize, Span)>>,
    diagnostics: Vec<Diagnostic>,
}

impl<'s> Assembler<'s> {
    fn new(
        source: &'s Source<'s>,
        options: &AssembleOptions,
        origins: Option<Vec<(usize, Span)>>,
    ) -> Self {
        let text = if source.text().len() > MAX_TEXT { "" } else { source.text() };
        let version = options.target_env.map(TargetEnv::spirv_version);
        let mut words = Vec::with_capacity(Header::WORDS + text.len() / 6);
        words.resize(Header::WORDS, 0);
        Self {
            source,
            version: version.or_else(|| commented_version(text)).unwrap_or(Version::LATEST),
            lexer: Lexer::new(text, 0),
            symbols: Symbols::new(text, options.preserve_numeric_ids),
            opcodes: KnownOpcodes::default(),
            enumerants: HashMap::default(),
            extended: HashMap::default(),
            current: Current::default(),
            words,
            origins,
            diagnostics: Vec::new(),
        }
    }

    fn run(mut self) -> Result<Self, Vec<Diagnostic>> {
        if let Some(problem) = unfit_text(self.source.text()) {
            self.error(rules::SYNTAX, Span::default(), problem.to_owned());
            return Err(self.diagnostics);
        }
        while !self.lexer.is_at_end() && self.diagnostics.len() < MAX_ERRORS {
            let (first_word, start) = (self.words.len(), self.lexer.at);
            if self.instruction().is_err() {
                self.recover();
            }
            if let Some(origins) = &mut self.origins {
                origins.push((first_word, Span::new(start, self.lexer.taken_end)));
            }
        }
        if !self.lexer.is_at_end() {
            note_error_limit(&mut self.diagnostics);
        }
        let header =
            Header { version: self.version, generator: 0, bound: self.symbols.bound(), schema: 0 };
        self.words[..Header::WORDS].copy_from_slice(&header.words());
        if self.diagnostics.is_empty() { Ok(self) } else { Err(self.diagnostics) }
    }

    #[cold]
    fn error(&mut self, rule: &'static Rule, span: Span, message: String) -> Stop {
        self.diagnostics.push(Diagnostic::error(rule, self.source.place(span), message));
        Stop::Error
    }

    /// Reports a token that is not what the grammar wants.
    #[cold]
    fn expected(&mut self, rule: &'static Rule, wanted: &str, found: Token) -> Stop {
        let message = format!("expected {wanted}, found {}", quoted(found));
        self.error(rule, found.span(), message)
    }

    /// Adds the closest of `names` to the last error, as a suggestion.
    fn suggest<'n>(&mut self, found: &str, names: impl IntoIterator<Item = &'n str>) {
        if let Some((last, name)) = self.diagnostics.last_mut().zip(closest(found, names)) {
            last.notes.push(format!("did you mean `{name}`?"));
        }
    }
}

/// A token as messages show it.
fn quoted(token: Token) -> String {
    const LONGEST: usize = 60;
    if token.text.is_empty() {
        return "the end of the text".to_owned();
    }
    let line = token.text.split(['\n', '\r']).next().unwrap_or_default();
    let shown = &line[..line.floor_char_boundary(LONGEST)];
    let rest = if shown.len() < token.text.len() { "..." } else { "" };
    // Pasted text has these, and they look like the blanks that they are not.
    format!("`{}{rest}`", shown.replace('\u{a0}', "\\u{a0}"))
}

fn unfit_text(text: &str) -> Option<&'static str> {
    match text.as_bytes() {
        [] => Some("the input is empty"),
        [3, 2, 0x23, 7, ..] | [7, 0x23, 2, 3, ..] => {
            Some("expected assembly text, but the input seems to be a SPIR-V binary")
        }
        _ if text.trim_start().starts_with(['#', '/']) && text.contains("#version") => {
            Some("expected assembly text, but the input seems to be GLSL")
        }
        _ => (text.len() > MAX_TEXT).then_some("the text is larger than the limit of 1 GiB"),
    }
}

/// The version in the comments that a disassembler puts first.
fn commented_version(text: &str) -> Option<Version> {
    let lines = text.split(['\n', '\r']).map(str::trim);
    let mut comments = lines.take_while(|line| line.is_empty() || line.starts_with(';'));
    let minor = comments.find_map(|line| line.strip_prefix("; Version: 1.")?.parse().ok())?;
    Some(Version { major: 1, minor }).filter(|&version| version <= Version::LATEST)
}
