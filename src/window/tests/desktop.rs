//! A desktop whose dialogs answer at once.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, channel};

use crate::window::desktop::{Choice, Desktop};
use crate::window::file_request::Wanted;

#[derive(Default)]
pub struct FakeDesktop {
    pub documents: PathBuf,
    /// Without one, a dialog for writing accepts what is suggested, and one for opening is cancelled.
    pub next_choice: RefCell<Option<Choice>>,
    /// Where each dialog began.
    pub dialogs: RefCell<Vec<PathBuf>>,
    pub opened: RefCell<Vec<PathBuf>>,
}

impl Desktop for Rc<FakeDesktop> {
    fn documents(&self) -> PathBuf {
        self.documents.clone()
    }

    fn choose(&self, _: &str, wanted: &Wanted, folder: &Path) -> Receiver<Choice> {
        self.dialogs.borrow_mut().push(folder.into());
        let choice = self.next_choice.take().unwrap_or_else(|| match wanted {
            Wanted::Existing(_) => Choice::Cancelled,
            Wanted::New { kind, name } => Choice::File(folder.join(kind.file_name(name))),
            Wanted::Folder { .. } => Choice::File(folder.into()),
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
