//! What a release promises, as listings that may only gain lines.

mod command;
mod snapshot;

use anyhow::Result;
use xshell::Shell;

pub use snapshot::Listing;

/// It holds only what [`record`] writes.
const FOLDER: &str = "tests/frozen";

/// Fails if a promise is broken, or a new one is not recorded.
pub fn check(sh: &Shell) -> Result<()> {
    snapshot::check(&sh.current_dir().join(FOLDER), &listings(sh)?)
}

/// Records the new promises, unless an old one is broken.
pub fn record(sh: &Shell) -> Result<()> {
    snapshot::record(&sh.current_dir().join(FOLDER), &listings(sh)?)
}

/// The promises that the source makes now.
fn listings(sh: &Shell) -> Result<Vec<Listing>> {
    let mut listings = Vec::new();
    listings.extend([command::listing(sh)?]);
    Ok(listings)
}
