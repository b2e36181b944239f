//! A campaign of any two-sided rule book on screen. Each book adds its [`Panels`].

mod bar;
mod battle;
mod counters;
mod log;
pub mod offers;
mod overlay;
mod reel;
mod replay;
mod script_form;
mod session;
mod side_panel;
mod table;

use egui::Ui;
pub use script_form::{paint_script, show_script};
pub use session::Session;

use super::chart_view::ChartView;
use super::sitting::{CountryPreview, Preview};
use crate::campaign::{RuleBook, Viewer};
use crate::map::Hex;
use crate::rules::contest::{Board, Contest, Offer, Question, Side, System};

/// What a rule book's panels work from.
pub struct Desk<'a, S: System> {
    pub board: &'a Board<S>,
    /// As the side knows it.
    pub war: &'a S,
    pub side: Side,
    pub question: &'a Question<S::Action>,
    /// The counter that is chosen.
    pub chosen: &'a mut Option<u32>,
    pub chart: &'a mut ChartView,
}

/// A place on the map that can be clicked for an order.
pub struct Target<Action> {
    pub hex: Hex,
    pub action: Action,
    /// Written on the map.
    pub tag: String,
    pub tip: String,
}

impl<Action: Clone> Target<Action> {
    pub fn of(offer: &Offer<Action>, tag: impl Into<String>) -> Option<Self> {
        let tip = format!("{}\n{}", offer.label, offer.hint).trim_end().to_owned();
        Some(Self { hex: offer.hex?, action: offer.action.clone(), tag: tag.into(), tip })
    }
}

impl<S: System> Desk<'_, S> {
    /// The chosen counter's.
    pub fn offers(&self) -> impl Iterator<Item = &Offer<S::Action>> {
        self.question.offers.iter().filter(|offer| offer.subject.is_some() && offer.subject == *self.chosen)
    }

    /// Those that are no counter's, short of the last, which has the main button.
    pub fn general_offers(&self) -> impl Iterator<Item = &Offer<S::Action>> {
        let offers = &self.question.offers;
        offers[..offers.len() - 1].iter().filter(|offer| offer.subject.is_none())
    }
}

/// A rule book's own part of the window.
pub trait Panels: System {
    /// What has been filled in towards an order.
    type Form: Default + Send + Sync;

    /// The side panel, under the question.
    fn orders(ui: &mut Ui, desk: &mut Desk<Self>, form: &mut Self::Form) -> Option<Self::Action>;
    fn targets(desk: &Desk<Self>, form: &Self::Form) -> Vec<Target<Self::Action>>;
    /// A click on a place that is no target.
    fn click(_desk: &mut Desk<Self>, _form: &mut Self::Form, _hex: Hex) {}
    /// Above the main button.
    fn foot(_ui: &mut Ui, _war: &Self) -> Option<Self::Action> {
        None
    }
    /// More to say of a place that is pointed at and is no target.
    fn remark(_desk: &Desk<Self>, _hex: Hex) -> Option<String> {
        None
    }
    /// Anything that lies on the map, during the playback too.
    fn over_the_map(&self, _ui: &Ui, _board: &Board<Self>, _chart: &ChartView) {}
    /// What would be thrown away by going on now. Enter does not press the main button meanwhile.
    fn caution(&self, _question: &Question<Self::Action>) -> Option<String> {
        None
    }
    /// Whose view two players can share for now, if either's.
    fn open_view(&self) -> Option<Side> {
        (!Self::SCHEMA.has_secrets).then_some(Side::First)
    }
    /// Where to look first, and how closely. `None` shows the whole map.
    fn outlook(&self, _board: &Board<Self>, _side: Side) -> Option<(Hex, f32)> {
        None
    }
}

pub fn preview<S: System>(game: &Contest<S>) -> Preview {
    let board = game.board();
    let country = |side: Side| CountryPreview {
        name: board.sides[side].name.clone(),
        alliance: None,
        livery: board.livery(side),
        summary: game.war.seen_by(side).standing(board, side) + ".",
    };
    Preview {
        title: board.title.clone(),
        briefing: board.briefing.clone(),
        countries: Side::BOTH.map(country).into(),
        switches: game.switches(),
        chart: ChartView::new(&board.map, Contest::scene(&game.view(Viewer::Umpire))),
    }
}
