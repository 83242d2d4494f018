//! Passes over inactive text without cutting it into tokens.

use super::Lexer;
use super::cursor::Cursor;
use crate::output::Output;
use crate::scan;

impl Lexer {
    /// Moves to just after the next `#` that starts a line. Returns false at the end of the file.
    pub fn skip_to_directive(&mut self, output: &mut Output<'_>) -> bool {
        let bytes = &self.source.text().as_bytes()[..self.length];
        let cursor = &mut self.cursor;
        // Up to here the text has been searched, and is to be read byte by byte.
        let mut searched = 0;
        while let Some(&byte) = bytes.get(cursor.at) {
            match (byte, bytes.get(cursor.at + 1)) {
                (b'\n', _) if cursor.at >= searched => searched = cursor.pass_plain_lines(bytes),
                (b' ' | b'\t', _) => cursor.at += scan::spaces(bytes, cursor.at).max(1),
                (b'\n' | b'\r', _) => {
                    cursor.pass_line_break(scan::line_break(bytes, cursor.at));
                    cursor.at_line_start = true;
                }
                (b'#', _) if cursor.at_line_start => {
                    cursor.at += 1;
                    cursor.at_line_start = false;
                    return true;
                }
                (b'/', Some(b'/')) => cursor.line_comment(bytes, output),
                (b'/', Some(b'*')) => cursor.block_comment(bytes, output),
                (b'\\', Some(b'\n' | b'\r')) => {
                    cursor.pass_line_break(scan::continuation(bytes, cursor.at));
                }
                (b'"', _) => {
                    cursor.at_line_start = false;
                    cursor.pass_string(bytes);
                }
                _ => {
                    cursor.at_line_start = false;
                    let rest = &bytes[cursor.at + 1..];
                    let matters = |&byte: &u8| MATTERS_WHEN_SKIPPING[usize::from(byte)];
                    cursor.at += 1 + rest.iter().position(matters).unwrap_or(rest.len());
                }
            }
        }
        false
    }
}

const MATTERS_WHEN_SKIPPING: [bool; 256] = {
    let mut table = [false; 256];
    let (bytes, mut index) = (b"\n\r/\\\"", 0);
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

impl Cursor {
    /// From a line break, passes the lines that have no directive, comment or continuation, and
    /// returns where the first such character is. Lone CRs would spoil the count of lines.
    fn pass_plain_lines(&mut self, bytes: &[u8]) -> usize {
        let rest = &bytes[self.at..];
        let plain = &rest[..memchr::memchr3(b'#', b'/', b'\\', rest).unwrap_or(rest.len())];
        let end = self.at + plain.len();
        if memchr::memchr_iter(b'\r', plain).all(|at| plain.get(at + 1) == Some(&b'\n')) {
            self.line = self.line.wrapping_add(memchr::memchr_iter(b'\n', plain).count() as i32);
            self.at += plain.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
            self.at_line_start = true;
        }
        end
    }
}
