//! `sheet`, `orders`, `resolve` and `decide`: a campaign run from files.

use std::{path::Path, process::ExitCode};

use serde_json::json;

use super::{DONE, Status, arguments::Resolve, print, seating, viewer};
use crate::{
    campaign::{Progress, Umpiring, Viewer},
    files::{self, Lock, Overwrite, Problem, Source, words},
    rules::Game,
};

const WAITING: u8 = 3;

fn keep(game: &Game, save: &Path) -> Result<(), Problem> {
    files::write_atomically(save, &game.to_save(), Overwrite::Allow)
}

pub fn sheet(save: &Path, country: &str) -> Status {
    let game = Game::load(save)?;
    print::line(game.sheet(seating(&*game, save, country)?.country).trim_end());
    DONE
}

pub fn orders(save: &Path, sheet: &Path, country: &str) -> Status {
    let _lock = Lock::on(save);
    let mut game = Game::load(save)?;
    let seating = seating(&*game, save, country)?;
    game.hand_in_sheet(seating.country, &Source::read(sheet)?)?;
    keep(&game, save)?;
    print::line(format_args!("{}'s orders for {} are in.", seating.name, game.position(Viewer::Umpire).date));
    game.orders_in_brief(seating.country).iter().for_each(|line| print::line(format_args!("  {line}")));
    DONE
}

pub fn decide(save: &Path, country: &str, id: u32, answer: &str) -> Status {
    let _lock = Lock::on(save);
    let mut game = Game::load(save)?;
    let seating = seating(&*game, save, country)?;
    let open: Vec<_> =
        game.waiting(Viewer::Country(seating.country)).into_iter().filter_map(|it| it.id).collect();
    let hint = if open.is_empty() || open.contains(&id) {
        String::new()
    } else {
        format!("; its open decisions are: {}", words::list(open))
    };
    let refused =
        |cause: String| Problem::new(save.display(), cause + &hint).at(format_args!("decision {id}"));
    game.decide(seating.country, id, answer).map_err(refused)?;
    keep(&game, save)?;
    match game.waiting(Viewer::Country(seating.country))[..] {
        [] => print::line("Noted. `musket resolve` will now play on."),
        ref waiting => print::waiting(waiting, save, print::line),
    }
    DONE
}

pub fn resolve(resolve: &Resolve) -> Status {
    let save = &resolve.save;
    let _lock = Lock::on(save);
    let mut game = Game::load(save)?;
    let viewer = viewer(&*game, save, resolve.output.country.as_deref())?;
    let start = game.bookmark();
    let umpiring = Umpiring { auto: resolve.auto, every_die: resolve.every_die };
    let progress = if resolve.until_event { game.play_until_news(umpiring) } else { game.play(umpiring) };
    keep(&game, save)?;

    let (events, position) = (game.dispatches(viewer, start), game.position(viewer));
    if resolve.output.json {
        let (year, season, week) = (position.year, position.season, position.week);
        print::json(&json!({
            "year": year, "season": season, "week": week, "winner": position.winner,
            "events": events, "waiting": position.waiting,
        }));
        print::waiting(&position.waiting, save, print::aside);
    } else {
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
