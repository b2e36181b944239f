//! Noticing that another window or a command has written to the campaign's own file.

use std::path::PathBuf;

use super::Host;
use crate::campaign::save::UnpackedSave;
use crate::files;

/// What the host did on finding that another program had changed the campaign's own file.
pub enum ResponseToOutsideEdit {
    /// The campaign now has the file's changes as well as its own.
    TakenUp(PathBuf),
    /// The two could not be joined, so the host no longer writes to that file.
    LeftAlone(PathBuf),
}

impl Host {
    /// Looks for a change to the file, cheaply enough to be called for every frame that is drawn.
    pub fn follow_the_file(&mut self) -> Option<ResponseToOutsideEdit> {
        let own = self.own_file.as_mut()?;
        let date = files::modified(own.file.path());
        if std::mem::replace(&mut own.date_when_checked, date) == date || !own.file.has_changed() {
            return None;
        }
        let path = own.file.path().to_owned();
        if self.take_up_the_file().is_some() {
            return Some(ResponseToOutsideEdit::TakenUp(path));
        }
        self.own_file = None;
        self.note_change();
        Some(ResponseToOutsideEdit::LeftAlone(path))
    }

    /// Goes on with the campaign in the file, unless that would lose anything that this host has.
    fn take_up_the_file(&mut self) -> Option<()> {
        let own = self.own_file.as_ref()?;
        let (save, file) = UnpackedSave::read(own.file.path()).ok()?;
        let mut theirs = self.restore_another(&save).ok()?;
        let bookmark = self.bookmark();
        let has_all_our_play = theirs.name() == self.name()
            && theirs.briefed() == self.briefed()
            && theirs.fingerprint(bookmark) == self.fingerprint(bookmark);
        let checksums_in_the_file = theirs.order_checksums();
        let is_behind = own.is_behind;
        if !has_all_our_play || (is_behind && !self.copy_orders_into(&mut *theirs, &own.order_checksums)) {
            return None;
        }
        self.campaign = theirs;
        self.note_change();
        self.adopt(self.save_file(file));
        let own = self.own_file.as_mut()?;
        own.order_checksums = checksums_in_the_file;
        own.is_behind = is_behind;
        Some(())
    }
}
