//! Everything that needs a C# compiler: the Unity package and its tests.

pub mod meta;
mod nunit;
pub mod package;
mod suite;
mod toolchain;

pub use suite::{dev_library, empty_folder, test, test_named};
pub use toolchain::{Assembly, Runtime, Toolchain, sources_in};

/// The Unity package's folder.
pub const PACKAGE: &str = "unity-package";
