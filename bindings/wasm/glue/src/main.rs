//! wasm-bindgen's own step, as `laststone-glue MODULE FOLDER`. Its version must be that of the
//! crate, which the one lock file ensures and an installed program would not.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: laststone-glue MODULE FOLDER".into());
    };
    Ok(Bindgen::new()
        .input_path(module)
        .web(true)?
        .omit_default_module_path(true)
        .generate(folder)?)
}
