//! The last few turns of each campaign, kept for going back to.
//!
//! A kept turn is named after the journal that playing it led to. So a campaign finds its own past
//! wherever its save has been moved, and never that of a line of play that was given up.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Campaign, Progress, Viewer, folders};
use crate::files::{self, Problem, words};

const MOST_KEPT: usize = 24;
const ENDING: &str = ".save";

/// The folder that they are kept in.
pub struct Earlier(PathBuf);

pub struct Kept {
    pub date: String,
    pub path: PathBuf,
}

impl Earlier {
    pub fn under(home: &Path) -> Self {
        Self(home.join("earlier"))
    }

    /// Lets `play` go on with the campaign. If that begins a turn, the turn is kept with its orders in.
    pub fn play(
        &self,
        game: &mut dyn Campaign,
        play: impl FnOnce(&mut dyn Campaign) -> Progress,
    ) -> (Progress, Result<(), Problem>) {
        let before = game.awaits_orders().then(|| (game.position(Viewer::Umpire).date, game.to_save()));
        let progress = play(game);
        (progress, before.map_or(Ok(()), |(date, save)| self.keep(game, &date, &save)))
    }

    /// The latest first.
    pub fn list(&self, game: &dyn Campaign) -> Vec<Kept> {
        let of_its_past = |(name, path): (String, PathBuf)| {
            let (bookmark, rest) = name.split_once(' ')?;
            let date = rest.strip_prefix(&format!("{:08x} ", game.fingerprint(bookmark.parse().ok()?)?))?;
            Some(Kept { date: date.to_owned(), path })
        };
        folders::list(&self.folder(game), ENDING).into_iter().rev().filter_map(of_its_past).collect()
    }

    fn folder(&self, game: &dyn Campaign) -> PathBuf {
        self.0.join(words::file_name(&game.name()))
    }

    fn keep(&self, game: &dyn Campaign, date: &str, save: &[u8]) -> Result<(), Problem> {
        Self::write(&self.path(game, date), save)
    }

    /// Where the turn of that date is kept, which led to the game as it is.
    pub fn path(&self, game: &dyn Campaign, date: &str) -> PathBuf {
        let bookmark = game.bookmark();
        let fingerprint = game.fingerprint(bookmark).unwrap_or_default();
        self.folder(game).join(format!("{bookmark:08} {fingerprint:08x} {date}{ENDING}"))
    }

    pub fn write(path: &Path, save: &[u8]) -> Result<(), Problem> {
        files::write_with_folder(path, save)?;
        let folder = path.parent().unwrap_or(path);
        let mut kept = folders::list(folder, ENDING);
        kept.sort_by_cached_key(|(_, path)| fs::metadata(path).and_then(|file| file.modified()).ok());
        for (_, path) in kept.iter().rev().skip(MOST_KEPT) {
            fs::remove_file(path).ok();
        }
        Ok(())
    }
}
