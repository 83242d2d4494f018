//! Uses the module that `build.rs` has compiled, and prints its interface.

const SCALE: &[u32] = include!(concat!(env!("OUT_DIR"), "/scale.rs"));

fn main() -> Result<(), spirula::Error> {
    for binding in spirula::reflect(SCALE)?.bindings {
        println!(
            "set {}, binding {}: {} {}",
            binding.set, binding.binding, binding.descriptor_type, binding.ty
        );
    }
    Ok(())
}
