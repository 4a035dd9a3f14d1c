//! Compares listings with their snapshots: sorted text files of one fact a line.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

/// The facts that users of one API or format may rely on. Each must stay true as the API grows.
pub struct Listing {
    /// Its snapshot is NAME.txt.
    pub name: &'static str,
    /// One line each, in any order.
    pub facts: Vec<String>,
}

/// Each fact, after the name of its listing.
type Facts = BTreeSet<(String, String)>;

/// Fails unless the snapshots in `folder` hold exactly these facts.
pub fn check(folder: &Path, listings: &[Listing]) -> Result<()> {
    let (recorded, current) = (read(folder)?, facts_of(listings)?);
    refuse_breaks(&recorded, &current)?;
    let new = lines('+', &current, &recorded);
    ensure!(new.is_empty(), "to promise these for good, run `cargo xtask freeze`:\n{new}");
    Ok(())
}

/// Adds the new facts to the snapshots. If a recorded one is gone, it fails and changes nothing.
pub fn record(folder: &Path, listings: &[Listing]) -> Result<()> {
    let (recorded, current) = (read(folder)?, facts_of(listings)?);
    refuse_breaks(&recorded, &current)?;
    let mut files = BTreeMap::<_, String>::new();
    for (name, fact) in &current {
        files.entry(name).or_default().extend([fact, "\n"]);
    }
    fs::create_dir_all(folder)?;
    for (name, text) in files {
        fs::write(folder.join(format!("{name}.txt")), text)?;
    }
    eprintln!("Recorded {} new facts", current.len() - recorded.len());
    Ok(())
}

fn refuse_breaks(recorded: &Facts, current: &Facts) -> Result<()> {
    let gone = lines('-', recorded, current);
    ensure!(
        gone.is_empty(),
        "this breaks a promise. These released facts no longer hold:\n{gone}{}",
        lines('+', current, recorded)
    );
    Ok(())
}

/// The facts that are in `these` and not in `those`.
fn lines(sign: char, these: &Facts, those: &Facts) -> String {
    these.difference(those).map(|(name, fact)| format!("{sign} {name}: {fact}\n")).collect()
}

fn facts_of(listings: &[Listing]) -> Result<Facts> {
    let mut all = Facts::new();
    for Listing { name, facts } in listings {
        ensure!(!facts.is_empty(), "the listing {name} is empty");
        for fact in facts {
            ensure!(fact.lines().eq([fact]), "a fact of {name} is not one line: {fact:?}");
            all.insert((name.to_string(), fact.clone()));
        }
    }
    Ok(all)
}

fn read(folder: &Path) -> Result<Facts> {
    let mut all = Facts::new();
    if !folder.exists() {
        return Ok(all);
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(".txt") {
            let text = fs::read_to_string(entry.path())?;
            all.extend(text.lines().map(|fact| (name.to_owned(), fact.to_owned())));
        }
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn api(facts: &str) -> [Listing; 1] {
        [Listing { name: "api", facts: facts.split_terminator(',').map(String::from).collect() }]
    }

    fn refusal(outcome: Result<()>) -> String {
        outcome.unwrap_err().to_string()
    }

    #[test]
    fn a_new_fact_fails_until_it_is_recorded() -> Result<()> {
        let parent = tempfile::tempdir()?;
        let folder = &parent.path().join("frozen");
        assert!(refusal(check(folder, &api("b"))).contains("+ api: b"));
        record(folder, &api("b"))?;
        assert!(refusal(check(folder, &api("b,a"))).ends_with("freeze`:\n+ api: a\n"));
        record(folder, &api("b,a,b"))?;
        assert_eq!(fs::read_to_string(folder.join("api.txt"))?, "a\nb\n");
        check(folder, &api("a,b"))
    }

    #[test]
    fn a_lost_fact_is_named_and_cannot_be_recorded_away() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        record(folder, &api("a,b = 1"))?;
        for task in [check, record] {
            assert!(
                refusal(task(folder, &api("a,b = 2"))).ends_with("- api: b = 1\n+ api: b = 2\n")
            );
            assert!(refusal(task(folder, &[])).contains("- api: a\n"));
        }
        assert_eq!(fs::read_to_string(folder.join("api.txt"))?, "a\nb = 1\n");
        Ok(())
    }

    #[test]
    fn a_listing_that_cannot_be_compared_is_refused() -> Result<()> {
        let folder = tempfile::tempdir()?;
        assert!(refusal(record(folder.path(), &api(""))).contains("is empty"));
        for facts in ["a\nb", "a\n", "a,,b"] {
            assert!(refusal(record(folder.path(), &api(facts))).contains("not one line"));
        }
        Ok(())
    }
}
