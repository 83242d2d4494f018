//! Modules that are spelled out in text: as an array in source code, or as a hex dump.

use spirula_spirv::binary::MAGIC;

/// The bytes that a text spells, from the magic number on.
pub fn bytes(text: &str) -> Option<Vec<u8>> {
    from_array(text).or_else(|| from_dump(text)).or_else(|| from_digits(text))
}

/// An array of words or bytes, as C and its kin write it.
fn from_array(text: &str) -> Option<Vec<u8>> {
    let uncommented: String = (text.split("/*"))
        .flat_map(|part| lines(part.split_once("*/").map_or(part, |(_, after)| after)))
        .flat_map(|line| [line.split("//").next().unwrap_or_default(), " "])
        .collect();
    uncommented.split(['{', '}', '[', ']']).find_map(|list| {
        let numbers: Vec<u32> = tokens(list).map(literal).collect::<Option<_>>()?;
        let bytes = if numbers.first() == Some(&MAGIC) {
            numbers.iter().flat_map(|word| word.to_le_bytes()).collect()
        } else {
            numbers.iter().map(|&byte| u8::try_from(byte).ok()).collect::<Option<Vec<_>>>()?
        };
        starts_with_magic(&bytes).then_some(bytes)
    })
}

fn literal(token: &str) -> Option<u32> {
    let token = token.trim_end_matches(['u', 'U', 'l', 'L']);
    match ["0x", "0X", "x", "X"].iter().find_map(|prefix| token.strip_prefix(prefix)) {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        // A dump pads its numbers with zeros.
        None if token.len() > 1 && token.starts_with('0') => None,
        None => token.parse().ok(),
    }
}

/// The output of `xxd`, `hexdump` or `od`, in groups of one, two or four bytes.
fn from_dump(text: &str) -> Option<Vec<u8>> {
    let groups = || lines(text).flat_map(|line| tokens(without_margins(line)));
    [2, 4, 8].into_iter().find_map(|digits| {
        // A number of another width is an offset.
        let alike = groups().filter(|group| group.len() == digits);
        let mut bytes: Vec<u8> = alike.filter_map(hex_bytes).flatten().collect();
        if digits == 4 && !starts_with_magic(&bytes) {
            bytes.as_chunks_mut().0.iter_mut().for_each(|pair: &mut [u8; 2]| pair.reverse());
        }
        starts_with_magic(&bytes).then_some(bytes)
    })
}

/// A line of a dump without the characters on its right, and without an offset that has a colon.
fn without_margins(line: &str) -> &str {
    match line.split_once(": ") {
        Some((offset, rest)) if hex_bytes(offset).is_some() => rest.split("  ").next(),
        _ => line.split(['|', '>']).next(),
    }
    .unwrap_or_default()
}

/// Nothing but digits, as from `xxd -p`.
fn from_digits(text: &str) -> Option<Vec<u8>> {
    hex_bytes(&text.split_whitespace().collect::<String>()).filter(|bytes| starts_with_magic(bytes))
}

fn hex_bytes(digits: &str) -> Option<Vec<u8>> {
    let pairs = digits.as_bytes().chunks(2);
    pairs.map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()).collect()
}

fn starts_with_magic(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC.to_le_bytes()) || bytes.starts_with(&MAGIC.to_be_bytes())
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').filter(|it| !it.is_empty())
}
