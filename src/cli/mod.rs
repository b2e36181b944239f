//! The commands.

mod arguments;
mod inspect;
mod maps;
mod post;
mod print;
mod simulate;
mod start;
mod umpire;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
use clap::error::ErrorKind;

use crate::campaign::{Campaign, Seating, Viewer};
use crate::files::{Problem, Problems};
use crate::rules::Launch;
use crate::rules::work::Work;

pub enum Outcome {
    Exit(ExitCode),
    Window(Launch),
    /// `musket FILE` was refused. It may have come from a double click, with no terminal to say so in.
    Unopened(Problems),
}

type Status = Result<ExitCode, Problems>;

const DONE: Status = Ok(ExitCode::SUCCESS);

pub fn run() -> Outcome {
    let arguments = match (Arguments::try_parse(), lone_file()) {
        (Ok(arguments), _) => arguments,
        (Err(error), Some(file)) if error.kind() == ErrorKind::InvalidSubcommand => {
            return Launch::of_file(&file)
                .inspect_err(|problems| print::aside(problems))
                .map_or_else(Outcome::Unopened, Outcome::Window);
        }
        (Err(error), _) => error.exit(),
    };
    let Some(command) = arguments.command else { return Outcome::Window(Launch::Title) };
    let status = match command {
        Command::Play(play) => match start::play(&play) {
            Ok(opening) => return Outcome::Window(Launch::Campaign(Box::new(opening))),
            Err(problems) => Err(problems),
        },
        Command::Edit { file } => match file.as_deref().map(Work::open).transpose() {
            Ok(work) => return Outcome::Window(Launch::Editor(work.map(Box::new))),
            Err(problems) => Err(problems),
        },
        Command::Map(command) => maps::run(&command),
        Command::New(new) => start::new(&new),
        Command::Scenarios { json } => inspect::scenarios(json),
        Command::Show { save, output } => inspect::show(&save, &output),
        Command::Check { file } => inspect::check(&file),
        Command::Sheet { save, country, player, file } => {
            umpire::sheet(&save, &country, player.as_deref(), &file)
        }
        Command::Back { save, number, output } => start::back(&save, number.zip(output.as_deref())),
        Command::Result(result) => umpire::result(&result),
        Command::Umpire { save, change } => umpire::amend(&save, &change),
        Command::Brief { save, country, output } => post::brief(&save, &country, &output),
        Command::Gazette { save } => post::gazette(&save),
        Command::Print(job) => post::print(&job),
        Command::Orders { save, sheet, country, player } => {
            umpire::orders(&save, &sheet, &country, player.as_deref())
        }
        Command::Resolve(resolve) => umpire::resolve(&resolve),
        Command::Decide { save, country, id, answer } => {
            umpire::decide(&save, &country, id, &answer.join(" "))
        }
        Command::Simulate(simulation) => simulate::run(&simulation),
    };
    Outcome::Exit(status.unwrap_or_else(|problems| {
        print::aside(problems);
        ExitCode::FAILURE
    }))
}

/// The only argument, if it is meant as a file and is not just a command misspelt.
fn lone_file() -> Option<PathBuf> {
    let [_, argument] = <[_; 2]>::try_from(Vec::from_iter(std::env::args_os())).ok()?;
    Some(PathBuf::from(argument)).filter(|path| path.is_file() || path.extension().is_some())
}

/// The country that `--as` names.
fn seating(game: &dyn Campaign, save: &Path, country: &str) -> Result<Seating, Problem> {
    let is_allowed = |seating: &Seating| game.briefed().is_none_or(|briefed| briefed == seating.country);
    let seating = game
        .seating(country)
        .and_then(|it| Some(it).filter(is_allowed).ok_or("this briefing is another country's".into()));
    seating.map_err(|cause| Problem::new(save.display(), cause).at("--as"))
}

fn viewer(game: &dyn Campaign, save: &Path, country: Option<&str>) -> Result<Viewer, Problem> {
    country.map_or(Ok(game.briefed().map_or(Viewer::Umpire, Viewer::Country)), |name| {
        Ok(Viewer::Country(seating(game, save, name)?.country))
    })
}

/// The house rules that `--with` names.
fn turned_on(switches: &[String]) -> Vec<(String, bool)> {
    switches.iter().map(|name| (name.clone(), true)).collect()
}
