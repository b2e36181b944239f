//! One player's place at the table: what the country knows, and the orders being written.

use std::collections::{BTreeMap, BTreeSet};

use super::itinerary::Itinerary;
use crate::campaign;
use crate::campaign::DispatchKind;
use crate::campaign::{Campaign, CountryId, RuleBook, Viewer, Weight};
use crate::files::words::{self, Name};
use crate::map::Hex;
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::decisions::Answer;
use crate::rules::bailey::dispatches::Report;
use crate::rules::bailey::orders::{Letter, Muster, Order, OrderSheet, Orders, Refusal, Transfer, Wish};
use crate::rules::bailey::pieces::{Force, ForceId};
use crate::rules::bailey::reckoning::supply::{self, Source};
use crate::rules::bailey::reckoning::voyage::{Berth, Pilot};
use crate::rules::bailey::{Game, Step, View};

pub struct Seat {
    pub country: CountryId,
    /// Which of the country's players has the sheet. `None` is their chief.
    pub player: Option<Name>,
    /// The other countries that are played at this keyboard.
    pub company: Vec<CountryId>,
    /// No other player at this keyboard has orders still to write.
    pub is_last_to_write: bool,
    /// It has only a briefing, and its orders go to an umpire.
    pub is_by_post: bool,
    pub view: View,
    /// The alliance's forces, with this country's as its sheet will leave them.
    pub forces: Vec<Force>,
    pub sheet: OrderSheet,
    /// Earlier states of the sheet, and those that have been undone.
    history: Vec<OrderSheet>,
    undone: Vec<OrderSheet>,
    /// As far back as the present player may undo.
    baseline: OrderSheet,
    /// Goes up whenever the map should be drawn afresh.
    pub revision: u64,
    selected: Option<ForceId>,
    /// The next click adds to the route, where the first after selecting replaces it.
    pub is_extending: bool,
    /// `Barge` or `Sail`, if that is how the selected force is to go.
    pub conveyance: Option<Order>,
    /// Forces that were told to hold in earlier weeks.
    holding: BTreeSet<ForceId>,
    /// The supply line that each force would have where it is bound, and where that starts.
    lines: BTreeMap<ForceId, (Vec<Hex>, Source)>,
    /// Where a force would first end a week with no line, on its way to somewhere that has one.
    gaps: BTreeMap<ForceId, Hex>,
    pub reports: Vec<Report>,
    /// How much of the journal they cover.
    bookmark: usize,
    /// Where those since the last orders begin.
    pub recent_from: usize,
    /// The countries that a paused week is waiting for.
    pub awaited: Vec<Name>,
    /// The last refusal.
    pub notice: Option<String>,
    pub confirmation: Option<String>,
}

impl Seat {
    pub fn new(game: &Game, country: CountryId) -> Self {
        let mut seat = Self {
            country,
            view: game.view(Viewer::of(country)),
            forces: Vec::new(),
            sheet: OrderSheet::default(),
            history: Vec::new(),
            undone: Vec::new(),
            baseline: OrderSheet::default(),
            player: None,
            company: Vec::new(),
            is_last_to_write: true,
            is_by_post: game.briefed().is_some(),
            gaps: BTreeMap::new(),
            revision: 0,
            selected: None,
            is_extending: false,
            conveyance: None,
            holding: BTreeSet::new(),
            lines: BTreeMap::new(),
            reports: Vec::new(),
            bookmark: 0,
            recent_from: 0,
            awaited: Vec::new(),
            notice: None,
            confirmation: None,
        };
        seat.catch_up(game);
        // The umpire's changes since do not make last week's news stale.
        let latest = seat
            .reports
            .iter()
            .map(|report| report.date)
            .rfind(|&date| date < seat.view.date || !seat.is_writing_orders());
        seat.recent_from = seat.reports.partition_point(|report| Some(report.date) < latest);
        seat
    }

    /// Takes in all that has happened since it last looked.
    pub fn catch_up(&mut self, game: &Game) {
        let viewer = Viewer::of(self.country);
        let fresh = game.reports(viewer, std::mem::replace(&mut self.bookmark, game.bookmark()));
        if self.is_writing_orders() && fresh.iter().any(|report| report.dispatch.kind != DispatchKind::Umpire)
        {
            self.recent_from = self.reports.len();
            self.holding = self
                .forces
                .iter()
                .filter(|it| {
                    it.orders.order == Order::Hold
                        && it.condition.compulsion.is_none()
                        && !self.lacks_orders(it)
                })
                .map(Force::id)
                .collect();
        }
        // Whatever has happened to a force since may call for new orders.
        let has_news =
            |force: &Force| fresh.iter().any(|it| it.dispatch.weight > Weight::Routine && it.is_about(force));
        self.forces
            .iter()
            .filter(|force| has_news(force))
            .for_each(|force| _ = self.holding.remove(&force.id()));
        self.reports.extend(fresh);
        self.view = game.view(viewer);
        self.sheet = self.view.sheet.clone();
        self.awaited = game.waiting(viewer).into_iter().map(|waiting| waiting.country).collect();
        self.replan();
        self.pass_to(None);
    }

    /// Gives the sheet to one of the country's players, who cannot undo what the others have written.
    pub fn pass_to(&mut self, player: Option<Name>) {
        let is_another = std::mem::replace(&mut self.player, player) != self.player;
        self.history = Vec::new();
        self.undone = Vec::new();
        self.confirmation = None;
        self.baseline = if self.deputies().is_empty() { OrderSheet::default() } else { self.sheet.clone() };
        let first = self.field_forces().next().map(Force::id);
        self.select(if is_another { first } else { self.selected });
    }

    pub fn deputies(&self) -> Vec<Name> {
        self.view.deputies(self.country)
    }

    /// Who is still to write orders, after the present player.
    pub fn next_deputy(&self) -> Option<Name> {
        self.deputies()
            .into_iter()
            .find(|deputy| self.is_writing_orders() && Some(deputy) > self.player.as_ref())
    }

    /// The present player's name, if the country has several.
    pub fn signature(&self) -> Option<Name> {
        let chief = &self.view.board.country(self.country).name;
        (!self.deputies().is_empty()).then(|| self.player.clone().unwrap_or(chief.clone()))
    }

    /// Whether the present player gives it its orders.
    pub fn leads(&self, force: &Force) -> bool {
        force.country() == self.country
            && force.banner.player == self.player
            && self.view.seats[self.country.index()] == campaign::Controller::Player
    }

    /// By post an answer can only be passed on. Returns all that there is to tell the umpire.
    pub fn note_answer(&mut self, id: u32, answer: &Answer) -> String {
        let answer = answer.spelling(&self.view.board).unwrap_or_default();
        let note =
            self.confirmation.get_or_insert_with(|| "Tell the umpire (this is on the clipboard):".into());
        *note += &format!("\nDecision {id}: {answer}");
        [&mut self.view.decisions, &mut self.view.battles]
            .into_iter()
            .for_each(|open| open.retain(|it| it.id != id));
        note.lines().skip(1).collect::<Vec<_>>().join("\n")
    }

    pub fn is_writing_orders(&self) -> bool {
        self.view.step == Step::Orders
    }

    pub fn recent_reports(&self) -> &[Report] {
        &self.reports[self.recent_from..]
    }

    /// The present player's forces in the field, in a steady order.
    pub fn field_forces(&self) -> impl Iterator<Item = &Force> {
        self.forces.iter().filter(|force| {
            force.country() == self.country && force.banner.player == self.player && !force.banner.is_garrison
        })
    }

    pub fn force(&self, id: ForceId) -> Option<&Force> {
        self.forces.iter().find(|force| force.id() == id)
    }

    pub fn has_garrison(&self, hex: Hex) -> bool {
        self.forces.iter().any(|it| it.banner.is_garrison && it.hex() == hex && !it.troops.0.is_empty())
    }

    pub fn selected(&self) -> Option<&Force> {
        self.force(self.selected?)
    }

    /// The selected force, if it can be given a route.
    pub fn marcher(&self) -> Option<&Force> {
        let is_free = |force: &&Force| {
            self.leads(force) && !force.banner.is_garrison && force.condition.compulsion.is_none()
        };
        self.selected().filter(is_free).filter(|_| self.is_writing_orders())
    }

    pub fn select(&mut self, force: Option<ForceId>) {
        self.selected = force;
        self.is_extending = false;
        self.notice = None;
        self.revision += 1;
        self.conveyance = self.selected().map(|force| force.orders.order).filter(|order| order.is_by_water());
    }

    pub fn select_next(&mut self) {
        let after = self.field_forces().map(Force::id).find(|&id| Some(id) > self.selected);
        let first = self.field_forces().next().map(Force::id);
        self.select(after.or(first));
    }

    /// It will hold only because nobody has told it otherwise.
    pub fn lacks_orders(&self, force: &Force) -> bool {
        force.orders.order == Order::Hold
            && !force.craft.is_vessel()
            && force.condition.compulsion.is_none()
            && !self.holding.contains(&force.id())
            && self.sheet.orders.iter().all(|(id, _)| *id != force.id())
    }

    /// The country's forces after the sheet's transfers.
    pub fn muster(&self) -> Muster<'_> {
        let mut muster = self.view.muster(self.country);
        for transfer in &self.sheet.transfers {
            muster.transfer(transfer).ok();
        }
        muster
    }

    /// The same, with every order given but `force`'s.
    pub fn muster_for(&self, force: ForceId) -> Muster<'_> {
        let mut muster = self.muster();
        let others: Vec<_> = self.sheet.orders.iter().filter(|(id, _)| *id != force).cloned().collect();
        muster.give(&others).ok();
        muster
    }

    /// In fair weather.
    pub fn itinerary(&self, force: &Force, orders: &Orders) -> Itinerary {
        Itinerary::of(&self.view, &self.forces, force, orders, Weather::Fair)
    }

    pub fn line_of(&self, force: &Force) -> Option<&(Vec<Hex>, Source)> {
        self.lines.get(&force.id())
    }

    pub fn gap_in_the_line(&self, force: &Force) -> Option<Hex> {
        self.gaps.get(&force.id()).copied()
    }

    /// As they will be once every vessel has gone where it is bound.
    fn trace_supply_lines(&mut self) {
        let View { board, war, .. } = &self.view;
        let pilot = Pilot { board, war, country: self.country };
        let mut traffic = self.view.traffic(self.country);
        traffic.vessels.clear();
        for vessel in self.forces.iter().filter(|force| force.craft.is_vessel()) {
            let navigator = self.forces.iter().find(|it| it.is_bound_by(vessel.id())).unwrap_or(vessel);
            let end =
                pilot.course(vessel, &navigator.orders.route).ok().and_then(|legs| Some(legs.last()?.to));
            traffic.vessels.push(end.unwrap_or(Berth::of(vessel.craft, vessel.hex())));
        }
        let lines = supply::lines(board, war, self.country, &traffic);
        let line = |force: &Force| {
            Some((force.id(), (lines.way_back(force.destination())?, lines.source(force.destination())?.1)))
        };
        let gap = |force: &Force| {
            let stops = self.itinerary(force, &force.orders).stops;
            let mut halts =
                stops.windows(2).filter(|pair| pair[1].week > pair[0].week).map(|pair| pair[0].hex);
            Some((force.id(), halts.find(|&hex| !lines.reaches(hex))?))
        };
        self.gaps = self
            .forces
            .iter()
            .filter(|it| it.orders.vessel.is_none() && !it.craft.is_vessel())
            .filter_map(gap)
            .collect();
        self.lines = self.forces.iter().filter(|force| !force.craft.is_vessel()).filter_map(line).collect();
    }

    pub fn order(&mut self, force: ForceId, orders: Orders) {
        let checked = self.muster_for(force).order(force, orders.clone());
        match checked {
            Ok(()) => {
                self.conveyance = Some(orders.order).filter(|order| order.is_by_water());
                self.amend(|sheet| sheet.set(force, orders));
            }
            Err(refusal) => self.refuse(&refusal),
        }
    }

    pub fn write(&mut self, letter: Letter) {
        self.amend(|sheet| {
            sheet.letters.retain(|other| !letter.supersedes(other));
            sheet.letters.push(letter);
        });
    }

    pub fn tear_up(&mut self, letter: &Letter) {
        self.amend(|sheet| sheet.letters.retain(|other| other != letter));
    }

    /// Returns the force that receives.
    pub fn transfer(&mut self, transfer: Transfer) -> Result<ForceId, Refusal> {
        let taker = self.muster().transfer(&transfer)?;
        self.amend(|sheet| sheet.transfers.push(transfer));
        Ok(taker)
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty() || self.sheet != self.baseline
    }

    /// A sheet that came with a save has no history, so it is undone as a whole.
    pub fn undo(&mut self) {
        if self.can_undo() {
            let earlier = self.history.pop().unwrap_or(self.baseline.clone());
            self.undone.push(std::mem::replace(&mut self.sheet, earlier));
            self.notice = None;
            self.replan();
        }
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.undone.pop() {
            self.history.push(std::mem::replace(&mut self.sheet, later));
            self.replan();
        }
    }

    pub fn refuse(&mut self, refusal: &Refusal) {
        self.notice = Some(words::sentence(refusal));
    }

    fn amend(&mut self, change: impl FnOnce(&mut OrderSheet)) {
        self.history.push(self.sheet.clone());
        self.undone.clear();
        self.notice = None;
        self.confirmation = None;
        change(&mut self.sheet);
        self.replan();
    }

    /// Works the sheet through again, dropping orders that a transfer has made impossible.
    fn replan(&mut self) {
        let mut orders = std::mem::take(&mut self.sheet.orders);
        let mut muster = self.muster();
        muster.free_vessels(orders.iter().map(|(id, orders)| (*id, &orders.route)));
        let mut dropped = None;
        orders.retain(|(id, orders)| {
            muster.order(*id, orders.clone()).map_err(|refusal| dropped = Some(refusal)).is_ok()
        });
        let allies = self.view.forces.iter().filter(|force| force.country() != self.country).cloned();
        self.forces = muster.forces.into_iter().chain(allies).collect();
        self.sheet.orders = orders;
        let is_gone = |army: &Name| self.forces.iter().all(|force| force.name() != army);
        self.sheet
            .letters
            .retain(|letter| !matches!(letter, Letter::Request(_, Wish::Join(army)) if is_gone(army)));
        self.trace_supply_lines();
        self.revision += 1;
        if let Some(refusal) = dropped.filter(|refusal| *refusal != Refusal::NoSuchForce) {
            self.notice = Some(format!("An order is cancelled: {refusal}."));
        }
    }
}
