//! `new` and `play`.

use std::path::Path;

use super::{
    DONE, Status,
    arguments::{New, Play},
    print,
};
use crate::{
    campaign::{Seat, Setup, Viewer, fresh_seed, save},
    files::{self, Overwrite, Problem, Problems, words},
    rules::{Game, Opening, Scenario},
};

/// `players` take their seats on top of `setup`.
fn start(scenario: &Scenario, name: &str, players: &[String], mut setup: Setup) -> Result<Game, Problem> {
    setup.seats.extend(players.iter().map(|country| (country.clone(), Seat::Player)));
    scenario.start(&setup).map_err(|cause| Problem::new(name, cause))
}

pub fn new(new: &New) -> Status {
    let setup = Setup {
        seed: new.seed.unwrap_or_else(fresh_seed),
        seats: new.seats.clone(),
        switches: super::turned_on(&new.switches),
    };
    let game = start(&Scenario::find(&new.scenario)?, &new.scenario, &new.players, setup)?;
    files::write_atomically(
        &new.output,
        &game.to_save(),
        if new.force { Overwrite::Allow } else { Overwrite::Refuse },
    )?;
    let players: Vec<_> =
        game.seats().into_iter().filter(|it| it.seat == Seat::Player).map(|it| it.name).collect();
    let players = if players.is_empty() { "none".into() } else { words::list(players) };
    print::line(format_args!(
        "{}: {}. Players: {players}.",
        new.output.display(),
        game.position(Viewer::Umpire).date
    ));
    DONE
}

pub fn play(play: &Play) -> Result<Opening, Problems> {
    let path = Path::new(&play.what);
    if !save::looks_like_a_save(path) && path.extension().is_none_or(|ending| ending != "save") {
        let scenario = Scenario::find(&play.what)?;
        let mut players = play.players.clone();
        if players.is_empty() {
            let seats = start(&scenario, &play.what, &[], Setup::default())?.seats();
            players.extend(seats.first().map(|first| first.name.to_string()));
        }
        let game = start(
            &scenario,
            &play.what,
            &players,
            Setup { seed: play.seed.unwrap_or_else(fresh_seed), ..Setup::default() },
        )?;
        return Ok(Opening { game, path: None, players: Vec::new() });
    }
    let game = Game::load(path)?;
    if play.seed.is_some() {
        return Err(Problem::new(&play.what, "a saved campaign keeps the seed that it began with")
            .at("--seed")
            .into());
    }
    let mut players = Vec::new();
    for name in &play.players {
        let seating = super::seating(&*game, path, name)?;
        if seating.seat != Seat::Player {
            return Err(Problem::new(&play.what, format!("the computer plays {}", seating.name))
                .at("--as")
                .into());
        }
        players.push(seating.country);
    }
    Ok(Opening { game, path: Some(path.to_owned()), players })
}
