//! Backups of each save: its last few turns, for going back to, and a spare copy in case the save is damaged.
//!
//! Each save has a backup folder inside its campaign's folder. A kept turn's file name has a checksum of the
//! journal after that turn. So a moved or copied save can find its past in another save's
//! folder, and never picks up turns from an abandoned line of play.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Campaign, PlayUntil, UmpireRunOptions, Viewer, WhyPlayStopped, folders};
use crate::files::{self, Problem, safe_file_name};

const MOST_KEPT: usize = 24;
const ENDING: &str = ".save";
const LATEST_COPY: &str = "latest.copy";

/// The earlier turns and the spare copy that are kept for one save.
#[derive(Clone)]
pub struct SaveBackups {
    /// The folder that holds a folder for each of the campaign's saves.
    campaign: PathBuf,
    own: PathBuf,
    /// The path of the save that this save was copied from, or else this save's own path.
    origin: PathBuf,
}

/// An earlier turn that can be gone back to.
pub struct EarlierTurn {
    pub date: String,
    pub path: PathBuf,
}

/// The name of a save's backup folder: a checksum of the save's full path, whether or not the save exists yet.
fn folder_name(save: &Path) -> String {
    let save = save.canonicalize().unwrap_or_else(|_| {
        let save = files::full_path(save);
        let in_its_folder = || Some(save.parent()?.canonicalize().ok()?.join(save.file_name()?));
        in_its_folder().unwrap_or(save)
    });
    format!("{:08x}", files::crc(save.as_os_str().as_encoded_bytes()))
}

/// Splits the file name of a kept turn into its bookmark, fingerprint and date.
fn parts(name: &str) -> Option<(usize, u32, &str)> {
    let (bookmark, rest) = name.split_once(' ')?;
    let (fingerprint, date) = rest.split_once(' ')?;
    Some((bookmark.parse().ok()?, u32::from_str_radix(fingerprint, 16).ok()?, date))
}

impl SaveBackups {
    pub fn of(home: &Path, campaign: &str, save: &Path) -> Self {
        let campaign = home.join("earlier").join(safe_file_name(campaign));
        Self { own: campaign.join(folder_name(save)), campaign, origin: save.into() }
    }

    pub fn copied_from(self, origin: &Path) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// The sound backups of a save that cannot be read, the latest first.
    pub fn copies_of(home: &Path, save: &Path) -> Vec<EarlierTurn> {
        let campaigns = folders::list(&home.join("earlier"), "").into_iter();
        let own_folders = campaigns.map(|(_, campaign)| campaign.join(folder_name(save)));
        let latest = files::newest(&Vec::from_iter(own_folders.map(|own| own.join(LATEST_COPY))));
        let Some(latest) = latest else { return Vec::new() };
        let mut turns = folders::list(latest.parent().unwrap_or(&latest), ENDING);
        turns.sort_by_cached_key(|(_, path)| files::modified(path));
        let turns = turns
            .into_iter()
            .rev()
            .filter_map(|(name, path)| Some(EarlierTurn { date: parts(&name)?.2.into(), path }));
        [EarlierTurn { date: "As it was last saved".into(), path: latest }].into_iter().chain(turns).collect()
    }

    pub fn keep_the_latest(&self, save: &[u8]) -> Result<(), Problem> {
        files::write_privately(&self.own.join(LATEST_COPY), save)
    }

    /// Plays on, and keeps a copy of each turn as it stood before it was played, with its orders in.
    /// Returns how far play got, and whether the copies were written.
    pub fn play(
        &self,
        game: &mut dyn Campaign,
        play_options: UmpireRunOptions,
        until: PlayUntil,
    ) -> (WhyPlayStopped, Result<(), Problem>) {
        let mut kept = self.inherit(game);
        let play_a_turn = |game: &mut dyn Campaign| {
            let before = game.awaits_orders().then(|| (game.position(Viewer::Umpire).date, game.to_save()));
            let progress = game.play(play_options);
            if let (Some((date, save)), Ok(())) = (before, &kept) {
                kept = Self::write(&self.path(game, &date), &save);
            }
            progress
        };
        let progress = until.play(game, play_a_turn);
        (progress, kept)
    }

    /// The kept turns that led to this game, the latest first.
    pub fn list(&self, game: &dyn Campaign) -> Vec<EarlierTurn> {
        let is_of_its_past = |(name, _): &(String, PathBuf)| {
            parts(name)
                .is_some_and(|(bookmark, fingerprint, _)| game.fingerprint(bookmark) == Some(fingerprint))
        };
        let turns_in = |folder: &Path| folders::list(folder, ENDING).into_iter().filter(is_of_its_past);
        let mut turns: BTreeMap<_, _> = turns_in(&self.own).collect();
        if turns.is_empty() {
            turns.extend(self.folder_of_its_origin().iter().flat_map(|folder| turns_in(folder)));
        }
        if turns.len() < MOST_KEPT {
            let mut others = BTreeMap::<_, Vec<_>>::new();
            // Earlier versions kept turns directly in the campaign's folder, so look there too.
            let folders =
                folders::list(&self.campaign, "").into_iter().map(|it| it.1).chain([self.campaign.clone()]);
            for (name, path) in
                folders.flat_map(|folder| turns_in(&folder)).filter(|it| !turns.contains_key(&it.0))
            {
                others.entry(name).or_default().push(path);
            }
            // Different orders can lead to the same journal, so a turn from other folders is used only if all its copies agree.
            let agree =
                |paths: &[PathBuf]| paths[1..].iter().all(|it| fs::read(it).ok() == fs::read(&paths[0]).ok());
            turns.extend(
                others.into_iter().filter(|it| agree(&it.1)).map(|(name, paths)| (name, paths[0].clone())),
            );
        }
        let kept = |(name, path): (String, PathBuf)| Some(EarlierTurn { date: parts(&name)?.2.into(), path });
        turns.into_iter().rev().take(MOST_KEPT).filter_map(kept).collect()
    }

    /// The backup folder of the save that this save was moved or copied from, found by comparing spare copies.
    fn folder_of_its_origin(&self) -> Option<PathBuf> {
        let save = fs::read(&self.origin).ok()?;
        let others =
            folders::list(&self.campaign, "").into_iter().map(|it| it.1).filter(|it| *it != self.own);
        let twins = others.filter(|folder| fs::read(folder.join(LATEST_COPY)).is_ok_and(|copy| copy == save));
        twins.min_by_key(|folder| !folder.ends_with(folder_name(&self.origin)))
    }

    /// Copies into this save's folder the turns that it shares with another save, which may later delete its own.
    pub fn inherit(&self, game: &dyn Campaign) -> Result<(), Problem> {
        if !folders::list(&self.own, ENDING).is_empty() {
            return Ok(());
        }
        for turn in self.list(game).into_iter().rev() {
            if let (Some(name), Ok(save)) = (turn.path.file_name(), fs::read(&turn.path)) {
                files::write_privately(&self.own.join(name), &save)?;
            }
        }
        Ok(())
    }

    /// The file for the turn just played, named after the journal's length and checksum, and the turn's date.
    fn path(&self, game: &dyn Campaign, date: &str) -> PathBuf {
        let bookmark = game.bookmark();
        let fingerprint = game.fingerprint(bookmark).unwrap_or_default();
        self.own.join(format!("{bookmark:08} {fingerprint:08x} {date}{ENDING}"))
    }

    fn write(path: &Path, save: &[u8]) -> Result<(), Problem> {
        files::write_privately(path, save)?;
        let mut kept = folders::list(path.parent().unwrap_or(path), ENDING);
        kept.sort_by_cached_key(|(_, path)| files::modified(path));
        for (_, path) in kept.iter().rev().skip(MOST_KEPT) {
            fs::remove_file(path).ok();
        }
        Ok(())
    }
}
