//! Pieces of English that many messages need.

use std::fmt::Display;

/// As in "`a`, `b` or `c`".
pub fn alternatives(names: impl IntoIterator<Item = impl Display>) -> String {
    either(names.into_iter().map(|name| format!("`{name}`")))
}

/// As in "a, b or c".
pub fn either(phrases: impl IntoIterator<Item = impl Display>) -> String {
    let phrases: Vec<_> = phrases.into_iter().map(|phrase| phrase.to_string()).collect();
    match phrases.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => phrases.concat(),
    }
}

/// As in "1 member" and "2 members".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
