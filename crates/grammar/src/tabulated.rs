//! Tables by opcode, built at compile time.

/// Calls a `const fn` of an [`Op`](crate::Op), with its results for the core's opcodes looked up in
/// a table.
///
/// ```
/// use spirula_grammar::{Op, tabulated};
///
/// const fn has_result(op: Op) -> bool {
///     matches!(op.info(), Some(info) if info.has_result)
/// }
/// assert!(tabulated!(has_result(Op::Load) -> bool));
/// ```
#[macro_export]
macro_rules! tabulated {
    ($($function:ident)::+($op:expr) -> $result:ty) => {{
        static TABLE: [$result; $crate::Op::CORE] = {
            let mut table = [$($function)::+($crate::Op(0)); $crate::Op::CORE];
            let mut opcode = 1;
            while opcode < table.len() {
                table[opcode] = $($function)::+($crate::Op(opcode as u16));
                opcode += 1;
            }
            table
        };
        let op: $crate::Op = $op;
        match TABLE.get(op.0 as usize) {
            Some(&result) => result,
            None => $($function)::+(op),
        }
    }};
}
