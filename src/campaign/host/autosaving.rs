//! The host's part in autosaving, which only the window asks for.

use std::path::{Path, PathBuf};

use super::Host;
use super::autosave_file::AutosaveFile;
use super::autosaver::Autosaver;
use crate::campaign::saves::SavesFolder;
use crate::campaign::{PlayUntil, UmpireRunOptions, folders};
use crate::files;

impl Host {
    /// The autosave's name begins with `title`. A campaign that was opened from its autosave goes on in it.
    pub fn start_autosaving(&mut self, saves: &SavesFolder, title: &str) {
        let opened = self.own_file.take().map(|own| own.file.tracked().clone());
        let file = AutosaveFile::new(saves, title, self.name(), opened.as_ref());
        if let Some(own) = opened.filter(|own| files::full_path(&own.path) != files::full_path(file.path())) {
            self.adopt(file.beside(own));
        }
        self.autosaver = Some(Autosaver::new(file));
    }

    /// The folder that has the saves folder and the settings.
    pub fn home(&self) -> PathBuf {
        self.autosaver.as_ref().map_or_else(folders::home, |autosaver| autosaver.file.home().into())
    }

    pub fn autosave_path(&self) -> Option<&Path> {
        self.autosaver.as_ref().map(|autosaver| autosaver.file.path())
    }

    /// Starts any autosave that is due. Returns anything about the autosave that the player must be told.
    pub fn tend_the_autosave(&mut self) -> Option<String> {
        let autosaver = self.autosaver.as_mut()?;
        autosaver.start_if_due(&*self.campaign);
        autosaver.take_notice()
    }

    pub fn is_autosaving(&self) -> bool {
        self.autosaver.as_ref().is_some_and(Autosaver::is_busy)
    }

    #[cfg(test)]
    pub fn wait_for_the_autosave(&mut self) {
        self.autosaver.iter_mut().for_each(Autosaver::wait);
    }

    /// Plays on for the players in a window. Any failure to write is told with the autosave's.
    pub fn play_and_autosave(&mut self, until: PlayUntil) {
        let (_, kept) = self.play(UmpireRunOptions::default(), until);
        let Some(autosaver) = &mut self.autosaver else { return };
        // A two-sided book plays on after every click, so its autosave is left to the autosaver's thread.
        // Otherwise a turn is on disk before anyone sees it, and each turn that is not is told.
        if until != PlayUntil::PlayerIsNeeded {
            autosaver.forget_failures();
            let written = autosaver.write_now(&*self.campaign);
            autosaver.note_outcome(written.and(kept));
        } else if let Err(problem) = kept {
            autosaver.note_a_turn_not_kept(&problem);
        }
    }

    /// For a change that would be hard to make again, such as the result of a table battle.
    pub fn autosave_now(&mut self) {
        if let Some(autosaver) = &mut self.autosaver {
            let written = autosaver.write_now(&*self.campaign);
            autosaver.note_outcome(written);
        }
    }

    /// Puts a player's orders in the briefing that they were written from, so that they come back with it.
    /// The autosave has them if this fails.
    pub fn keep_orders_in_the_briefing(&mut self) {
        if self.briefed().is_some() && self.own_file.as_ref().is_some_and(|own| own.is_behind) {
            self.save().ok();
        }
    }

    /// Brings the autosave up to date, and says what a player should know before leaving.
    pub fn finish(&mut self) -> Option<String> {
        self.keep_orders_in_the_briefing();
        if let Err(problem) = self.autosaver.as_mut()?.write_now(&*self.campaign) {
            return Some(format!(
                "The autosave failed.\n\n{problem}\n\nUnless you save the campaign somewhere else, it is lost."
            ));
        }
        let own = self.own_file.as_ref().filter(|own| own.is_behind && self.briefed().is_none())?;
        Some(format!("{} lacks the latest play. Only the autosave has it.", own.file.path().display()))
    }
}
