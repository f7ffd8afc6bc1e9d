//! Compiles proto/ with protox, so that a build needs no protoc.

use std::{env, error::Error, fs, path::PathBuf};

const FILES: [&str; 2] = ["startrace/v1/search.proto", "startrace/v1/tutor.proto"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=proto");
    let output = PathBuf::from(env::var("OUT_DIR")?);

    let mut compiler = protox::Compiler::new(["proto"])?;
    // Source info carries the comments that reflection shows.
    compiler.include_source_info(true).include_imports(true).open_files(FILES)?;
    let descriptors = compiler.encode_file_descriptor_set();
    fs::write(output.join("descriptors.bin"), &descriptors)?;

    // The server has routes of its own, since a job decodes its request itself.
    tonic_prost_build::configure()
        .build_server(false)
        .build_transport(false)
        .codec_path("crate::proto::codec::SliceCodec")
        // Sorted maps make equal messages equal in their bytes and their JSON too.
        .btree_map(".")
        .compile_well_known_types(true)
        .extern_path(".google.protobuf", "::pbjson_types")
        .compile_fds(compiler.file_descriptor_set())?;

    pbjson_build::Builder::new()
        .btree_map(["."])
        .register_descriptors(&descriptors)?
        .build(&[".startrace"])?;
    Ok(())
}
