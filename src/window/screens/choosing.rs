//! What the window shows while the system's file dialog is open, or in its place if the system has none.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError};

use egui::Ui;

use crate::files::{names, shell};
use crate::window::desktop::{Desktop, FileDialogOutcome};
use crate::window::file_request::{FileRequest, WantedFile};
use crate::window::theme;

/// How far the choosing of a file has got.
enum FileChoiceStage {
    InTheDialog(Receiver<FileDialogOutcome>),
    NoDialog,
    /// Asks before replacing files other than the one named in the system's dialog, which asks only about that one.
    Replacing {
        path: PathBuf,
        existing: Vec<PathBuf>,
    },
}

/// A request for a file that the player is answering, usually in the system's file dialog.
pub struct FileChooser {
    pub request: FileRequest,
    folder: PathBuf,
    /// The open campaign's file.
    save: Option<PathBuf>,
    stage: FileChoiceStage,
}

/// Whether the player has chosen a file yet, or has cancelled.
pub enum FileChoiceResult {
    Waiting,
    Cancelled,
    Chosen(PathBuf),
}

impl FileChooser {
    pub fn begin(
        request: FileRequest,
        desktop: &dyn Desktop,
        folder: PathBuf,
        save: Option<PathBuf>,
    ) -> Self {
        let stage = FileChoiceStage::InTheDialog(desktop.choose(&request.title, &request.wanted, &folder));
        Self { request, folder, save, stage }
    }

    pub fn show(&mut self, ui: &Ui) -> FileChoiceResult {
        let mut chosen = None;
        let is_open = match &self.stage {
            FileChoiceStage::InTheDialog(dialog) => match dialog.try_recv() {
                Ok(FileDialogOutcome::File(path)) => return self.take(path),
                Ok(FileDialogOutcome::Cancelled) | Err(TryRecvError::Disconnected) => false,
                Ok(FileDialogOutcome::NoDialog) => {
                    self.stage = FileChoiceStage::NoDialog;
                    return self.show(ui);
                }
                Err(TryRecvError::Empty) => {
                    // The window has its own Cancel button, in case the system's dialog never appears.
                    let modal = egui::Modal::new("choosing".into()).frame(theme::card());
                    let card = modal.show(ui.ctx(), |ui| {
                        ui.label("Choose a file in the dialog that has opened.");
                        theme::button(ui, "Cancel").clicked()
                    });
                    !card.inner
                }
            },
            FileChoiceStage::NoDialog => {
                theme::dialog(ui, &self.request.title, 680.0, |ui| chosen = self.other_ways(ui))
            }
            FileChoiceStage::Replacing { path, existing } => {
                theme::dialog(ui, "Replace what is there?", 680.0, |ui| {
                    for file in existing {
                        ui.label(theme::warning(format!("{} exists already.", file.display())));
                    }
                    chosen = theme::wide_button(ui, "Replace it", true).clicked().then(|| path.clone());
                })
            }
        };
        chosen.map_or(
            if is_open { FileChoiceResult::Waiting } else { FileChoiceResult::Cancelled },
            FileChoiceResult::Chosen,
        )
    }

    /// Whether a file dropped on the window now would be taken as the chosen file.
    pub fn wants_a_dropped_file(&self) -> bool {
        matches!((&self.stage, &self.request.wanted), (FileChoiceStage::NoDialog, WantedFile::Existing(_)))
    }

    fn take(&mut self, chosen: PathBuf) -> FileChoiceResult {
        match &self.request.wanted {
            WantedFile::Existing(_) => FileChoiceResult::Chosen(chosen),
            WantedFile::Folder { name } => FileChoiceResult::Chosen(new_folder(&chosen, name)),
            WantedFile::New { kind, .. } => {
                let files = kind.files_for(&chosen);
                let path = files[0].clone();
                let existing: Vec<_> =
                    files.into_iter().filter(|file| *file != chosen && file.exists()).collect();
                if existing.is_empty() {
                    return FileChoiceResult::Chosen(path);
                }
                self.stage = FileChoiceStage::Replacing { path, existing };
                FileChoiceResult::Waiting
            }
        }
    }

    fn other_ways(&self, ui: &mut Ui) -> Option<PathBuf> {
        ui.label(
            "This system has no file dialog to show. Installing xdg-desktop-portal or zenity gives it one.",
        );
        if let Some(command) = &self.request.command {
            let save = self.save.as_deref().map_or("SAVE".into(), shell::path);
            let command =
                command.lines().map(|line| line.replacen("SAVE", &save, 1)).collect::<Vec<_>>().join("\n");
            ui.label("With the game closed, this does the same in a terminal. Replace any word in capitals.");
            ui.add(egui::Label::new(egui::RichText::new(&command).monospace().size(14.0)).selectable(true));
            if theme::button(ui, "Copy the command").clicked() {
                ui.ctx().copy_text(command);
            }
        }
        ui.separator();
        let path = match &self.request.wanted {
            WantedFile::Existing(_) => {
                ui.label("You can also drop the file on this window now.");
                return None;
            }
            WantedFile::Folder { name } => new_folder(&self.folder, name),
            WantedFile::New { kind, name } => {
                let path = |name: &str| self.folder.join(kind.file_name(name));
                path(&names::free_name(name, |name| kind.files_for(&path(name)).iter().any(|it| it.exists())))
            }
        };
        ui.label(format!("Meanwhile it can be written as {}", path.display()));
        theme::wide_button(ui, "Write it there", true).clicked().then_some(path)
    }
}

/// A path for a new folder, with a number added to its name if that name is taken.
fn new_folder(parent: &Path, name: &str) -> PathBuf {
    parent.join(&*names::free_name(name, |name| parent.join(name).exists()))
}
