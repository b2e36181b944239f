//! The umpire's seat: the whole war in sight, the post, and changes to anything.

mod changes;
mod post;

use egui::{Stroke, Ui};

use self::changes::ChangeForm;
use self::post::Post;
use super::actions::Action;
use super::itinerary::Itinerary;
use super::panels::STYLE;
use super::routes;
use crate::campaign::DispatchKind;
use crate::campaign::{Campaign, Dispatch, Picture, RuleBook, Viewer};
use crate::rules::bailey::calendar::Weather;
use crate::rules::bailey::{Game, Step, View};
use crate::window::map_view::MapView;
use crate::window::screens::print;
use crate::window::session::{SessionParts, SessionRequest};
use crate::window::{dispatch_list, theme};

/// Enough of the journal for its last few weeks.
const ENTRIES_READ: usize = 300;

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
enum Tab {
    Week,
    Changes,
    Journal,
}

pub struct UmpiresSeat {
    pub view: View,
    picture: Picture,
    /// Of every force, by the orders that are in, with its colour.
    routes: Vec<(Itinerary, egui::Color32)>,
    dispatches: Vec<Dispatch>,
    tab: Tab,
    post: Post,
    change: ChangeForm,
    outcome: Option<Result<String, String>>,
    /// Whether to play the week although a sheet was refused.
    is_asking: bool,
}

impl UmpiresSeat {
    /// The seat is empty until it has caught up.
    pub fn new(game: &Game) -> Self {
        Self {
            view: game.view(Viewer::Umpire),
            picture: Picture::default(),
            routes: Vec::new(),
            dispatches: Vec::new(),
            tab: Tab::Week,
            post: Post::default(),
            change: ChangeForm::default(),
            outcome: None,
            is_asking: false,
        }
    }

    pub fn catch_up(&mut self, game: &Game) {
        self.view = game.view(Viewer::Umpire);
        self.outcome = None;
        self.picture = game.picture(Viewer::Umpire);
        self.dispatches = game.dispatches(Viewer::Umpire, game.bookmark().saturating_sub(ENTRIES_READ));
        self.dispatches.retain(|dispatch| dispatch.kind != DispatchKind::Fair);
        self.routes.clear();
        for country in self.view.board.country_ids() {
            let view = game.view(Viewer::of(country));
            let mut muster = view.muster(country);
            let colour = theme::colour(view.board.country(country).colour);
            muster.apply(&view.sheet).ok();
            self.routes.extend(muster.forces.iter().map(|force| {
                (Itinerary::of(&view, &muster.forces, force, &force.orders, Weather::Fair), colour)
            }));
        }
        self.post.catch_up(game, &self.view);
    }

    pub fn show(&mut self, ui: &mut Ui, parts: &mut SessionParts) -> Option<Action> {
        let mut deed = None;
        let panel = STYLE.side_panel().show(ui, |ui| {
            let foot = egui::Panel::bottom("umpire's foot")
                .frame(egui::Frame::new())
                .show(ui, |ui| self.footer(ui))
                .inner;
            ui.horizontal(|ui| {
                theme::choice(
                    ui,
                    &mut self.tab,
                    [Tab::Week, Tab::Changes, Tab::Journal].map(|tab| (tab, format!("{tab:?}"))),
                )
            });
            ui.separator();
            let scroll = egui::ScrollArea::vertical()
                .id_salt(self.tab)
                .auto_shrink(false)
                .stick_to_bottom(self.tab == Tab::Journal);
            let body = scroll.show(ui, |ui| match self.tab {
                Tab::Week => self.post.show(ui, parts.host, &self.view, parts.settings.paper, &mut deed),
                Tab::Changes => self.change.show(ui, parts.host, &self.view, &mut deed),
                Tab::Journal => {
                    dispatch_list::show(ui, &self.dispatches, &mut parts.map.chart, true);
                    None
                }
            });
            foot.or(body.inner)
        });
        self.show_map(ui, parts.map);
        if matches!(panel.inner, Some(Action::SendOrders { .. })) {
            self.tab = Tab::Journal;
        }
        if deed.is_some() {
            self.catch_up(parts.host.under());
            self.outcome = deed;
            ui.ctx().request_repaint();
        }
        panel.inner
    }

    fn show_map(&mut self, ui: &mut Ui, map: &mut MapView) {
        map.set_picture(self.picture.clone(), Vec::new());
        let (response, counter) = map.watch(ui, |painter, chart| {
            routes::sieges(painter, chart, &self.view);
            routes::broken_bridges(painter, chart, &self.view);
            self.routes.iter().for_each(|(itinerary, colour)| {
                routes::route(painter, chart, itinerary, Stroke::new(3.0, *colour))
            });
        });
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            self.change.point_at(
                &self.view,
                counter.and_then(|it| self.view.force(it.id?.into())),
                map.chart.hex_at(at),
            );
            self.tab = Tab::Changes;
        }
    }

    fn footer(&mut self, ui: &mut Ui) -> Option<Action> {
        ui.add_space(4.0);
        egui::ScrollArea::vertical()
            .id_salt("outcome")
            .max_height(220.0)
            .show(ui, |ui| print::outcome(ui, &self.outcome));
        let label =
            if self.view.step == Step::Orders { "Play the week" } else { "Play the rest of the week" };
        let can_play = self.view.step != Step::Over && self.view.decisions.is_empty();
        let mut plays = ui.add_enabled_ui(can_play, |ui| theme::wide_button(ui, label, true)).inner.clicked();
        if self.is_asking || (plays && self.view.step == Step::Orders && self.post.has_refusals()) {
            let is_open = theme::dialog(ui, "A sheet was refused", 520.0, |ui| {
                ui.label("Its orders are not in, and its forces would keep those that they have.");
                plays = theme::wide_button(ui, "Play the week without it", true).clicked();
            });
            self.is_asking = is_open && !plays;
        }
        let leaves = theme::wide_button(ui, "Leave the umpire's seat", false).clicked();
        plays
            .then_some(Action::SendOrders { until_news: false })
            .or(leaves.then_some(Action::Session(SessionRequest::LeaveTheUmpiresSeat)))
    }
}
