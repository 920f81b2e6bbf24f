//! Builds the core for Cargo's target with its own CMake project, and nothing else of it.
use std::{env, path::PathBuf};

fn main() {
    for input in ["CMakeLists.txt", "cmake", "lib"] {
        println!("cargo::rerun-if-changed={input}");
    }
    // Documentation and lints link nothing.
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    if env::var_os("DOCS_RS").is_some() {
        return;
    }

    let target = env::var("TARGET").expect("Cargo sets it");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let has_runner = env::var_os("CARGO_FEATURE_VULKAN").is_some();
    let mut core = cmake::Config::new(".");
    // Always a release build, since Rust on Windows links no other C runtime.
    core.profile("Release")
        .define("DIVSCALE_BUILD_TOOLS", "OFF")
        .define("DIVSCALE_INSTALL", "OFF")
        .define("DIVSCALE_BUILD_VULKAN", if has_runner { "ON" } else { "OFF" })
        .define("DIVSCALE_REQUIRE_ALL", "ON")
        .define("CMAKE_ARCHIVE_OUTPUT_DIRECTORY_RELEASE", &out)
        .build_target(if has_runner { "divscale-vulkan" } else { "divscale" });
    if target.contains("msvc") {
        // The cmake crate replaces CMake's default flags, these among them, and names the C runtime itself.
        core.cxxflag("/EHsc /O2").define("CMAKE_MSVC_RUNTIME_LIBRARY", "");
    }
    core.build();
    println!("cargo::rustc-link-search=native={}", out.display());
    if has_runner {
        println!("cargo::rustc-link-lib=static=divscale-vulkan");
    }
    println!("cargo::rustc-link-lib=static=divscale");

    if ["apple", "freebsd", "android", "gnullvm"].iter().any(|system| target.contains(system)) {
        println!("cargo::rustc-link-lib=c++");
    } else if !target.contains("msvc") {
        println!("cargo::rustc-link-lib=stdc++");
    }
}
