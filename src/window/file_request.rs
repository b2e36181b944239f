//! How a screen asks the player for a file: the kind of file, and what to do once it is chosen.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::app::AppRequest;
use super::screens::written::FileWrittenCard;
use crate::campaign::pack::PACK_ENDING;
use crate::campaign::shelf::{MAP_ENDING, SCENARIO_ENDING};
use crate::files::sheet::SpreadsheetToWrite;
use crate::files::{self, Overwrite, Problem, safe_file_name};

/// A type of file that the game opens or writes, with its label in file dialogs and its endings.
#[derive(Clone, Copy, PartialEq)]
pub struct FileKind {
    pub label: &'static str,
    /// The endings of such files. A new file gets the first, and any others belong to files written beside it.
    pub endings: &'static [&'static str],
}

impl FileKind {
    pub const CAMPAIGN: Self = Self { label: "Campaigns", endings: &[".save"] };
    pub const BRIEFING: Self = Self { label: "Briefings", endings: &[".briefing"] };
    pub const SCENARIO: Self = Self { label: "Scenarios", endings: &[SCENARIO_ENDING, MAP_ENDING] };
    pub const PACK: Self = Self { label: "Scenarios to share", endings: &[PACK_ENDING] };
    pub const MAP: Self = Self { label: "Maps", endings: &[MAP_ENDING] };
    pub const TILED_MAP: Self = Self { label: "Tiled maps", endings: &[".tmx"] };
    pub const CSV: Self = Self { label: "Spreadsheets", endings: &[".csv"] };
    pub const PDF: Self = Self { label: "PDF", endings: &[".pdf"] };
    pub const WEB_PAGE: Self = Self { label: "Web page", endings: &[".html"] };
    pub const PNG: Self = Self { label: "PNG", endings: &[".png"] };
    pub const SVG: Self = Self { label: "SVG", endings: &[".svg"] };
    // The `ANY_` kinds are only for opening, and a file may have any of their endings.
    pub const ANY_CAMPAIGN: Self =
        Self { label: "Campaigns and briefings", endings: &[".save", ".briefing"] };
    pub const ANY_DRAWING: Self =
        Self { label: "Maps and scenarios", endings: &[".ron", PACK_ENDING, ".tmx"] };
    pub const ANY_SCENARIO: Self = Self { label: "Scenarios", endings: &[PACK_ENDING, ".ron"] };
    pub const ANY_SHEET: Self =
        Self { label: "Spreadsheets", endings: &[".csv", ".xlsx", ".ods", ".tsv", ".txt"] };
    pub const ANY_PICTURE: Self = Self { label: "Pictures", endings: &[".png", ".jpg", ".jpeg"] };

    /// The extensions for a file dialog's filter, which understands only what follows the last dot of an ending.
    pub fn extensions(self) -> Vec<&'static str> {
        let mut extensions: Vec<_> = self.endings.iter().filter_map(|it| it.rsplit('.').next()).collect();
        extensions.dedup();
        extensions
    }

    pub fn file_name(self, name: &str) -> String {
        format!("{name}{}", self.endings[0])
    }

    /// Every file that is written when the player names `chosen`, with or without its ending.
    pub fn files_for(self, chosen: &Path) -> Vec<PathBuf> {
        let name = chosen.file_name().unwrap_or_default().to_string_lossy();
        let short_ending = format!(".{}", self.extensions()[0]);
        let mut endings = self.endings.iter().copied().chain([short_ending.as_str()]);
        let stem = endings.find_map(|ending| files::without_ending(&name, ending));
        let file = |ending: &&str| match files::without_ending(&name, ending) {
            Some(_) => chosen.to_owned(),
            None => chosen.with_file_name(format!("{}{ending}", stem.unwrap_or(&name))),
        };
        self.endings.iter().map(file).collect()
    }
}

/// What a file dialog asks for. Each `name` is only a suggestion, made legal on every operating system.
pub enum WantedFile {
    Existing(FileKind),
    New {
        kind: FileKind,
        name: String,
    },
    /// A new folder, inside the one that the player chooses.
    Folder {
        name: String,
    },
}

impl WantedFile {
    pub fn new_file(kind: FileKind, name: &str) -> Self {
        Self::New { kind, name: safe_file_name(name) }
    }

    pub fn new_folder(name: &str) -> Self {
        Self::Folder { name: safe_file_name(name) }
    }
}

/// A screen's request that the app show a file dialog, with the action to take on the chosen path.
pub struct FileRequest {
    pub title: String,
    pub wanted: WantedFile,
    /// The command line that does the same job, shown if no dialog can be. `SAVE` in it stands for the campaign's file.
    pub command: Option<String>,
    pub then: Box<dyn FnOnce(PathBuf) -> Option<AppRequest>>,
}

impl FileRequest {
    pub fn new(
        title: &str,
        wanted: WantedFile,
        then: impl FnOnce(PathBuf) -> Option<AppRequest> + 'static,
    ) -> Self {
        Self { title: title.into(), wanted, command: None, then: Box::new(then) }
    }

    /// Asks where to write a file, and calls `write`. The player is then shown `remark`, and may open the file.
    pub fn to_write(
        title: &str,
        wanted: WantedFile,
        remark: &str,
        write: impl FnOnce(&Path) -> Result<(), Problem> + 'static,
    ) -> Self {
        let remark = remark.to_owned();
        Self::new(title, wanted, move |path| {
            Some(match write(&path) {
                Ok(()) => AppRequest::Announce(FileWrittenCard { remark, path, can_be_opened: true }),
                Err(problem) => AppRequest::Complain(problem.to_string()),
            })
        })
    }

    /// Asks where to write a CSV file, such as an order sheet or a battle's result form.
    pub fn to_write_csv(title: &str, name: &str, remark: &str, table: SpreadsheetToWrite) -> Self {
        Self::to_write(title, WantedFile::new_file(FileKind::CSV, name), remark, move |path| {
            table.write(path, Overwrite::Allow)
        })
    }

    pub fn or_by_command(self, command: impl Into<String>) -> Self {
        Self { command: Some(command.into()), ..self }
    }
}

impl From<FileRequest> for AppRequest {
    fn from(request: FileRequest) -> Self {
        Self::ChooseFile(Box::new(request))
    }
}

/// A slot in which a panel receives, in a later frame, the path that the player picks in a file dialog.
#[derive(Clone, Default)]
pub struct PendingFileChoice(Arc<Mutex<Option<PathBuf>>>);

impl PendingFileChoice {
    pub fn ask(&self, title: &str, kind: FileKind) -> FileRequest {
        let slot = self.clone();
        FileRequest::new(title, WantedFile::Existing(kind), move |path| {
            *slot.0.lock().ok()? = Some(path);
            None
        })
    }

    pub fn take(&self) -> Option<PathBuf> {
        self.0.lock().ok()?.take()
    }
}
