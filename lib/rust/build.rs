//! Builds the core with its own CMake project, and nothing else of it. CMake reads `CXX`, `CMAKE_PREFIX_PATH`
//! and `CMAKE_TOOLCHAIN_FILE` from the environment.
use std::path::{Path, PathBuf};
use std::{env, process::Command};

fn cmake() -> Command {
    Command::new("cmake")
}

fn run(command: &mut Command) {
    let status = command.status().expect("building divscale needs cmake on the path");
    assert!(status.success(), "{command:?} failed; divscale needs a C++20 compiler and SPIRV-Headers");
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate lies in lib/rust");
    for input in ["CMakeLists.txt", "cmake", "lib"] {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }
    // Documentation and lints link nothing.
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    if env::var_os("DOCS_RS").is_some() {
        return;
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let (build, prefix) = (out.join("build"), out.join("prefix"));
    // Always a release build, since Rust on Windows links no other C runtime.
    run(cmake().arg("-S").arg(root).arg("-B").arg(&build).args([
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_INSTALL_LIBDIR=lib",
        "-DDIVSCALE_BUILD_TOOLS=OFF",
    ]));
    run(cmake().arg("--build").arg(&build).args(["--config", "Release", "--parallel"]).args(env::var("NUM_JOBS")));
    run(cmake().arg("--install").arg(&build).args(["--config", "Release", "--prefix"]).arg(&prefix));
    println!("cargo::rustc-link-search=native={}", prefix.join("lib").display());
    println!("cargo::rustc-link-lib=static=divscale");

    let target = env::var("TARGET").expect("Cargo sets it");
    if ["apple", "freebsd", "android", "gnullvm"].iter().any(|system| target.contains(system)) {
        println!("cargo::rustc-link-lib=c++");
    } else if !target.contains("msvc") {
        println!("cargo::rustc-link-lib=stdc++");
    }
}
