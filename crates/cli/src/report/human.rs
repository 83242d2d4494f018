//! The `human` format: excerpts with marks.

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use spirula_base::{Diagnostic, Excerpt, Place};

use crate::terminal::{printable, stderr_has_color};

pub fn render(file: &str, diagnostics: &[Diagnostic]) -> String {
    let renderer = if stderr_has_color() { Renderer::styled() } else { Renderer::plain() };
    diagnostics.iter().map(|found| renderer.render(&groups(file, found)) + "\n\n").collect()
}

pub fn summary(errors: usize, warnings: usize) -> String {
    let counts = [(errors, "error"), (warnings, "warning")].into_iter();
    let phrases = counts
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
    format!("found {}\n", phrases.collect::<Vec<_>>().join(" and "))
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
        let line = location.line as usize;
        let origin = Origin::path(printable(&location.file));
        elements.push(origin.line(line).char_column(location.column as usize).into());
        elements.extend(place.source.iter().map(|source| snippet(source, line, &kind)));
        if location.file == file && place.source.is_some() {
            return elements;
        }
    }
    if let Some(number) = place.instruction {
        elements.push(Origin::path(format!("{}, instruction {number}", printable(file))).into());
        elements.extend(place.assembly.iter().map(|text| snippet(text, number as usize, &kind)));
    }
    if elements.is_empty() {
        elements.push(Origin::path(printable(file)).into());
    }
    elements
}

fn snippet<'a>(
    Excerpt { text, mark, .. }: &Excerpt,
    line: usize,
    kind: &AnnotationKind,
) -> Element<'a> {
    let mut shown = printable(&text[..mark.start]).into_owned();
    let start = shown.len();
    shown += &printable(&text[mark.clone()]);
    let end = shown.len();
    shown += &printable(&text[mark.end..]);
    Snippet::source(shown).line_start(line).annotation(kind.span(start..end)).into()
}
