//! One player's place at the table: what the country knows, and the orders being written.

use crate::{
    campaign::{Campaign, CountryId, Dispatch, RuleBook, Viewer},
    files::words::{self, Name},
    map::Hex,
    rules::horse_and_musket::{
        Game, Step, View,
        orders::{Muster, Order, OrderSheet, Orders, Refusal, Transfer},
        pieces::{Force, ForceId, Kind},
        reckoning::marching::Marcher,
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
    }

    pub fn select_next(&mut self) {
        let after = self.field_forces().map(Force::id).find(|&id| Some(id) > self.selected);
        let first = self.field_forces().next().map(Force::id);
        self.select(after.or(first));
    }

    /// It will hold only because nobody has told it otherwise.
    pub fn lacks_orders(&self, force: &Force) -> bool {
        force.orders.order == Order::Hold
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

    /// The route that a click on `hex` would give the selected force.
    pub fn route_to(&self, force: &Force, hex: Hex) -> Result<Vec<Hex>, Refusal> {
        let kept = if self.is_extending { &force.orders.route[..] } else { &[] };
        // A click on the route cuts it back to there.
        if let Some(at) = kept.iter().position(|&on_route| on_route == hex) {
            return Ok(kept[..=at].to_vec());
        }
        let from = kept.last().copied().unwrap_or(force.hex());
        Ok([kept, &Marcher::new(&self.view.board, &self.view.war, force).leg(from, hex)?].concat())
    }

    /// An army sent to an enemy fortress is taken to mean a siege.
    pub fn march_to(&mut self, hex: Hex) {
        let Some(force) = self.marcher() else { return };
        let View { board, war, .. } = &self.view;
        let is_siege =
            force.kind(&board.tables) == Kind::Army && war.enemy_fortress(board, hex, self.country).is_some();
        let order = if is_siege { Order::Besiege } else { Order::March };
        match self.route_to(force, hex) {
            Ok(route) => self.order(force.id(), Orders { route, order, ..force.orders }),
            Err(refusal) => self.refuse(&refusal),
        }
        self.is_extending |= self.notice.is_none();
    }

    pub fn order(&mut self, force: ForceId, orders: Orders) {
        let checked = self.muster().order(force, orders.clone());
        match checked {
            Ok(()) => self.amend(|sheet| sheet.set(force, orders)),
            Err(refusal) => self.refuse(&refusal),
        }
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
        let mut dropped = None;
        orders.retain(|(id, orders)| {
            muster.order(*id, orders.clone()).map_err(|refusal| dropped = Some(refusal)).is_ok()
        });
        let allies = self.view.forces.iter().filter(|force| force.country() != self.country).cloned();
        self.forces = muster.forces.into_iter().chain(allies).collect();
        self.sheet.orders = orders;
        if let Some(refusal) = dropped.filter(|refusal| *refusal != Refusal::NoSuchForce) {
            self.notice = Some(format!("An order is cancelled: {refusal}."));
        }
    }
}
