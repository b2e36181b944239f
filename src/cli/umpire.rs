//! `sheet`, `orders`, `resolve`, `decide`, `result` and `umpire`: a campaign run from files.

use std::path::Path;
use std::process::ExitCode;

use serde_json::json;

use super::arguments::{BattleResult, Resolve, SheetFile};
use super::open_save::OpenSave;
use super::{DONE, Status, print, seating, viewer};
use crate::campaign::{Progress, Umpiring, Viewer};
use crate::files::sheet::Table;
use crate::files::{Overwrite, Problem, Source, words};
use crate::rules::Game;

const WAITING: u8 = 3;

pub fn sheet(save: &Path, country: &str, player: Option<&str>, file: &SheetFile) -> Status {
    let game = Game::load(save)?;
    let sheet = game.sheet_for(seating(&*game, save, country)?.country, player);
    hand_out(&sheet.map_err(|cause| Problem::new(save.display(), cause).at("--player"))?, file)
}

/// Prints a sheet or a form, or writes it to its file.
fn hand_out(table: &Table, file: &SheetFile) -> Status {
    let Some(path) = &file.output else {
        print::line(table.csv().trim_end());
        return DONE;
    };
    // The file that is there may have been filled in.
    let overwrite = if file.force { Overwrite::Allow } else { Overwrite::Refuse };
    table.write(path, overwrite)?;
    print::line(format_args!("{}: written, to fill in with any spreadsheet.", path.display()));
    DONE
}

pub fn orders(save: &Path, sheet: &Path, country: &str, player: Option<&str>) -> Status {
    let mut open = OpenSave::read(save)?;
    let seating = seating(&*open.game, save, country)?;
    let start = open.game.bookmark();
    open.game.hand_in_sheet_for(seating.country, player, &Source::read_sheet(sheet)?)?;
    open.write()?;
    print::dispatches(&open.game.dispatches(Viewer::of(seating.country), start));
    let whither = if open.game.briefed().is_some() {
        " this briefing only: `musket sheet` prints them for the umpire"
    } else {
        ""
    };
    print::line(format_args!(
        "{}'{} orders for {} are in{whither}.",
        seating.name,
        if seating.name.ends_with('s') { "" } else { "s" },
        open.game.position(Viewer::Umpire).date
    ));
    open.game.orders_in_brief(seating.country).iter().for_each(|line| print::line(format_args!("  {line}")));
    DONE
}

pub fn decide(save: &Path, country: &str, id: u32, answer: &str) -> Status {
    let mut open = OpenSave::read(save)?;
    let seating = seating(&*open.game, save, country)?;
    let ids: Vec<_> =
        open.game.waiting(Viewer::of(seating.country)).into_iter().filter_map(|it| it.id).collect();
    let hint = if ids.is_empty() || ids.contains(&id) {
        String::new()
    } else {
        format!("; its open decisions are: {}", words::list(ids))
    };
    let refused =
        |cause: String| Problem::new(save.display(), cause + &hint).at(format_args!("decision {id}"));
    let start = open.game.bookmark();
    open.game.decide(seating.country, id, answer).map_err(refused)?;
    open.write()?;
    print::dispatches(&open.game.dispatches(Viewer::of(seating.country), start));
    match open.game.waiting(Viewer::of(seating.country))[..] {
        [] => print::line("Noted. `musket resolve` will now play on."),
        ref waiting => print::waiting(waiting, save, print::line),
    }
    DONE
}

pub fn resolve(resolve: &Resolve) -> Status {
    let save = &resolve.save;
    let mut open = OpenSave::read(save)?;
    let viewer = viewer(&*open.game, save, resolve.output.country.as_deref())?;
    if open.game.briefed().is_some() {
        return Err(Problem::new(
            save.display(),
            "this is one country's briefing, and only the umpire's save can be played on",
        )
        .into());
    }
    let start = open.game.bookmark();
    let umpiring = Umpiring { auto: resolve.auto, every_die: resolve.every_die };
    let writers = open.game.order_writers();
    let (progress, kept) = open.file.earlier().play(&mut *open.game, umpiring, resolve.until_event);
    open.write()?;
    if let Err(problem) = kept {
        print::aside(Problem {
            is_warning: true,
            cause: format!("{}, so this week cannot be gone back to", problem.cause),
            ..problem
        });
    }

    let events = open.game.dispatches(viewer, start);
    let position = open.game.position(viewer);
    if resolve.output.json {
        let year = position.year;
        let season = position.season;
        let week = position.week;
        print::json(&json!({
            "year": year, "season": season, "week": week, "date": position.date, "winner": position.winner,
            "events": events, "waiting": position.waiting,
        }));
        print::whose_orders_are_in(&writers, print::aside);
        print::waiting(&position.waiting, save, print::aside);
    } else {
        print::whose_orders_are_in(&writers, print::line);
        print::dispatches(&events);
        match &position.winner {
            Some(winner) => {
                print::line(format_args!("The campaign is over: {winner} won in {}.", position.date))
            }
            None if progress == Progress::Waiting => print::waiting(&position.waiting, save, print::line),
            None => print::line(format_args!("It is now {}.", position.date)),
        }
    }
    if progress == Progress::Waiting { Ok(ExitCode::from(WAITING)) } else { DONE }
}

pub fn result(result: &BattleResult) -> Status {
    let save = &result.save;
    let mut open = OpenSave::read(save)?;
    let country = seating(&*open.game, save, &result.country)?.country;
    let Some(form) = &result.form else {
        let blank =
            open.game.result_form(country, result.id).map_err(|cause| Problem::new(save.display(), cause))?;
        return hand_out(&blank, &result.file);
    };
    let outcome = open.game.enter_result(country, result.id, &Source::read_sheet(form)?, !result.check)?;
    if !result.check {
        open.write()?;
    }
    outcome.into_iter().for_each(print::line);
    print::line(if result.check {
        "Nothing has been applied."
    } else {
        "Noted. `musket resolve` will now play on."
    });
    DONE
}

pub fn amend(save: &Path, change: &[String]) -> Status {
    let mut open = OpenSave::read(save)?;
    let words: Vec<_> = change.iter().map(String::as_str).collect();
    let done = open
        .game
        .amend(&words)
        .map_err(|cause| Problem::new(save.display(), cause).at(format_args!("`{}`", words[0])))?;
    open.write()?;
    print::line(done);
    DONE
}
