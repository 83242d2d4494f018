//! Folding the functions that work on bit patterns.

use spirula_base::number::{FloatFormat, Rounding};

use super::Values;
use super::function::Call;
use crate::builtins::BuiltinFunction::{self, *};
use crate::builtins::Family;
use crate::tree::Value;
use crate::types::Scalar;

pub(super) fn fold(function: BuiltinFunction, call: &Call<'_>) -> Option<Values> {
    let integer = |bits| Value::integer(call.scalar, bits);
    let width = call.operands[0].at(0).scalar().bits();
    match function {
        bitCount => call.map(|[x]| integer(encode(x).count_ones().into())),
        findLSB => call.map(|[x]| {
            integer(if x.as_bool() { encode(x).trailing_zeros().into() } else { u64::MAX })
        }),
        findMSB => call.map(|[x]| {
            let bits =
                if x.scalar().is_signed() && x.as_i64() < 0 { !x.as_u64() } else { x.as_u64() };
            integer(bits.checked_ilog2().map_or(u64::MAX, u64::from))
        }),
        bitfieldReverse => call.map(|[x]| integer(x.as_u64().reverse_bits() >> (64 - width))),
        bitfieldExtract => call.map(|[x, offset, count]| {
            let field = x.as_u64().unbounded_shr(offset.as_u64() as u32) & mask(count.as_u64());
            let is_negative = call.scalar.is_signed() && field > mask(count.as_u64()) >> 1;
            integer(if is_negative { field | !mask(count.as_u64()) } else { field })
        }),
        bitfieldInsert => call.map(|[base, insert, offset, count]| {
            let shift = |bits: u64| bits.unbounded_shl(offset.as_u64() as u32);
            let field = shift(mask(count.as_u64()));
            integer(base.as_u64() & !field | shift(insert.as_u64()) & field)
        }),
        _ if function.family() == Family::Bits => repack(function.name(), call),
        _ => None,
    }
}

/// The low `count` bits.
fn mask(count: u64) -> u64 {
    !u64::MAX.unbounded_shl(count.min(64) as u32)
}

/// How the components of one side of a packing function are stored.
#[derive(Clone, Copy)]
enum Encoding {
    Plain,
    Half,
    /// Integers that stand for -1 to 1 if signed, or else for 0 to 1.
    Normalized {
        signed: bool,
    },
}

/// The functions that give the same bits another type.
fn repack(name: &str, call: &Call<'_>) -> Option<Values> {
    let &[source] = call.operands else { return None };
    let (packs, unpacks) = (name.starts_with("pack"), name.starts_with("unpack"));
    if !packs && !unpacks {
        return name.contains("BitsTo").then(|| call.map(|[x]| decode(call.scalar, encode(x))))?;
    }
    let encoding = match () {
        () if name.contains("Half") => Encoding::Half,
        () if name.contains("norm") => Encoding::Normalized { signed: name.contains("Snorm") },
        () => Encoding::Plain,
    };
    let (from, to) = if packs { (encoding, Encoding::Plain) } else { (Encoding::Plain, encoding) };
    let total = if packs {
        call.scalar.bits() as usize * call.count
    } else {
        source.at(0).scalar().bits() as usize * source.values.len()
    };
    let (from_width, to_width) = (total / source.values.len(), total / call.count);
    let fields =
        source.values.iter().enumerate().map(|(index, &value)| {
            u128::from(from.encode(value, from_width)) << (index * from_width)
        });
    let bits = fields.fold(0, |bits, field| bits | field);
    let field = |index: usize| (bits >> (index * to_width)) as u64 & mask(to_width as u64);
    Some((0..call.count).map(|index| to.decode(call.scalar, field(index), to_width)).collect())
}

impl Encoding {
    fn encode(self, value: Value, width: usize) -> u64 {
        match self {
            Self::Plain => encode(value),
            Self::Half => FloatFormat::F16.encode(value.as_f64(), Rounding::NearestEven),
            Self::Normalized { signed } => {
                let clamped = value.as_f64().clamp(if signed { -1.0 } else { 0.0 }, 1.0);
                let scaled = clamped * mask(width as u64 - u64::from(signed)) as f64;
                scaled.round_ties_even() as i64 as u64 & mask(width as u64)
            }
        }
    }

    fn decode(self, scalar: Scalar, bits: u64, width: usize) -> Value {
        match self {
            Self::Plain => decode(scalar, bits),
            Self::Half => Value::float(scalar, FloatFormat::F16.decode(bits)),
            Self::Normalized { signed } => {
                let largest = mask(width as u64 - u64::from(signed));
                let number = if bits > largest {
                    bits as f64 - (1_u64 << width) as f64
                } else {
                    bits as f64
                };
                Value::float(scalar, (number / largest as f64).max(-1.0))
            }
        }
    }
}

/// The bits of `value`, at its own width.
fn encode(value: Value) -> u64 {
    match value.scalar().float_format() {
        Some(format) => format.encode(value.as_f64(), Rounding::NearestEven),
        None => value.as_u64() & mask(value.scalar().bits().into()),
    }
}

fn decode(scalar: Scalar, bits: u64) -> Value {
    scalar.float_format().map_or_else(
        || Value::integer(scalar, bits),
        |format| Value::float(scalar, format.decode(bits)),
    )
}

impl Scalar {
    /// The encoding of a floating-point type.
    pub const fn float_format(self) -> Option<FloatFormat> {
        Some(match self {
            Self::Float16 => FloatFormat::F16,
            Self::Float => FloatFormat::F32,
            Self::Double => FloatFormat::F64,
            Self::BFloat16 => FloatFormat::BFloat16,
            Self::FloatE5M2 => FloatFormat::E5M2,
            Self::FloatE4M3 => FloatFormat::E4M3,
            Self::FloatE2M1 => FloatFormat::E2M1,
            Self::FloatE3M2 => FloatFormat::E3M2,
            Self::FloatE2M3 => FloatFormat::E2M3,
            Self::FloatUE8M0 => FloatFormat::E8M0,
            Self::FloatMxInt8 => FloatFormat::MxInt8,
            _ => return None,
        })
    }
}
