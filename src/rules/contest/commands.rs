//! A contest as the commands use it.

use super::{Contest, Counter, Engagement, Holding, Next, Side, System, printing};
use crate::campaign::{
    Campaign, CountryId, CountryReport, Dispatch, ForceReport, FortressReport, Loaded, Position, PrintJob,
    Progress, RuleBook, Seating, Tally, Umpiring, Viewer, Waiting, save,
};
use crate::files::sheet::Table;
use crate::files::words::{self, Name};
use crate::files::{Problem, Problems, Source};
use crate::paper::{Document, Page};

/// The answer that leaves a choice to the computer.
const AUTO: &str = "auto";
const DICE: &str = "dice";

impl<S: System> Contest<S> {
    /// An answer as it is typed.
    pub(super) fn answer(&mut self, side: Side, typed: &str) -> Result<(), String> {
        let is = |word| words::same(typed, word);
        match self.war.next() {
            Next::Battle if is(DICE) || is(AUTO) => self.settle(None),
            Next::Battle => {
                Err(format!("answer \"{DICE}\", or bring a result from the table with `musket result`"))
            }
            _ if is(AUTO) => self.act(side, &self.advice(side)),
            _ => self.act(side, &self.war.seen_by(side).parse(self.board(), side, typed)?),
        }
    }

    fn check_is_open(&self, side: Side, id: u32) -> Result<(), String> {
        let is_open = self.waits_for(side) && self.table.decisions[side] == id;
        is_open.then_some(()).ok_or(format!("there is no open decision {id}"))
    }

    fn battle(&self, side: Side, id: u32) -> Result<Engagement, String> {
        self.check_is_open(side, id)?;
        self.engagement().ok_or(format!("decision {id} is not a battle"))
    }

    fn winner(&self) -> Option<Name> {
        if let Next::Over(victory) = self.war.next() {
            Some(self.board().sides[victory.side].name.clone())
        } else {
            None
        }
    }

    fn decision(&self, side: Side, viewer: Viewer) -> Waiting {
        let country = self.board().sides[side].name.clone();
        if ![Viewer::Umpire, side.viewer()].contains(&viewer) {
            return Waiting { id: None, country, kind: None, options: Vec::new(), text: None };
        }
        let (kind, text, options) = if let Some(battle) = self.engagement() {
            let [first, second] = battle.arrays.map(|array| format!("{}: {}", array.name, array.summary));
            let table = "To fight it with figures, see `musket print --what battle` and `musket result`.";
            ("battle", format!("{}. {first} {second} {table}", battle.title), vec![DICE.into()])
        } else {
            let question = self.war.seen_by(side).question(self.board(), side);
            let words = question.offers.into_iter().map(|offer| offer.words);
            (
                question.kind,
                format!("{}. {}", question.title, question.text),
                [AUTO.into()].into_iter().chain(words).collect(),
            )
        };
        Waiting { id: Some(self.table.decisions[side]), country, kind: Some(kind), options, text: Some(text) }
    }
}

impl<S: System> Campaign for Contest<S> {
    fn name(&self) -> String {
        self.table.name.clone()
    }

    fn seats(&self) -> Vec<Seating> {
        let seating = |side: Side| {
            let name = self.board().sides[side].name.clone();
            Seating { country: side.country(), alliance: name.clone(), name, seat: self.table.seats[side] }
        };
        Side::BOTH.map(seating).into()
    }

    fn place_names(&self) -> Vec<Name> {
        self.board().map.places().map(|(name, _)| name.into()).collect()
    }

    fn awaits_orders(&self) -> bool {
        self.war.next() == Next::Turn
    }

    fn play(&mut self, umpiring: Umpiring) -> Progress {
        let loaded = umpiring.every_die.map(|face| Loaded { purpose: None, country: None, face });
        self.umpire.record.dice.loaded = loaded.into_iter().collect();
        self.run(umpiring.auto, &mut |_| ())
    }

    fn waiting(&self, viewer: Viewer) -> Vec<Waiting> {
        let mut asked: Vec<_> = Side::BOTH.into_iter().filter(|&side| self.waits_for(side)).collect();
        // Either player may answer for a battle.
        asked.sort_by_key(|side| side.viewer() != viewer);
        asked.into_iter().take(1).map(|side| self.decision(side, viewer)).collect()
    }

    fn decide(&mut self, country: CountryId, id: u32, answer: &str) -> Result<(), String> {
        self.check_is_open(Side::of(country), id)?;
        self.answer(Side::of(country), answer)
    }

    fn sheet_for(&self, country: CountryId, player: Option<&str>) -> Result<Table, String> {
        check_is_undivided(player)?;
        self.order_sheet(Side::of(country))
    }

    fn hand_in_sheet_for(
        &mut self,
        country: CountryId,
        player: Option<&str>,
        sheet: &Source,
    ) -> Result<(), Problems> {
        check_is_undivided(player).map_err(|cause| Problem::new(&sheet.name, cause).at("--player"))?;
        self.take_orders(Side::of(country), sheet)
    }

    fn result_form(&self, country: CountryId, id: u32) -> Result<Table, String> {
        Ok(self.result_sheet(Side::of(country), &self.battle(Side::of(country), id)?))
    }

    fn enter_result(
        &mut self,
        country: CountryId,
        id: u32,
        form: &Source,
        apply: bool,
    ) -> Result<Vec<String>, Problems> {
        let side = Side::of(country);
        let refused = |cause| Problem::new(&form.name, cause);
        let battle = self.battle(side, id).map_err(refused)?;
        let values = self.read_result(side, &battle, form)?;
        let mut game = self.clone();
        game.settle(Some(&values)).map_err(refused)?;
        let told = game.dispatches(side.viewer(), self.bookmark()).into_iter().map(|it| it.text).collect();
        if apply {
            *self = game;
        }
        Ok(told)
    }

    fn amend(&mut self, words: &[&str]) -> Result<String, String> {
        self.check_is_whole()?;
        match words {
            [verb, name, seat] if words::same(verb, "seat") => {
                let seating = self.seating(name)?;
                self.set_seat(Side::of(seating.country), seat.parse()?)?;
                Ok(format!("The seat of {} is now: {}.", seating.name, seat.to_lowercase()))
            }
            _ => Err("under these rules the umpire's one change is: seat SIDE SEAT".into()),
        }
    }

    fn briefing(&self, country: CountryId) -> Vec<u8> {
        self.briefing_for(Side::of(country)).to_save()
    }

    fn briefed(&self) -> Option<CountryId> {
        self.table.briefed.map(Side::country)
    }

    fn gazette(&self) -> Document {
        printing::gazette(self)
    }

    fn print(&self, job: PrintJob, viewer: Viewer) -> Result<Vec<Page>, String> {
        printing::print(self, job, viewer)
    }

    /// Orders are carried out as they are handed in, and so are told in the dispatches.
    fn orders_in_brief(&self, _: CountryId) -> Vec<String> {
        Vec::new()
    }

    /// The sides answer in turn, and `waiting` says whose turn it is.
    fn order_writers(&self) -> Vec<(Name, bool)> {
        Vec::new()
    }

    fn bookmark(&self) -> usize {
        self.umpire.record.journal.0.len()
    }

    fn fingerprint(&self, bookmark: usize) -> Option<u32> {
        self.umpire.record.journal.fingerprint(bookmark)
    }

    fn dispatches(&self, viewer: Viewer, bookmark: usize) -> Vec<Dispatch> {
        self.umpire.dispatches(viewer, bookmark)
    }

    fn position(&self, viewer: Viewer) -> Position {
        let (board, war) = self.view(viewer);
        let picture = war.picture(&board);
        let date = war.date();
        let map = &board.map;
        let name = |side: Side| board.sides[side].name.clone();
        let force = |counter: Counter| ForceReport {
            name: Some(counter.name),
            country: counter.side.map_or("Neutral".into(), name),
            kind: counter.kind,
            hex: map.number(counter.hex),
            points: counter.points.map(Into::into),
            last_seen: counter.age.map(|age| age.to_string()),
            notes: counter.note.replace('\n', " "),
        };
        let place = |holding: Holding| FortressReport {
            name: map.name_of(holding.hex).into(),
            hex: map.number(holding.hex),
            class: None,
            holder: holding.side.map(name),
            notes: holding.note.replace('\n', " "),
        };
        let country = |side| CountryReport {
            name: name(side),
            alliance: name(side),
            neutral: false,
            notes: war.standing(&board, side),
        };
        Position {
            year: date.year,
            season: date.season.map(|season| season.spelling()),
            week: None,
            winner: self.winner(),
            forces: picture.counters.into_iter().map(force).collect(),
            fortresses: picture.holdings.into_iter().map(place).collect(),
            countries: Side::BOTH.map(country).into(),
            waiting: self.waiting(viewer),
            date: date.label.to_string(),
        }
    }

    fn tally(&self) -> Tally {
        let record = &self.umpire.record;
        Tally {
            weeks: record.turns,
            winner: self.winner(),
            on_points: matches!(self.war.next(), Next::Over(victory) if victory.on_points),
            battles: record.battles,
            fortresses_taken: record.places_taken,
        }
    }

    fn to_save(&self) -> Vec<u8> {
        save::encoder(self)()
    }
}

fn check_is_undivided(player: Option<&str>) -> Result<(), String> {
    player.map_or(Ok(()), |_| Err("under these rules a side has one player".into()))
}
