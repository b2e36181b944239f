//! Autosaving a campaign after every change, on another thread.

use std::thread::{self, JoinHandle};

use super::autosave_file::AutosaveFile;
use crate::campaign::Campaign;
use crate::files::Problem;

/// Whether the autosave has the campaign's latest change.
#[derive(Clone, Copy, PartialEq)]
enum AutosaveState {
    Current,
    Due,
    /// The last write failed. It is tried again at the next change.
    Failed,
}

/// Keeps a campaign's autosave up to date, without making the window wait for the disk.
pub struct Autosaver {
    pub file: AutosaveFile,
    freshness: AutosaveState,
    /// The thread has a copy of `file`, which it gives back with how the write went.
    writing: Option<JoinHandle<(AutosaveFile, Result<(), Problem>)>>,
    /// Of a run of failures, only the first is told to the player.
    has_complained: bool,
    /// That a turn could not be kept for going back to is told only once.
    has_told_of_a_turn_not_kept: bool,
    notice: Option<String>,
}

impl Autosaver {
    pub fn new(file: AutosaveFile) -> Self {
        Self {
            file,
            freshness: AutosaveState::Current,
            writing: None,
            has_complained: false,
            has_told_of_a_turn_not_kept: false,
            notice: None,
        }
    }

    pub fn note_change(&mut self) {
        self.freshness = AutosaveState::Due;
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some() || self.freshness == AutosaveState::Due
    }

    /// Anything that the player must be told: that a write failed, or that the file has moved.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take().or_else(|| self.file.notice.take())
    }

    /// Starts any write that is due, unless the last is still under way.
    pub fn start_if_due(&mut self, campaign: &dyn Campaign) {
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait();
        }
        if self.writing.is_none() && self.freshness == AutosaveState::Due {
            let mut file = AutosaveFile::clone(&self.file);
            file.notice = None;
            let encode = campaign.encoder();
            self.freshness = AutosaveState::Current;
            self.writing = Some(thread::spawn(move || {
                let written = file.write(&encode());
                (file, written)
            }));
        }
    }

    /// Waits for any write that is under way.
    pub fn wait(&mut self) {
        let Some(thread) = self.writing.take() else { return };
        match thread.join() {
            Ok((mut file, written)) => {
                file.notice = file.notice.or(self.file.notice.take());
                self.file = file;
                self.note_outcome(written);
            }
            Err(_) => self.note_outcome(Err(Problem::new(self.file.path().display(), "cannot be written"))),
        }
    }

    /// Brings the autosave up to date on this thread, trying again if the last write failed.
    pub fn write_now(&mut self, campaign: &dyn Campaign) -> Result<(), Problem> {
        self.wait();
        if self.freshness == AutosaveState::Current {
            return Ok(());
        }
        self.freshness = AutosaveState::Failed;
        self.file.write(&campaign.to_save())?;
        self.freshness = AutosaveState::Current;
        Ok(())
    }

    pub fn note_outcome(&mut self, written: Result<(), Problem>) {
        let Err(problem) = written else {
            self.has_complained = false;
            return;
        };
        if self.freshness == AutosaveState::Current {
            self.freshness = AutosaveState::Failed;
        }
        if !self.has_complained {
            self.notice = Some(format!("The autosave failed.\n\n{problem}"));
        }
        self.has_complained = true;
    }

    pub fn note_a_turn_not_kept(&mut self, problem: &Problem) {
        if !self.has_told_of_a_turn_not_kept {
            self.notice = Some(format!("This turn cannot be gone back to.\n\n{problem}"));
        }
        self.has_told_of_a_turn_not_kept = true;
    }

    /// Lets the next failure be told, even if the last write failed too.
    pub fn forget_failures(&mut self) {
        self.has_complained = false;
    }
}
