//! The commands.

mod arguments;
mod inspect;
mod print;
mod simulate;
mod start;
mod umpire;

use std::{path::Path, process::ExitCode};

use arguments::{Arguments, Command};
use clap::Parser;

use crate::{
    campaign::{Campaign, Seating, Viewer},
    files::{Problem, Problems},
    rules::Opening,
};

pub enum Outcome {
    Exit(ExitCode),
    /// At the title screen, or in a campaign.
    Window(Option<Box<Opening>>),
}

type Status = Result<ExitCode, Problems>;

const DONE: Status = Ok(ExitCode::SUCCESS);

pub fn run() -> Outcome {
    let Some(command) = Arguments::parse().command else { return Outcome::Window(None) };
    let status = match command {
        Command::Play(play) => match start::play(&play) {
            Ok(opening) => return Outcome::Window(Some(Box::new(opening))),
            Err(problems) => Err(problems),
        },
        Command::New(new) => start::new(&new),
        Command::Scenarios { json } => inspect::scenarios(json),
        Command::Show { save, output } => inspect::show(&save, &output),
        Command::Check { file } => inspect::check(&file),
        Command::Sheet { save, country } => umpire::sheet(&save, &country),
        Command::Orders { save, sheet, country } => umpire::orders(&save, &sheet, &country),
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

/// The country that `--as` names.
fn seating(game: &dyn Campaign, save: &Path, country: &str) -> Result<Seating, Problem> {
    game.seating(country).map_err(|cause| Problem::new(save.display(), cause).at("--as"))
}

fn viewer(game: &dyn Campaign, save: &Path, country: Option<&str>) -> Result<Viewer, Problem> {
    country.map_or(Ok(Viewer::Umpire), |name| Ok(Viewer::Country(seating(game, save, name)?.country)))
}

/// The house rules that `--with` names.
fn turned_on(switches: &[String]) -> Vec<(String, bool)> {
    switches.iter().map(|name| (name.clone(), true)).collect()
}
