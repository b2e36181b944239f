//! The file that an open campaign is saved in after every change.

use std::path::Path;

use super::save_file::GuardedSaveFileHandle;
use crate::campaign::earlier::SaveBackups;
use crate::campaign::recent::RecentFiles;
use crate::campaign::saves::SavesFolder;
use crate::files::{self, Problem, TrackedFile, WriteRefusal};

/// An autosave's file, which moves to a new name if another program writes to it.
#[derive(Clone)]
pub struct AutosaveFile {
    file: GuardedSaveFileHandle,
    saves: SavesFolder,
    /// The start of the file's name.
    title: String,
    /// What to tell the player, if the autosave has had to move to another file.
    pub notice: Option<String>,
}

impl AutosaveFile {
    /// Goes on in the file that was `opened` if that is an autosave, and otherwise picks a new file.
    pub fn new(saves: &SavesFolder, title: &str, campaign: String, opened: Option<&TrackedFile>) -> Self {
        let path = saves.autosave_for(title, opened.map(|file| &*file.path));
        let is_the_same = |file: &&TrackedFile| files::full_path(&file.path) == files::full_path(&path);
        let file = opened.filter(is_the_same).cloned().unwrap_or(TrackedFile::absent(&path));
        let origin = GuardedSaveFileHandle::new(opened.unwrap_or(&file).clone(), campaign, saves.home());
        Self { file: origin.moved_to(file), saves: saves.clone(), title: title.into(), notice: None }
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn home(&self) -> &Path {
        self.saves.home()
    }

    pub fn earlier(&self) -> SaveBackups {
        self.file.earlier()
    }

    /// The same campaign in one of the player's own files.
    pub fn beside(&self, file: TrackedFile) -> GuardedSaveFileHandle {
        self.file.moved_to(file)
    }

    /// Makes the saves folder, and moves to a new file if something else has written to this one.
    pub fn claim(&mut self) -> Result<(), Problem> {
        files::make_folder(&self.saves.0)?;
        if self.file.has_changed() {
            let old = self.path().to_owned();
            let new = self.saves.autosave_for(&self.title, None);
            self.file = self.file.moved_to(TrackedFile::absent(&new));
            self.notice = Some(format!(
                "Another window or a command has written to\n{}\n\nThat is left as it is, and this window's play is now saved in\n{}",
                old.display(),
                new.display()
            ));
        }
        Ok(())
    }

    pub fn write(&mut self, save: &[u8]) -> Result<(), Problem> {
        loop {
            self.claim()?;
            match self.file.write(save) {
                Ok(()) => break,
                Err(WriteRefusal::Failed(problem)) => return Err(problem),
                Err(WriteRefusal::Changed) => {}
            }
        }
        RecentFiles::under(self.saves.home()).put_first(self.path());
        Ok(())
    }
}
