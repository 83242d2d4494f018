#![no_main]

spirula_fuzz::fuzz!(Preprocessor);
