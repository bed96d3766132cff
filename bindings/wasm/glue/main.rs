//! `laststone-glue MODULE FOLDER` writes `glue.js`, which calls the module, and `engine.wasm.zst`.
//!
//! wasm-bindgen's own step must be of the same version as its crate, which the one lock file
//! ensures and an installed program would not.

use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

/// At this level Zstandard is a fifth smaller than the best gzip, and its window spans the module,
/// so the page unpacks it in place. Xz is smaller still, but takes over twice as long to unpack,
/// and the first board waits for that.
const LEVEL: i32 = 22;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let [_, module, folder] = &arguments[..] else {
        return Err("usage: laststone-glue MODULE FOLDER".into());
    };
    let folder = Path::new(folder);
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("glue").web(true)?.omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    let plain = fs::read(folder.join("glue_bg.wasm"))?;
    fs::write(folder.join("engine.wasm.zst"), zstd::bulk::compress(&plain, LEVEL)?)?;
    Ok(())
}
