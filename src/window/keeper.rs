//! Keeping an open campaign on disk: its autosave after every change, and its own file when asked.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use super::autosave::Autosave;
use super::saves::Saves;
use crate::campaign::earlier::{Earlier, Kept};
use crate::campaign::{Campaign, RuleBook, SaveFile, Viewer, save};
use crate::files::{self, Problem, TrackedFile};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Current,
    Due,
    /// It is tried again at the next change.
    Failed,
}

/// The autosave as a thread gives it back, and how writing it went.
pub type Autosaved = (Autosave, Result<(), Problem>);

pub struct Keeper {
    /// The file that the player opened or named.
    file: Option<SaveFile>,
    /// When that was last seen to be as this window left it.
    file_stamp: Option<SystemTime>,
    is_file_behind: bool,
    /// A briefing takes its orders back unasked, and Save goes elsewhere.
    is_a_briefing: bool,
    pub autosave: Autosave,
    state: State,
    writing: Option<JoinHandle<Autosaved>>,
    has_complained: bool,
    keeping: Option<JoinHandle<Result<(), Problem>>>,
}

impl Keeper {
    /// The autosave is named after `title`.
    pub fn new(saves: &Saves, title: &str, game: &dyn Campaign, opened: Option<TrackedFile>) -> Self {
        let autosave = Autosave::new(saves, title, game.name(), opened.as_ref());
        let own = opened.filter(|file| files::full_path(&file.path) != files::full_path(autosave.path()));
        Self {
            file: own.map(|file| autosave.beside(file)),
            file_stamp: None,
            is_file_behind: false,
            is_a_briefing: game.briefed().is_some(),
            autosave,
            state: State::Current,
            writing: None,
            has_complained: false,
            keeping: None,
        }
    }

    pub fn note_change(&mut self) {
        self.state = State::Due;
        self.is_file_behind = true;
    }

    /// For a change that was autosaved by whoever made it. Returns what the player must be told.
    pub fn note_autosave(&mut self, autosaved: Autosaved) -> Option<String> {
        self.state = State::Current;
        self.is_file_behind = true;
        self.has_complained = false;
        self.take_back(autosaved)
    }

    /// Of a run of failures, only the first is told.
    fn take_back(&mut self, (autosave, written): Autosaved) -> Option<String> {
        self.autosave = autosave;
        if written.is_err() && self.state == State::Current {
            self.state = State::Failed;
        }
        let has_complained = std::mem::replace(&mut self.has_complained, written.is_err());
        let failure = written.err().filter(|_| !has_complained);
        failure.map(|problem| format!("The autosave failed.\n\n{problem}")).or(self.autosave.notice.take())
    }

    /// For going back to. Like the rest of such turns, it is a convenience, and its failure is not told.
    pub fn keep_the_turn(&mut self, game: &impl RuleBook) {
        self.keeping.take().map(JoinHandle::join);
        if self.writing.is_none() {
            self.autosave.claim().ok();
        }
        let earlier = self.autosave.earlier();
        earlier.inherit(game).ok();
        let path = earlier.path(game, &game.position(Viewer::Umpire).date);
        let encode = save::encoder(game);
        self.keeping = Some(thread::spawn(move || Earlier::write(&path, &encode())));
    }

    pub fn earlier_turns(&mut self, game: &dyn Campaign) -> Vec<Kept> {
        self.keeping.take().map(JoinHandle::join);
        self.autosave.earlier().list(game)
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some() || self.state == State::Due
    }

    /// Starts any autosave that is due, on another thread. Returns what the player must be told.
    pub fn tend(&mut self, game: &impl RuleBook) -> Option<String> {
        let news = self.writing.as_ref().is_some_and(JoinHandle::is_finished).then(|| self.wait()).flatten();
        if self.writing.is_none() && self.state == State::Due {
            let mut autosave = self.autosave.clone();
            let encode = save::encoder(game);
            self.state = State::Current;
            self.writing = Some(thread::spawn(move || {
                let written = autosave.write(&encode());
                (autosave, written)
            }));
        }
        news
    }

    /// Until nothing is being written. Returns what the player must be told.
    pub fn wait(&mut self) -> Option<String> {
        let died = |_| {
            (self.autosave.clone(), Err(Problem::new(self.autosave.path().display(), "cannot be written")))
        };
        let autosaved = self.writing.take()?.join().unwrap_or_else(died);
        self.take_back(autosaved)
    }

    /// Every file that the campaign is or may come to be in.
    pub fn files(&self) -> Vec<PathBuf> {
        self.file.iter().map(SaveFile::path).chain([self.autosave.path()]).map(Path::to_owned).collect()
    }

    /// The file that Save writes.
    pub fn own_file(&self) -> Option<PathBuf> {
        self.file.as_ref().filter(|_| !self.is_a_briefing).map(|file| file.path().into())
    }

    /// The campaign's own file, if something else has written to it. It is cheap enough for every frame.
    pub fn changed_file(&mut self) -> Option<PathBuf> {
        let file = self.file.as_ref()?;
        let stamp = files::modified(file.path());
        let is_touched = std::mem::replace(&mut self.file_stamp, stamp) != stamp;
        (is_touched && file.has_changed()).then(|| file.path().into())
    }

    /// The window has taken up the changes that `file` holds.
    pub fn follow(&mut self, file: TrackedFile) {
        self.file = Some(self.autosave.beside(file));
        self.state = State::Due;
    }

    /// Leaves its changed file alone from now on, and says so.
    pub fn part_from_the_file(&mut self) -> Option<String> {
        let file = self.file.take()?;
        self.note_change();
        Some(format!(
            "Another window or a command has changed\n{}\n\nThat is left as it is, and this window does not have the change. \
            Open the file again to play on with it. This window's play is in its autosave.",
            file.path().display()
        ))
    }

    /// `path` is its own file, or one that the player has agreed to replace.
    pub fn save_to(&mut self, path: &Path, game: &dyn Campaign) -> Result<(), Problem> {
        let own = self.file.clone().filter(|file| file.path() == path);
        let mut file = own.unwrap_or_else(|| self.autosave.beside(TrackedFile::as_it_is(path)));
        file.write(&game.to_save()).map_err(|why| why.problem(path))?;
        file.earlier().inherit(game).ok();
        self.file = Some(file);
        self.is_file_behind = false;
        Ok(())
    }

    /// So that the orders come back when the briefing is opened again. The autosave has them if this fails.
    pub fn put_the_orders_in_the_briefing(&mut self, game: &dyn Campaign) {
        if let Some(file) = self.file.as_mut().filter(|_| self.is_a_briefing && self.is_file_behind) {
            file.write(&game.to_save()).ok();
        }
    }

    /// Brings the autosave up to date, and says what a player should know before leaving.
    pub fn finish(&mut self, game: &dyn Campaign) -> Option<String> {
        self.wait();
        self.keeping.take().map(JoinHandle::join);
        self.put_the_orders_in_the_briefing(game);
        let failure = (self.state != State::Current && self.is_file_behind)
            .then(|| self.autosave.write(&game.to_save()).err())
            .flatten();
        self.state = if failure.is_some() { State::Failed } else { State::Current };
        match (failure, &self.file) {
            (Some(problem), _) => Some(format!(
                "The autosave failed.\n\n{problem}\n\nUnless you save the campaign somewhere else, it is lost."
            )),
            (None, Some(file)) if self.is_file_behind && !self.is_a_briefing => {
                Some(format!("{} lacks the latest play. Only the autosave has it.", file.path().display()))
            }
            _ => None,
        }
    }
}
