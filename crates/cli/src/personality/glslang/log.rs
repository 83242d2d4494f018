//! The log, in the frame that editors and build tools parse.

use std::io::{self, IsTerminal};

use spirula_base::Severity;
use spirula_glsl::link::Program;
use spirula_glsl::tree::Tree;
use spirula_glsl::{Audience, Message, Unit, dump};

use super::settings::Settings;

use crate::terminal::{printable, printable_lines, write_stderr};

pub struct Log<'a> {
    settings: &'a Settings,
    pub text: String,
}

impl<'a> Log<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, text: String::new() }
    }

    /// Writes the text so far to standard error.
    pub fn flush(&mut self) {
        if !self.text.is_empty() && !self.settings.silent {
            self.text.push('\n');
            let tamed = io::stderr().is_terminal().then(|| printable_lines(&self.text));
            write_stderr(tamed.as_ref().unwrap_or(&self.text));
        }
        self.text.clear();
    }

    /// Names the file whose messages follow.
    pub fn file(&mut self, name: &str) {
        if !self.settings.quiet && !self.settings.silent {
            write_stderr(&format!("{}\n", printable(name)));
        }
        // As in glslang, this fails nothing.
        if self.settings.source_entry.as_ref().is_some_and(|name| name != "main") {
            self.text += "ERROR: in GLSL, the source entry point should be `main`\n";
        }
    }

    /// The tree of a unit, if that is asked for.
    pub fn tree(&mut self, tree: &Tree, unit: &Unit) {
        if self.settings.dump_tree {
            self.text += &dump::tree(tree, unit);
        }
    }

    pub fn messages(&mut self, tree: &Tree, unit: &Unit) {
        unit.messages.iter().for_each(|message| self.message(tree, message));
        let errors = unit
            .messages
            .iter()
            .filter(|it| it.is_error() && it.audience != Audience::Native)
            .count();
        if errors > 0 {
            self.text += &format!("ERROR: {errors} compilation errors.  No code generated.\n\n");
        }
    }

    /// The linker's messages, and the linked trees if they are asked for.
    pub fn program(&mut self, tree: &Tree, program: &Program) {
        for stage in &program.stages {
            if self.settings.dump_tree {
                self.text += &format!("\nLinked {} stage:\n\n", stage.dialect.stage.name());
            }
            stage.messages.iter().for_each(|message| self.message(tree, message));
        }
        program.messages.iter().for_each(|message| self.message(tree, message));
        if self.settings.dump_tree {
            self.text.push('\n');
            self.text.extend(program.stages.iter().map(|stage| dump::tree(tree, stage)));
        }
    }

    pub fn message(&mut self, tree: &Tree, message: &Message) {
        let is_muted = message.severity == Severity::Warning
            && self.settings.no_warnings
            && !message.position.is_none()
            && message.rule != spirula_glsl::rules::EXTENSION
            && !spirula_glsl_pp::rules::ALL.contains(&message.rule);
        if message.audience == Audience::Native || is_muted {
            return;
        }
        let severity = if message.is_error() { "ERROR" } else { "WARNING" };
        let (token, text) =
            (printable(&message.token), printable(message.log_text.unwrap_or(&message.text)));
        self.text += &match (message.position.is_none(), token.is_empty()) {
            (true, true) => format!("{severity}: {text}\n"),
            (true, false) => format!("{severity}: {token}: {text}\n"),
            (false, _) => {
                // The frame has a space before a last detail, which follows a colon or is empty.
                let space = if text.contains(": ") { "" } else { " " };
                format!("{severity}: {}: '{token}' : {text}{space}\n", self.place(tree, message))
            }
        };
    }

    fn place(&self, tree: &Tree, message: &Message) -> String {
        let logical = tree.map.logical_file(message.position);
        let mut file =
            if logical.number < 0 { logical.number.to_string() } else { logical.to_string() };
        if self.settings.absolute_paths
            && logical.name.is_some()
            && let Ok(path) = std::path::absolute(&file)
        {
            file = path.display().to_string();
        }
        let place = format!("{}:{}", printable(&file), message.position.line);
        match self
            .settings
            .error_column
            .then(|| tree.map.place(message.position).location)
            .flatten()
        {
            Some(location) => format!("{place}:{}", location.column),
            None => place,
        }
    }
}
