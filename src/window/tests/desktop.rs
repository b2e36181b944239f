//! A desktop whose dialogs answer at once.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, channel};

use crate::window::desktop::{Desktop, FileDialogOutcome};
use crate::window::file_request::WantedFile;

#[derive(Default)]
pub struct FakeDesktop {
    pub documents: PathBuf,
    /// Without one, a dialog for writing accepts what is suggested, and one for opening is cancelled.
    pub next_choice: RefCell<Option<FileDialogOutcome>>,
    /// The folder in which each file dialog was opened.
    pub dialogs: RefCell<Vec<PathBuf>>,
    pub opened: RefCell<Vec<PathBuf>>,
}

impl Desktop for Rc<FakeDesktop> {
    fn documents(&self) -> PathBuf {
        self.documents.clone()
    }

    fn choose(&self, _: &str, wanted: &WantedFile, folder: &Path) -> Receiver<FileDialogOutcome> {
        self.dialogs.borrow_mut().push(folder.into());
        let choice = self.next_choice.take().unwrap_or_else(|| match wanted {
            WantedFile::Existing(_) => FileDialogOutcome::Cancelled,
            WantedFile::New { kind, name } => FileDialogOutcome::File(folder.join(kind.file_name(name))),
            WantedFile::Folder { .. } => FileDialogOutcome::File(folder.into()),
        });
        let (sender, receiver) = channel();
        sender.send(choice).unwrap();
        receiver
    }

    fn open(&self, path: &Path) -> Result<(), String> {
        self.opened.borrow_mut().push(path.into());
        Ok(())
    }
}
