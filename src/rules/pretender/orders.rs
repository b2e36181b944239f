//! What a side may do, how it is offered, and doing it.

use super::marching::near;
use super::tables::Response;
use super::{KING, Pause, REBELS, Stage, Troops, Umpire, War};
use crate::files::words;
use crate::map::Hex;
use crate::rules::contest::{Board, Offer, Question, Side, Topic};

/// Bands go by their ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Place(u32, Hex),
    March(u32, Hex),
    Join {
        band: u32,
        host: u32,
    },
    Detach(u32),
    Done,
    Advance,
    PullBack,
    Stand,
    /// The morale points that each officer gives.
    Help(u32),
}

impl War {
    pub(super) fn allowed(&self, board: &Board<Self>, side: Side) -> Vec<Action> {
        match self.encounter.as_ref().map(|encounter| encounter.pause) {
            Some(Pause::Morale(_)) => {
                return board.tables.officers_help.iter().rev().map(|&it| Action::Help(it)).collect();
            }
            Some(_) => {
                let possible = [
                    (Action::Advance, self.can_advance(side)),
                    (Action::PullBack, self.range() > 0),
                    (Action::Stand, true),
                ];
                return possible.into_iter().filter(|it| it.1).map(|it| it.0).collect();
            }
            None => {}
        }
        if let Some(band) = self.bands_of(side).find(|band| band.hex.is_none()) {
            let mut hexes = if side == KING { board.ground.towns.clone() } else { self.beaches(board) };
            hexes.retain(|&hex| self.bands_at(hex, side.other()).next().is_none());
            return hexes.into_iter().map(|hex| Action::Place(band.id, hex)).collect();
        }
        let mut actions = Vec::new();
        for band in self.bands_of(side) {
            actions.extend(self.reach(board, band).into_keys().map(|hex| Action::March(band.id, hex)));
            let hosts = self.bands_of(side).filter(|host| host.id != band.id && host.hex == band.hex);
            actions.extend(hosts.map(|host| Action::Join { band: band.id, host: host.id }));
            actions.extend((band.squads.len() > 1 && !band.has_moved).then_some(Action::Detach(band.id)));
        }
        actions.push(Action::Done);
        actions
    }

    fn prospect(&self, board: &Board<Self>, side: Side, hex: Hex) -> String {
        let enemy: u32 = self.bands_at(hex, side.other()).map(|band| band.men()).sum();
        let modifier = if hex == board.sides[KING].capital { board.tables.capital_modifier } else { 0 };
        let rows = &board.tables.responses[side];
        let response = |die: i32| rows.iter().find(|row| die + modifier <= row.0).map(|row| row.1);
        let chance =
            |fits: fn(Response) -> bool| (1..=100).filter_map(response).filter(|&it| fits(it)).count();
        if enemy > 0 {
            format!("An encounter with {}", words::count(enemy as usize, "man", "men"))
        } else if board.ground.towns.contains(&hex) {
            format!(
                "{}% that men join, and {}% that the town fights",
                chance(|it| matches!(it, Response::Join(_))),
                chance(|it| it == Response::Fight)
            )
        } else {
            String::new()
        }
    }

    pub(super) fn ask(&self, board: &Board<Self>, side: Side) -> Question<Action> {
        let tables = &board.tables;
        let name = |band| &self.bands[self.index_of(band)].name;
        let offer = |action: Action| {
            let of = |band: u32, order: String| {
                Offer::new(action, format!("{}: {order}", name(band)), words::capitalise(&order)).by(band)
            };
            let risk = format!("{}% that the enemy fires", tables.reaction_per_cent);
            match action {
                Action::Place(band, hex) => of(
                    band,
                    format!(
                        "{} {}",
                        if side == KING { "hide in" } else { "land at" },
                        board.map.name_of(hex)
                    ),
                )
                .at(hex),
                Action::March(band, hex) => of(band, format!("march to {}", board.map.name_of(hex)))
                    .at(hex)
                    .hint(self.prospect(board, side, hex)),
                Action::Join { band, host } => {
                    of(band, format!("join {}", name(host))).hint("They then march as one")
                }
                Action::Detach(band) => of(band, "detach a unit".into()).hint("Horse first"),
                Action::Done => Offer::new(action, "done", "End the turn"),
                Action::Advance => Offer::new(action, "advance", "Advance").hint(risk),
                Action::PullBack => Offer::new(action, "pull back", "Pull back")
                    .hint(format!("It ends the encounter; {risk}")),
                Action::Stand => Offer::new(action, "stand", "Stand"),
                Action::Help(0) => Offer::new(action, "help 0", "Risk no officer"),
                Action::Help(help) => {
                    Offer::new(action, format!("help {help}"), format!("Add {help} to morale")).hint(format!(
                        "{}% that each officer who helps is killed",
                        help * tables.officers_risk
                    ))
                }
            }
        };
        let placing = self.bands_of(side).find(|band| band.hex.is_none());
        let (kind, title, text) = match (self.encounter.as_ref().map(|it| it.pause), placing) {
            (Some(Pause::Morale(_)), _) => {
                let levels = self
                    .line(side)
                    .into_iter()
                    .filter(|it| it.markers > 0)
                    .map(|it| format!("{} at {}%", it.describe(), it.morale(tables)));
                let officers = words::count(self.officers[side] as usize, "officer", "officers");
                (
                    "morale",
                    "A morale card",
                    format!(
                        "To be tested: {}. You have {officers}, to help a unit each.",
                        words::list(levels)
                    ),
                )
            }
            (Some(_), _) if self.range() == 0 => {
                ("advance", "An advance card", "The lines are in contact, and wait for a melee card.".into())
            }
            (Some(_), _) => {
                ("advance", "An advance card", format!("The enemy is {} inches off.", self.range()))
            }
            (None, Some(band)) if side == KING => (
                "placing",
                "Hide your troops",
                format!("Choose a town for {}. It is unseen until it moves or is met.", band.name),
            ),
            (None, Some(band)) => ("placing", "The landing", format!("Choose a beach for {}.", band.name)),
            (None, None) => (
                "marches",
                "Marches",
                "Each band may march once. Entering a town may bring recruits, or a fight.".into(),
            ),
        };
        Question {
            kind,
            title: title.into(),
            text,
            offers: self.allowed(board, side).into_iter().map(offer).collect(),
        }
    }

    /// It must be one that is allowed.
    pub(super) fn carry_out(&mut self, umpire: &mut Umpire, side: Side, action: Action) {
        let board = umpire.board.clone();
        match action {
            Action::Place(band, hex) => {
                let at = self.index_of(band);
                self.bands[at].hex = Some(hex);
                self.bands[at].has_moved = side == REBELS;
                let name = &self.bands[at].name;
                let place = board.map.name_of(hex);
                match side {
                    KING => {
                        umpire.tell(Topic::March, format!("Hidden in {place}: {name}.")).at(hex).only(KING)
                    }
                    REBELS => umpire
                        .tell(Topic::March, format!("A landing near {}: {name}.", near(&board, hex)))
                        .at(hex)
                        .notable(),
                };
                self.stage = self.after_placing();
            }
            Action::March(band, hex) => self.march(umpire, band, side, hex),
            Action::Join { band, host } => {
                let joining = self.bands.remove(self.index_of(band));
                let at = self.index_of(host);
                let host = &mut self.bands[at];
                let is_secret = joining.is_hidden;
                (host.has_moved, host.is_hidden) =
                    (host.has_moved || joining.has_moved, host.is_hidden && joining.is_hidden);
                host.squads.extend(joining.squads);
                let telling = umpire.tell(Topic::March, format!("{} joins {}.", joining.name, host.name));
                is_secret.then(|| telling.only(side));
            }
            Action::Detach(band) => {
                let at = self.index_of(band);
                let parent = &mut self.bands[at];
                let horse = parent.squads.iter().position(|squad| squad.troops == Troops::Horse);
                let squad = parent.squads.remove(horse.unwrap_or(parent.squads.len() - 1));
                let hex = parent.hex;
                let is_hidden = parent.is_hidden;
                self.form_band(if horse.is_some() { "Troop" } else { "Company" }, side, hex, vec![squad])
                    .is_hidden = is_hidden;
            }
            Action::Done => self.stage = if side == REBELS { Stage::Marching(KING) } else { Stage::Dusk },
            Action::PullBack => self.pull_back(umpire, side),
            Action::Advance | Action::Stand | Action::Help(_) => {
                match action {
                    Action::Advance => self.advance(umpire, side),
                    Action::Help(help) => self.test_morale(umpire, side, help),
                    _ => {}
                }
                self.take_turns(umpire, Some(side));
            }
        }
    }
}
