//! The map with its counters, and what the mouse and keys do on it.

use egui::{Align2, Pos2, Rect, Response, Stroke, Ui, Vec2, vec2};

use super::counters::{self, Counter};
use super::seat::Seat;
use super::session::{Action, Overlay};
use super::tokens::{self, Token};
use super::{hints, layers, map_keys, routes};
use crate::campaign::{CountryId, RuleBook};
use crate::chart;
use crate::map::{FortressId, Hex};
use crate::rules::bailey::board::Board;
use crate::rules::bailey::decisions::Question;
use crate::rules::bailey::orders::{Orders, Refusal};
use crate::rules::bailey::pieces::Force;
use crate::rules::bailey::{Game, View};
use crate::window::chart_view::{ChartView, keys_are_free};
use crate::window::minimap::Minimap;
use crate::window::search::Search;
use crate::window::settings::{Layer, Settings};
use crate::window::{probe, theme};

type Proposal = Result<Orders, Refusal>;

pub struct MapTable {
    pub chart: ChartView,
    minimap: Minimap,
    search: Search,
    /// The seat's revision that the tokens were made from, and the layer that is drawn.
    drawn: Option<(u64, Layer)>,
    tokens: Vec<Token>,
    holders: Vec<CountryId>,
    fanned: Option<Hex>,
    /// The selected force with the orders that a drag has traced so far.
    traced: Option<Force>,
    /// What a click would order, by the hex, the revision and whether it extends the route. A search may cover the map.
    proposal: Option<((Hex, u64, bool), Proposal)>,
    /// What the panels and cards covered last frame.
    pub covered: Vec<Rect>,
}

fn minimap(board: &Board, holders: &[CountryId]) -> Minimap {
    Minimap::new(&board.map, |hex| Some(board.country(holders[board.province(hex)?.index()]).colour))
}

impl MapTable {
    pub fn new(view: &View) -> Self {
        Self {
            chart: ChartView::new(&view.board.map, Game::scene(view)),
            minimap: minimap(&view.board, &view.war.holders()),
            search: Search::default(),
            drawn: None,
            tokens: Vec::new(),
            holders: view.war.holders(),
            fanned: None,
            traced: None,
            proposal: None,
            covered: Vec::new(),
        }
    }

    pub fn set_holders(&mut self, board: &Board, holders: &[CountryId]) {
        if self.holders != holders {
            self.chart.sheets.set_politics(board.politics(|id: FortressId| holders[id.index()]));
            self.minimap = minimap(board, holders);
            self.holders = holders.to_vec();
        }
    }

    /// Leaves nothing of the present player's on the map.
    pub fn clear(&mut self) {
        self.chart.sheets.set_tint(chart::Scene::default());
        self.proposal = None;
        self.drawn = None;
        self.traced = None;
        self.search = Search::default();
        self.chart.ringed = None;
    }

    /// The map with other counters than the seat's, which can only be looked at. Returns the one that is pointed at.
    pub fn watch(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        tokens: &[Token],
        under: impl FnOnce(&egui::Painter, &ChartView),
    ) -> (Response, Option<Token>) {
        let ringed = self.chart.ringed;
        self.clear();
        self.chart.ringed = ringed;
        let response = self.chart.show(ui);
        let painter = ui.painter_at(self.chart.area());
        under(&painter, &self.chart);
        ringed
            .into_iter()
            .for_each(|hex| routes::outline(&painter, &self.chart, hex, Stroke::new(4.0, theme::AMBER)));
        let counters = counters::lay_out(tokens, &self.chart, self.fanned, None);
        counters::paint(&painter, &self.chart, board, &counters, None, Vec::new());
        let token = pointed(&counters, response.hover_pos()).map(|counter| counter.token.clone());
        hints::status_line(
            &painter,
            &self.chart,
            token.as_ref().map(|token| (token.description.clone(), theme::INK)),
        );
        fan(ui, &mut self.fanned, &counters, response.hover_pos());
        (response, token)
    }

    pub fn show(&mut self, ui: &mut Ui, seat: &mut Seat, settings: &mut Settings) -> Option<Action> {
        if self.drawn.replace((seat.revision, settings.layer)) != Some((seat.revision, settings.layer)) {
            self.tokens = tokens::of(seat);
            self.set_holders(&seat.view.board, &seat.view.war.holders());
            self.chart.sheets.set_tint(layers::scene(settings.layer, seat));
        }
        let response = self.chart.take_room(ui);
        self.follow_drag(ui, &response, seat);
        let camera = self.chart.camera();
        self.chart.steer(
            ui,
            &response,
            if self.traced.is_some() { Vec2::ZERO } else { response.drag_delta() },
        );
        let is_still = camera == self.chart.camera();
        if !is_still {
            ui.ctx().request_repaint();
        }

        let chart = &self.chart;
        let selected = seat.selected().map(Force::id);
        let pointer = response.hover_pos().filter(|_| !response.dragged());
        let counters = counters::lay_out(&self.tokens, chart, self.fanned, selected);
        let counter = pointed(&counters, pointer).map(|counter| counter.token);
        // A counter may overhang the next hex, but a click on it means its own.
        let hex = counter
            .map(|token| token.hex)
            .or(pointer.map(|at| chart.hex_at(at)))
            .filter(|&hex| chart.map.contains(hex));
        let friend = counter.and_then(|token| token.force);

        let painter = ui.painter_at(chart.area());
        routes::sieges(&painter, chart, &seat.view);
        routes::broken_bridges(&painter, chart, &seat.view);
        let proposed = match (&self.traced, seat.marcher().zip(hex)) {
            (Some(traced), _) => Some(Ok(traced.orders.clone())),
            (None, Some((force, hex))) if friend.is_none() && is_still => {
                let key = (hex, seat.revision, seat.is_extending);
                self.proposal.take_if(|(known, _)| *known != key);
                Some(
                    self.proposal
                        .get_or_insert_with(|| (key, seat.orders_to(force, hex, seat.is_extending)))
                        .1
                        .clone(),
                )
            }
            _ => None,
        };
        if let Some((Ok(orders), force)) = proposed.as_ref().zip(seat.marcher()) {
            routes::proposal(&painter, chart, seat, force, orders);
        }
        let dilemma = seat
            .view
            .decisions
            .first()
            .and_then(|it| if let Question::Force(it) = &it.question { Some(it.hex) } else { None });
        for (hex, width, ink) in
            [(hex, 1.5, theme::FADED), (chart.ringed, 4.0, theme::AMBER), (dilemma, 4.0, theme::RED)]
        {
            hex.into_iter().for_each(|hex| routes::outline(&painter, chart, hex, Stroke::new(width, ink)));
        }
        let mut taken = routes::standing(&painter, chart, seat);
        taken.append(&mut self.covered);
        counters::paint(&painter, chart, &seat.view.board, &counters, selected, taken);
        let hint = hints::hint(seat, hex, counter, proposed, self.traced.is_some());
        let notices = [
            seat.notice.clone().map(|it| (it, theme::RED)),
            seat.confirmation.clone().map(|it| (it, theme::NAVY)),
        ];
        hints::status_line(
            &painter,
            chart,
            [(hint, theme::INK)].into_iter().chain(notices.into_iter().flatten()),
        );

        fan(ui, &mut self.fanned, &counters, pointer);
        if response.clicked() || response.secondary_clicked() {
            match (hex, friend) {
                (_, Some(force)) if response.clicked() => seat.select(Some(force)),
                (Some(hex), _) => seat.march_to(hex),
                _ => {}
            }
            self.chart.ringed = None;
            ui.ctx().request_repaint();
        }
        let action = self.tools(ui, seat, settings);
        action.or(keys_are_free(ui).then(|| map_keys::obey(ui, seat, &mut self.chart, settings)).flatten())
    }

    /// A drag that starts on one of the player's own counters traces its route.
    fn follow_drag(&mut self, ui: &Ui, response: &Response, seat: &mut Seat) {
        if response.drag_started_by(egui::PointerButton::Primary) {
            let counters =
                counters::lay_out(&self.tokens, &self.chart, self.fanned, seat.selected().map(Force::id));
            let held = pointed(&counters, ui.input(|input| input.pointer.press_origin()))
                .and_then(|it| it.token.force);
            if held.is_some() && held != seat.selected().map(Force::id) {
                seat.select(held);
            }
            self.traced = seat.marcher().filter(|_| held.is_some()).cloned();
            self.traced.iter_mut().for_each(|force| force.orders.halt());
        }
        let Some(traced) = &mut self.traced else { return };
        let hex = response.interact_pointer_pos().map(|at| self.chart.hex_at(at));
        if hex == Some(traced.hex()) {
            traced.orders.halt();
        } else if let Some(hex) = hex.filter(|&hex| self.chart.map.contains(hex)) {
            // By water, or over a single hex, the straightest way is meant.
            let extends = !traced.orders.order.is_by_water()
                && !traced.craft.is_vessel()
                && hex.distance(traced.hex()) > 1;
            if let Ok(orders) = seat.orders_to(traced, hex, extends) {
                traced.orders = orders;
            }
        }
        if let Some(traced) =
            self.traced.take_if(|_| !response.dragged()).filter(|it| !it.orders.route.is_empty())
        {
            seat.order(traced.id(), traced.orders);
            seat.is_extending = true;
        }
    }

    fn tools(&mut self, ui: &Ui, seat: &Seat, settings: &mut Settings) -> Option<Action> {
        let corner = (Align2::RIGHT_TOP, self.chart.area().right_top() + vec2(-10.0, 10.0));
        let bar = theme::over_the_map(ui, "map tools", corner, 5, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 7.0;
            let row = ui.horizontal(|ui| {
                for (number, &layer) in (1..).zip(Layer::ALL).filter(|(_, layer)| **layer != Layer::Plain) {
                    let is_on = settings.layer == layer;
                    if theme::tab(ui, layer.spelling(), is_on)
                        .on_hover_text(format!("{} Key: {number}", layers::meaning(layer)))
                        .clicked()
                    {
                        settings.layer = if is_on { Layer::Plain } else { layer };
                    }
                }
                let wants_key = theme::link(ui, "Key").clicked();
                let forces =
                    seat.forces.iter().filter(|it| !it.banner.is_garrison).map(|it| (&**it.name(), it.hex()));
                (wants_key, self.search.show(ui, &seat.view.board.map, forces))
            });
            if !matches!(settings.layer, Layer::Reach | Layer::Plain) {
                ui.label(theme::aside(layers::meaning(settings.layer)));
            }
            row.inner
        });
        let (wants_key, found) = bar.inner;
        found.into_iter().for_each(|hex| self.chart.point_out(hex));
        self.covered.push(bar.response.rect);
        probe::mark(ui.ctx(), || "map tools".into(), bar.response.rect.left_top() + vec2(3.0, 3.0));
        if settings.minimap {
            let afield = self.tokens.iter().filter(|token| !token.is_inside && !token.is_stale);
            let dots =
                afield.map(|token| (token.at, theme::colour(seat.view.board.country(token.country).colour)));
            self.covered.push(self.minimap.show(ui, &mut self.chart, dots));
        }
        wants_key.then_some(Action::Open(Overlay::MapKey))
    }
}

fn pointed<'a>(counters: &'a [Counter<'a>], pointer: Option<Pos2>) -> Option<&'a Counter<'a>> {
    pointer.and_then(|at| counters.iter().rfind(|counter| counter.rect.contains(at)))
}

/// The pile under the pointer fans out, and stays so while the pointer is on any of it.
fn fan(ui: &Ui, fanned: &mut Option<Hex>, counters: &[Counter], pointer: Option<Pos2>) {
    let is_in_the_fan = |hex: &Hex| {
        let fan = counters
            .iter()
            .filter(|it| it.token.hex == *hex)
            .fold(Rect::NOTHING, |all, it| all.union(it.rect));
        pointer.is_some_and(|at| fan.expand(4.0).contains(at))
    };
    let now = fanned.filter(is_in_the_fan).or(pointed(counters, pointer).map(|counter| counter.token.hex));
    if std::mem::replace(fanned, now) != now {
        ui.ctx().request_repaint();
    }
}
