//! Pipes.

use spirula_grammar::{AccessQualifier, Op, StorageClass};

use crate::check::words::alternatives;
use crate::check::{BOOL, Check, INT, POINTER, Pattern, Signature, Site, Spec};
use crate::instructions::memory::Pointer;

const WORD: Pattern = INT.bits(32);
const SIZE: Spec = WORD.spec();
const PIPE: Spec = Pattern::declared_by(Op::TypePipe).spec();
const RESERVATION: Pattern = Pattern::declared_by(Op::TypeReserveId);
const STORAGE: Pattern = Pattern::declared_by(Op::TypePipeStorage);

static TRANSFER: Signature = Signature::new(WORD, &[PIPE, POINTER.spec(), SIZE, SIZE]);
static RESERVED_TRANSFER: Signature =
    Signature::new(WORD, &[PIPE, RESERVATION.spec(), SIZE, POINTER.spec(), SIZE, SIZE]);
static RESERVE: Signature = Signature::new(RESERVATION, &[PIPE, SIZE, SIZE, SIZE]);
static COMMIT: Signature = Signature::without_result(&[PIPE, RESERVATION.spec(), SIZE, SIZE]);
static COUNT: Signature = Signature::new(WORD, &[PIPE, SIZE, SIZE]);
static IS_VALID: Signature = Signature::new(BOOL, &[RESERVATION.spec()]);
static CONSTANT: Signature = Signature::new(STORAGE, &[]);

pub fn check(site: &Site) -> Check {
    const READ: &[AccessQualifier] = &[AccessQualifier::ReadOnly];
    const WRITE: &[AccessQualifier] = &[AccessQualifier::WriteOnly];
    const EITHER: &[AccessQualifier] = &[AccessQualifier::ReadOnly, AccessQualifier::WriteOnly];
    // The forms for groups have a scope first.
    let (signature, access, scopes) = match site.op {
        Op::ReadPipe => (&TRANSFER, READ, 0),
        Op::WritePipe => (&TRANSFER, WRITE, 0),
        Op::ReservedReadPipe => (&RESERVED_TRANSFER, READ, 0),
        Op::ReservedWritePipe => (&RESERVED_TRANSFER, WRITE, 0),
        Op::ReserveReadPipePackets => (&RESERVE, READ, 0),
        Op::ReserveWritePipePackets => (&RESERVE, WRITE, 0),
        Op::GroupReserveReadPipePackets => (&RESERVE, READ, 1),
        Op::GroupReserveWritePipePackets => (&RESERVE, WRITE, 1),
        Op::CommitReadPipe => (&COMMIT, READ, 0),
        Op::CommitWritePipe => (&COMMIT, WRITE, 0),
        Op::GroupCommitReadPipe => (&COMMIT, READ, 1),
        Op::GroupCommitWritePipe => (&COMMIT, WRITE, 1),
        Op::GetNumPipePackets | Op::GetMaxPipePackets => (&COUNT, EITHER, 0),
        Op::IsValidReserveId => return IS_VALID.check(site),
        Op::ConstantPipeStorage => return CONSTANT.check(site),
        Op::CreatePipeFromPipeStorage => {
            site.result()?.require(Pattern::declared_by(Op::TypePipe))?;
            return site.advise(|| site.value(0)?.require(STORAGE).map(drop));
        }
        _ => return Ok(()),
    };
    let site = site.skipping(scopes);
    signature.check(&site)?;
    let pipe = site.value(0)?;
    let expected = std::fmt::from_fn(|f| write!(f, "a {} pipe", alternatives(access)));
    pipe.require_that(access.contains(&pipe.ty.inst().arg(0)), expected)?;
    for operand in site.values(1) {
        if let Some(packet) = Some(operand?).filter(|it| it.ty.is_pointer()) {
            Pointer::new(packet)?.require_class(&[StorageClass::Generic], None)?;
        }
    }
    Ok(())
}
