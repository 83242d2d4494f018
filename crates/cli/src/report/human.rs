//! The `human` format: excerpts with marks.

use annotate_snippets::{
    Annotation, AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet,
};
use spirula_base::{Diagnostic, Excerpt, Place};

use crate::terminal::{printable, stderr_has_color};

pub fn render(file: &str, diagnostics: &[Diagnostic]) -> String {
    let renderer = if stderr_has_color() { Renderer::styled() } else { Renderer::plain() };
    diagnostics.iter().map(|found| renderer.render(&groups(file, found)) + "\n\n").collect()
}

fn groups<'a>(file: &'a str, diagnostic: &'a Diagnostic) -> Vec<Group<'a>> {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(printable(&diagnostic.message)).id(diagnostic.rule.name());
    let notes = diagnostic.notes.iter().map(|note| {
        Level::NOTE.message(note.lines().map(printable).collect::<Vec<_>>().join("\n"))
    });
    let main = Group::with_title(title)
        .elements(elements(file, &diagnostic.place, AnnotationKind::Primary))
        .elements(diagnostic.vuid.map(|vuid| Level::NOTE.with_name("vulkan").message(vuid)))
        .elements(notes);
    let related = diagnostic.related.iter().map(|related| {
        Group::with_title(Level::NOTE.secondary_title(printable(&related.message)))
            .elements(elements(file, &related.place, AnnotationKind::Context))
    });
    std::iter::once(main).chain(related).collect()
}

/// The source line of a place, and its instruction unless the source is the assembly itself.
fn elements<'a>(file: &'a str, place: &'a Place, kind: AnnotationKind) -> Vec<Element<'a>> {
    let mut elements = Vec::new();
    if let Some(location) = &place.location {
        let (path, line) = (printable(&location.file), location.line as usize);
        elements.push(match &place.source {
            Some(source) => {
                snippet(source, location.column, kind).path(path).line_start(line).into()
            }
            None => Origin::path(path).line(line).char_column(location.column as usize).into(),
        });
        if location.file == file && place.source.is_some() {
            return elements;
        }
    }
    match (place.instruction, &place.assembly) {
        (Some(number), Some(assembly)) => {
            let snippet = snippet(assembly, 1, kind).path(printable(file));
            elements.push(snippet.line_start(number as usize).into());
        }
        (Some(number), None) => {
            elements.push(Origin::path(printable(file)).line(number as usize).into())
        }
        (None, _) if elements.is_empty() => elements.push(Origin::path(printable(file)).into()),
        (None, _) => {}
    }
    elements
}

fn snippet<'a>(
    excerpt: &Excerpt,
    column: u32,
    kind: AnnotationKind,
) -> Snippet<'a, Annotation<'a>> {
    const WIDEST_PADDING: usize = 1 << 16;
    let Excerpt { text, mark, .. } = excerpt;
    // The renderer counts the column itself, so blanks stand in for the start of a cut line.
    let cut = (column as usize).saturating_sub(text[..mark.start].chars().count() + 1);
    let mut shown = " ".repeat(cut.min(WIDEST_PADDING)) + &printable(&text[..mark.start]);
    let start = shown.len();
    shown += &printable(&text[mark.clone()]);
    let end = shown.len();
    shown += &printable(&text[mark.end..]);
    Snippet::source(shown).annotation(kind.span(start..end))
}
