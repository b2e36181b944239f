//! Keeping an open campaign on disk: its autosave after every change, and its own file when asked.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use super::saves::Saves;
use crate::campaign::earlier::{Earlier, Kept};
use crate::campaign::{Campaign, RuleBook, Viewer, save};
use crate::files::{self, Problem};

#[derive(Clone, Copy, PartialEq)]
enum Autosave {
    Current,
    Due,
    /// It is tried again at the next change.
    Failed,
}

pub struct Keeper {
    pub saves: Saves,
    /// The file that the player opened or named.
    pub file: Option<PathBuf>,
    /// The file that it came from, which may be a briefing and so not to be saved over.
    opened: Option<PathBuf>,
    pub autosave_path: PathBuf,
    autosave: Autosave,
    is_file_behind: bool,
    /// When `file` was last written, as far as the window knows.
    file_stamp: Option<SystemTime>,
    writing: Option<JoinHandle<Result<(), Problem>>>,
    has_complained: bool,
    keeping: Option<JoinHandle<Result<(), Problem>>>,
}

impl Keeper {
    pub fn new(saves: Saves, campaign: &str, opened: Option<PathBuf>) -> Self {
        let autosave_path = saves.autosave_for(campaign, opened.as_deref());
        let file = opened.clone().filter(|path| files::full_path(path) != files::full_path(&autosave_path));
        Self {
            saves,
            file_stamp: file.as_deref().and_then(stamp),
            file,
            opened,
            autosave_path,
            autosave: Autosave::Current,
            is_file_behind: false,
            writing: None,
            has_complained: false,
            keeping: None,
        }
    }

    pub fn note_change(&mut self) {
        (self.autosave, self.is_file_behind) = (Autosave::Due, true);
    }

    /// For a change that was autosaved by whoever made it.
    pub fn note_autosave(&mut self, has_worked: bool) {
        (self.autosave, self.is_file_behind) =
            (if has_worked { Autosave::Current } else { Autosave::Failed }, true);
        self.has_complained = !has_worked;
    }

    /// For going back to. Like the rest of such turns, it is a convenience, and its failure is not told.
    pub fn keep_the_turn(&mut self, game: &impl RuleBook) {
        let (path, encode) =
            (self.saves.earlier().path(game, &game.position(Viewer::Umpire).date), save::encoder(game));
        let before = self.keeping.take();
        self.keeping = Some(thread::spawn(move || {
            before.map(JoinHandle::join);
            Earlier::write(&path, &encode())
        }));
    }

    pub fn earlier_turns(&mut self, game: &dyn Campaign) -> Vec<Kept> {
        self.keeping.take().map(JoinHandle::join);
        self.saves.earlier().list(game)
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some() || self.autosave == Autosave::Due
    }

    /// Starts any autosave that is due, on another thread. Returns the first of a run of failures.
    pub fn tend(&mut self, game: &impl RuleBook) -> Option<Problem> {
        let failure =
            self.writing.as_ref().is_some_and(JoinHandle::is_finished).then(|| self.wait()).flatten();
        if self.writing.is_none() && self.autosave == Autosave::Due {
            let (saves, path, encode) = (self.saves.clone(), self.autosave_path.clone(), save::encoder(game));
            (self.writing, self.autosave) =
                (Some(thread::spawn(move || saves.write(&path, &encode()))), Autosave::Current);
        }
        failure
    }

    /// Until nothing is being written.
    pub fn wait(&mut self) -> Option<Problem> {
        let died = |_| Err(Problem::new(self.autosave_path.display(), "cannot be written"));
        let failure = self.writing.take()?.join().unwrap_or_else(died).err();
        if failure.is_some() && self.autosave == Autosave::Current {
            self.autosave = Autosave::Failed;
        }
        let has_complained = std::mem::replace(&mut self.has_complained, failure.is_some());
        failure.filter(|_| !has_complained)
    }

    /// Every file that the campaign is or may come to be in.
    pub fn files(&self) -> Vec<PathBuf> {
        self.opened.iter().chain(&self.file).chain([&self.autosave_path]).cloned().collect()
    }

    /// The campaign's own file, unless something else has written to it since, such as a command.
    pub fn own_file(&self) -> Option<PathBuf> {
        self.file.clone().filter(|file| stamp(file) == self.file_stamp)
    }

    pub fn save_to(&mut self, path: &Path, game: &dyn Campaign) -> Result<(), Problem> {
        self.wait();
        self.saves.write(path, &game.to_save())?;
        (self.file, self.file_stamp, self.is_file_behind) = (Some(path.to_owned()), stamp(path), false);
        Ok(())
    }

    /// Brings the autosave up to date, and says what a player should know before leaving.
    pub fn finish(&mut self, game: &dyn Campaign) -> Option<String> {
        self.wait();
        self.keeping.take().map(JoinHandle::join);
        let failure = (self.autosave != Autosave::Current && self.is_file_behind)
            .then(|| self.saves.write(&self.autosave_path, &game.to_save()).err())
            .flatten();
        self.autosave = if failure.is_some() { Autosave::Failed } else { Autosave::Current };
        match (failure, &self.file) {
            (Some(problem), _) => Some(format!(
                "The autosave failed.\n\n{problem}\n\nUnless you save the campaign somewhere else, it is lost."
            )),
            (None, Some(file)) if self.is_file_behind => {
                Some(format!("{} lacks the latest play. Only the autosave has it.", file.display()))
            }
            _ => None,
        }
    }
}

fn stamp(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}
