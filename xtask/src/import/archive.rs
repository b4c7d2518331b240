//! Unpacks a zip from a stranger.

use super::LARGEST_PACKAGE;
use crate::caller::Caller;
use crate::files;
use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use fs_err::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use zip::ZipArchive;

pub fn is_zip(path: &Utf8Path) -> bool {
    path.is_file()
        && (path.extension() == Some("zip")
            || files::head(path).is_ok_and(|head| head.starts_with(b"PK\x03\x04")))
}

/// Every entry is checked before the first is written. A link becomes a copy of what it leads to.
pub fn unpack(path: &Utf8Path, folder: &Utf8Path, caller: &Caller) -> Result<()> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let (mut places, mut bytes) = (Vec::new(), 0_u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        let name = entry.name().replace('\\', "/");
        places.push(
            within(folder, folder, &name)
                .with_context(|| format!("its entry {name} leaves its folder"))?,
        );
        bytes = bytes.saturating_add(entry.size());
    }
    ensure_fits(bytes)?;

    caller.stage("unpacking", places.len());
    let mut links = Vec::new();
    for (index, place) in places.into_iter().enumerate() {
        let mut entry = zip.by_index(index)?;
        let name = place.strip_prefix(folder)?.to_owned();
        if entry.is_symlink() {
            let target = io::read_to_string(entry.take(4096))?;
            let real = within(folder, &place.with_file_name(""), &target);
            links.push((
                place,
                real.with_context(|| format!("its link {name} leads out of it, to {target}"))?,
            ));
        } else if !entry.is_dir() {
            // Its stated size may be a lie.
            let (size, mut file) =
                (entry.size(), BufWriter::with_capacity(1 << 16, files::create(&place)?));
            let length = io::copy(&mut (&mut entry).take(size + 1), &mut file)
                .with_context(|| format!("in {name}"))?;
            ensure!(length == size, "its entry {name} is not of the size that it states");
            file.flush()?;
        }
        caller.step();
    }
    follow(links, bytes)
}

fn follow(mut links: Vec<(Utf8PathBuf, Utf8PathBuf)>, mut bytes: u64) -> Result<()> {
    while let Some((place, _)) = links.first() {
        // One may lead to another, or to a folder that holds another.
        let is_ready = |(_, target): &(_, Utf8PathBuf)| {
            target.exists() && links.iter().all(|(other, _)| !other.starts_with(target))
        };
        let ready = links.iter().position(is_ready).with_context(|| {
            format!(
                "its link {} leads to nothing, or in a circle",
                place.file_name().unwrap_or_default()
            )
        })?;
        let (place, target) = links.swap_remove(ready);
        for file in files::below(&target)? {
            // Even an empty file takes room.
            bytes += files::length(&file)?.max(64 << 10);
            ensure_fits(bytes)?;
            files::copy(
                &file,
                &mut files::create(&files::plain(&place.join(file.strip_prefix(&target)?)))?,
            )?;
        }
    }
    Ok(())
}

/// `name` from `start`, unless that is outside `folder` on some system.
fn within(folder: &Utf8Path, start: &Utf8Path, name: &str) -> Option<Utf8PathBuf> {
    let has_drive = name.as_bytes().get(1) == Some(&b':');
    Some(files::plain(&start.join(name)))
        .filter(|place| place.starts_with(folder) && !has_drive && !name.starts_with('/'))
}

pub fn ensure_fits(bytes: u64) -> Result<()> {
    ensure!(bytes <= LARGEST_PACKAGE, "it is larger than {} GiB", LARGEST_PACKAGE >> 30);
    Ok(())
}
