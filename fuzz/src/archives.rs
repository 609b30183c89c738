//! Both versions of HPI.

use gamedefs::files::Archive;

const MOST_BYTES: usize = 1 << 20;

pub fn read(bytes: &[u8]) {
    // Zip and 7z are parsed by libraries.
    if !bytes.starts_with(b"HAPI") {
        return;
    }
    let Ok(archive) = Archive::open(&crate::folder_with([("a.hpi", bytes)]).join("a.hpi")) else { return };
    let wanted: Vec<usize> = (0..archive.members().len().min(16)).collect();
    for (member, content) in archive.members().iter().zip(archive.read_many(&wanted, MOST_BYTES)) {
        assert!(content.is_err() || content.is_ok_and(|content| content.len() as u64 == member.size));
    }
}
