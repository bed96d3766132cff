//! `laststone-glue MODULE FOLDER` writes `glue.js`, which calls the module, and `engine.wasm.gz`.
//!
//! wasm-bindgen's own step must be of the same version as its crate, which the one lock file
//! ensures and an installed program would not.

use std::fs::File;
use std::num::NonZero;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: laststone-glue MODULE FOLDER".into());
    };
    let folder = Path::new(folder);
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("glue").web(true)?.omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    // Of the formats that every browser unpacks, gzip is the best, and Zopfli's is 4% smaller.
    let options = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
    let plain = File::open(folder.join("glue_bg.wasm"))?;
    let packed = File::create(folder.join("engine.wasm.gz"))?;
    Ok(zopfli::compress(options, zopfli::Format::Gzip, plain, packed)?)
}
