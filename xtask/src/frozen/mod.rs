//! What a release promises, as listings that may only gain lines.

mod abi;
mod client;
mod command;
mod header;
mod rust;
mod snapshot;
mod unity;
mod wrapper;

use anyhow::Result;
use xshell::Shell;

use crate::cargo;
use header::Header;
pub use snapshot::Listing;

/// It holds only what [`record`] writes.
const FOLDER: &str = "tests/frozen";

/// Fails if a promise is broken, or a new one is not recorded.
pub fn check(sh: &Shell) -> Result<()> {
    snapshot::check(&sh.current_dir().join(FOLDER), &listings(sh)?)
}

/// Records the new promises, unless an old one is broken.
pub fn record(sh: &Shell) -> Result<()> {
    client::record(sh, &cargo::build(sh, &["build"])?)?;
    snapshot::record(&sh.current_dir().join(FOLDER), &listings(sh)?)
}

/// The promises that the source makes now.
fn listings(sh: &Shell) -> Result<Vec<Listing>> {
    let built = cargo::build(sh, &["build"])?;
    let header = Header::parse(&sh.read_file(built.generated.join("meshkiln.h"))?)?;
    let mut listings = vec![
        Listing { name: "c", facts: abi::facts(sh, &header, &built)? },
        Listing {
            name: "cpp",
            facts: wrapper::facts(&sh.read_file("include/meshkiln.hpp")?, &header)?,
        },
        Listing { name: "rust", facts: rust::facts(sh)? },
        Listing { name: "stored", facts: client::facts(sh, &built)? },
    ];
    listings.extend([command::listing(sh)?]);
    listings.extend(unity::listings(sh)?);
    Ok(listings)
}
