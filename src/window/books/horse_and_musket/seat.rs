//! One player's place at the table: what the country knows, and the orders being written.

use super::itinerary::Itinerary;
use crate::{
    campaign::{Campaign, CountryId, Dispatch, RuleBook, Viewer},
    files::words::{self, Name},
    map::Hex,
    rules::horse_and_musket::{
        Game, Step, View,
        calendar::Weather,
        orders::{Letter, Muster, Order, OrderSheet, Orders, Refusal, Transfer, Wish},
        pieces::{Force, ForceId, Kind},
        reckoning::{
            marching::Marcher,
            supply::{self, Lines},
            voyage::Pilot,
        },
    },
};

pub struct Seat {
    pub country: CountryId,
    pub view: View,
    /// The alliance's forces, with this country's as its sheet will leave them.
    pub forces: Vec<Force>,
    pub sheet: OrderSheet,
    /// Earlier states of the sheet.
    history: Vec<OrderSheet>,
    selected: Option<ForceId>,
    /// The next click adds to the route, where the first after selecting replaces it.
    pub is_extending: bool,
    /// `Barge` or `Sail`, if that is how the selected force is to go.
    pub conveyance: Option<Order>,
    pub dispatches: Vec<Dispatch>,
    /// Where those since the last orders begin.
    pub recent_from: usize,
    /// The countries that a paused week is waiting for.
    pub awaited: Vec<Name>,
    /// The last refusal.
    pub notice: Option<String>,
    pub confirmation: Option<String>,
}

impl Seat {
    pub fn new(game: &Game, country: CountryId, bookmark: Option<usize>) -> Self {
        let viewer = Viewer::Country(country);
        let (view, dispatches) = (game.view(viewer), game.dispatches(viewer, 0));
        let last_week = || {
            dispatches
                .iter()
                .rev()
                .take_while(|it| Some(&it.date) == dispatches.last().map(|last| &last.date))
                .count()
        };
        let recent = bookmark.map_or_else(last_week, |bookmark| game.dispatches(viewer, bookmark).len());
        let mut seat = Self {
            country,
            sheet: view.sheet.clone(),
            view,
            forces: Vec::new(),
            history: Vec::new(),
            selected: None,
            is_extending: false,
            conveyance: None,
            recent_from: dispatches.len() - recent,
            dispatches,
            awaited: game.waiting(viewer).into_iter().map(|waiting| waiting.country).collect(),
            notice: None,
            confirmation: None,
        };
        seat.replan();
        seat
    }

    pub fn is_writing_orders(&self) -> bool {
        self.view.step == Step::Orders
    }

    pub fn recent_dispatches(&self) -> &[Dispatch] {
        &self.dispatches[self.recent_from..]
    }

    /// Its own forces in the field, in a steady order.
    pub fn field_forces(&self) -> impl Iterator<Item = &Force> {
        self.forces.iter().filter(|force| force.country() == self.country && !force.banner.is_garrison)
    }

    pub fn force(&self, id: ForceId) -> Option<&Force> {
        self.forces.iter().find(|force| force.id() == id)
    }

    pub fn selected(&self) -> Option<&Force> {
        self.force(self.selected?)
    }

    /// The selected force, if it can be given a route.
    pub fn marcher(&self) -> Option<&Force> {
        let is_free = |force: &&Force| {
            force.country() == self.country
                && !force.banner.is_garrison
                && force.condition.compulsion.is_none()
        };
        self.selected().filter(is_free).filter(|_| self.is_writing_orders())
    }

    pub fn select(&mut self, force: Option<ForceId>) {
        (self.selected, self.is_extending, self.notice) = (force, false, None);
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

    /// The lines that `force` will have, once any vessel that is to carry it has done so.
    pub fn supply_lines(&self, force: &Force) -> Lines<'_> {
        let View { board, war, .. } = &self.view;
        let mut traffic = self.view.traffic(self.country);
        if let Some(vessel) = force.orders.vessel.and_then(|id| self.force(id)) {
            let course = Pilot { board, war, country: self.country }.course(vessel, &force.orders.route);
            traffic.vessels.extend(course.ok().and_then(|legs| Some(legs.last()?.to)));
        }
        supply::lines(board, war, self.country, &traffic)
    }

    /// The orders that a click on `hex` would give the selected force.
    pub fn orders_to(&self, force: &Force, hex: Hex) -> Result<Orders, Refusal> {
        let kept = if self.is_extending { &force.orders.route[..] } else { &[] };
        // A click on the route cuts it back to there.
        let cut = kept.iter().position(|&on_route| on_route == hex).map(|at| kept[..=at].to_vec());
        let muster = self.muster_for(force.id());
        let by_water = |order, route: Option<Vec<Hex>>| {
            let route = route.unwrap_or_else(|| [kept, &[hex]].concat());
            let mut orders = Orders { route, order, vessel: None, ..force.orders };
            muster.name_the_vessel(force, &mut orders);
            muster.check(force, &orders).map(|()| orders)
        };
        if force.craft.is_vessel() || force.post.aboard.is_some() || self.conveyance.is_some() {
            return by_water(self.conveyance.unwrap_or(Order::March), cut);
        }
        let View { board, war, .. } = &self.view;
        let from = kept.last().copied().unwrap_or(force.hex());
        let onward = || Marcher::new(board, war, force).leg(from, hex).map(|leg| [kept, &leg].concat());
        match cut.map_or_else(onward, Ok) {
            Ok(route) => Ok(self.marching(force, route)),
            Err(refusal) if muster.vessels_at_hand(force, Order::Sail).next().is_none() => Err(refusal),
            Err(_) => by_water(Order::Sail, Some(vec![hex])),
        }
    }

    /// An army sent to a foreign fortress is taken to mean a siege.
    fn marching(&self, force: &Force, route: Vec<Hex>) -> Orders {
        let View { board, war, .. } = &self.view;
        let end = route.last().copied().unwrap_or(force.hex());
        let is_siege = force.kind(&board.tables) == Kind::Army
            && war.foreign_fortress(board, end, self.country).is_some();
        Orders {
            route,
            order: if is_siege { Order::Besiege } else { Order::March },
            vessel: None,
            ..force.orders
        }
    }

    pub fn march_to(&mut self, hex: Hex) {
        let Some(force) = self.marcher() else { return };
        match self.orders_to(force, hex) {
            Ok(orders) => self.order(force.id(), orders),
            Err(refusal) => self.refuse(&refusal),
        }
        self.is_extending |= self.notice.is_none();
    }

    /// Chooses how the selected force travels, and sends it that way to where it was bound, if it can go.
    pub fn travel_by(&mut self, conveyance: Option<Order>) {
        let Some(force) = self.marcher().cloned() else { return };
        (self.conveyance, self.is_extending, self.notice) = (conveyance, false, None);
        if let Some(&goal) = force.orders.route.last() {
            let mut halted = force.orders.clone();
            halted.halt();
            self.order(force.id(), self.orders_to(&force, goal).unwrap_or(halted));
            self.conveyance = conveyance;
        }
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
        !self.history.is_empty() || self.sheet != OrderSheet::default()
    }

    /// A sheet that came with a save has no history, so it is undone as a whole.
    pub fn undo(&mut self) {
        (self.sheet, self.notice) = (self.history.pop().unwrap_or_default(), None);
        self.replan();
    }

    fn refuse(&mut self, refusal: &Refusal) {
        self.notice = Some(format!("{}.", words::capitalise(&refusal.to_string())));
    }

    fn amend(&mut self, change: impl FnOnce(&mut OrderSheet)) {
        self.history.push(self.sheet.clone());
        (self.notice, self.confirmation) = (None, None);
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
        if let Some(refusal) = dropped.filter(|refusal| *refusal != Refusal::NoSuchForce) {
            self.notice = Some(format!("An order is cancelled: {refusal}."));
        }
    }
}
