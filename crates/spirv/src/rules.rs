//! The rule that all readers of modules share.

spirula_base::rules! {
    /// The input is no SPIR-V module.
    ///
    /// A module is a whole number of 32-bit words in either byte order, at most 1 GiB, and starts
    /// with a header of five words whose first is `0x07230203`. The command line also reads one
    /// that is saved as a C array or a hex dump.
    NOT_A_MODULE = "not-a-module";
}
