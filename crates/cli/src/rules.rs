//! The rules of the command line itself.

spirula_base::rules! {
    /// An input cannot be read.
    ///
    /// The file or folder does not exist, may not be read, or is larger than 1 GiB. The other
    /// inputs are still handled, and the command exits with 2.
    UNREADABLE_INPUT = "unreadable-input";

    /// An output cannot be written.
    ///
    /// Its folder does not exist or is read-only, or the disk is full. An output is written
    /// beside its destination and then renamed, so a file that was there is left as it was. The
    /// command exits with 2.
    UNWRITABLE_OUTPUT = "unwritable-output";

    /// An input is not the kind of text that the command reads.
    ///
    /// It has errors, and is empty or seems to be a binary file or another language. Perhaps an
    /// input and an output have changed places on the command line.
    WRONG_KIND = "wrong-kind-of-input";

    /// `spirula cfg` finds no function of the given name.
    ///
    /// `--function` takes the name that `spirula dis` shows, the name in the source without its
    /// parameters, or the id as a number.
    UNKNOWN_FUNCTION = "unknown-function";
}
