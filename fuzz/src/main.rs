//! Every fuzz target in one program, so that the crate is compiled and linked once. `FUZZ_TARGET` names one.

#![no_main]

mod archives;
mod bob;
mod game;
mod tdf;

use std::path::PathBuf;
use std::sync::LazyLock;

use gamedefs::tdf::Dialect;

type Target = fn(&[u8]);

const TARGETS: &[(&str, Target)] = &[
    ("tdf-ta", |bytes| tdf::parse(bytes, Dialect::Ta)),
    ("tdf-spring", |bytes| tdf::parse(bytes, Dialect::Spring)),
    ("tdf-edit", tdf::edit),
    ("mod", game::whole_mod),
    ("tnt", game::terrain),
    ("hpi", archives::read),
    ("bob", bob::tree),
];

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let names: Vec<_> = TARGETS.iter().map(|(name, _)| name).collect();
    TARGETS.iter().find(|(name, _)| *name == wanted).unwrap_or_else(|| panic!("set FUZZ_TARGET to one of {names:?}")).1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));

/// Writes the files, over those of the last call, into a folder that lasts as long as the run.
fn folder_with<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> PathBuf {
    static SCRATCH: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    for (name, bytes) in files {
        let path = SCRATCH.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    SCRATCH.path().to_owned()
}

/// The parts of an input between bytes of 1, and then empty ones for ever.
fn parts(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| byte == 1).chain(std::iter::repeat(&[][..]))
}
