//! One small change to a text in any of the languages.

use fastrand::Rng;

/// Numbers at which widths, ranges and formats end.
const EDGES: [&str; 14] = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "8",
    "16",
    "64",
    "65536",
    "2147483647",
    "4294967295",
    "18446744073709551615",
    "0x80000000",
    "1e39",
];

/// A copy of `text` in which a word or a line is replaced, repeated, moved or left out.
pub fn mutate(text: &str, random: &mut Rng) -> Option<String> {
    let by_line = random.u8(..3) == 0;
    let mut pieces: Vec<&str> =
        if by_line { text.split_inclusive('\n').collect() } else { words(text) };
    let solid: Vec<usize> = (0..pieces.len()).filter(|&at| !pieces[at].trim().is_empty()).collect();
    let (at, other) = (*random.choice(&solid)?, *random.choice(&solid)?);
    let old = pieces[at];
    match random.u8(..if by_line { 4 } else { 10 }) {
        0 => pieces[at] = "",
        1 => pieces.insert(at, pieces[other]),
        2 => pieces.swap(at, other),
        3 => pieces[at] = pieces[other],
        _ if old.starts_with(|first: char| first.is_ascii_digit()) => {
            pieces[at] = random.choice(EDGES)?;
        }
        choice => {
            // What stands before the same thing as `old` does is likely to fit in its place.
            let context = |at: usize| (is_word(pieces[at]), pieces.get(at + 1).copied());
            let alike = solid.iter().filter(|&&other| context(other) == context(at));
            let new = pieces[*random.choice(alike.collect::<Vec<_>>())?];
            if choice == 4 {
                pieces.iter_mut().filter(|piece| **piece == old).for_each(|piece| *piece = new);
            }
            pieces[at] = new;
        }
    }
    Some(pieces.concat())
}

fn is_word(piece: &str) -> bool {
    piece.starts_with(|first: char| first.is_alphanumeric() || "_%".contains(first))
}

/// Names and numbers, and each other character alone.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let mut end = first.len_utf8();
        if is_word(text) {
            let rest = text[end..].trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
            end = text.len() - rest.len();
        }
        words.push(&text[..end]);
        text = &text[end..];
    }
    words
}
