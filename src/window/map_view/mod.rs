//! The map of an open campaign, with its counters and tools. It draws a [`CountersAndHoldings`] of any rule book.

pub mod counter_art;
pub mod marks;
mod minimap;
mod piles;
mod search;
mod tools;

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Painter, Pos2, Rect, Response, Stroke, Ui};

use self::minimap::Minimap;
use self::piles::{PileKey, PileLayout};
use self::search::PlaceSearch;
pub use self::tools::{OfferedTintLayer, SHARED_LAYERS};
use super::chart_view::MapCamera;
use super::settings::TintLayer;
use super::{lettering, probe, theme};
use crate::campaign::{
    Counter, CounterId, CounterJourney, CountersAndHoldings, CountryId, MapAndLiveries, PlaceHolding,
};
use crate::chart::{self, Livery, MapDrawingLayer};
use crate::map::Hex;

/// How a rule book's counters share the map with the names of places.
#[derive(Clone, Copy)]
pub struct CounterStyle {
    /// The least side of a counter, in screen points.
    smallest_side: f32,
    lies_over_names: bool,
}

impl CounterStyle {
    /// For a book with many counters, which must give way to the map.
    pub const MANY: Self = Self { smallest_side: 18.0, lies_over_names: false };
    /// For a book with so few that they can be kept large enough to read.
    pub const FEW: Self = Self { smallest_side: 42.0, lies_over_names: true };
}

/// A counter, and where it lies on the screen.
pub struct PlacedCounter {
    pub rect: Rect,
    pub counter: Counter,
    pile: PileKey,
    /// How many counters the pile has, if this is its top one. 0 for a counter that lies under another.
    pub stack: usize,
}

/// The map on screen, with the picture that it shows and its minimap, search and layers.
pub struct CampaignMapWidget {
    pub chart: MapCamera,
    board: Arc<dyn MapAndLiveries>,
    counter_style: CounterStyle,
    picture: CountersAndHoldings,
    journeys: Vec<CounterJourney>,
    /// How far the journeys have got, from 0 to 1.
    progress: f32,
    minimap: Minimap,
    search: PlaceSearch,
    /// The layer that is washed over the map, and the revision of the panels that it was drawn for.
    washed: Option<(TintLayer, u64)>,
    /// The pile that is spread out under the pointer.
    fanned: Option<PileKey>,
    shows_hex_numbers: bool,
}

fn minimap(board: &dyn MapAndLiveries, holdings: &[PlaceHolding]) -> Minimap {
    let holder_of = holder_finder(board, holdings);
    Minimap::new(board.map(), |hex| Some(board.livery_of(Some(holder_of(hex)?)).colour))
}

/// Makes a function that says which country holds the land of a hex.
fn holder_finder(board: &dyn MapAndLiveries, holdings: &[PlaceHolding]) -> impl Fn(Hex) -> Option<CountryId> {
    let holders: BTreeMap<_, _> = holdings.iter().map(|holding| (holding.hex, holding.holder)).collect();
    move |hex| *holders.get(&board.governing_place(hex).unwrap_or(hex))?
}

impl CampaignMapWidget {
    pub fn new(
        board: Arc<dyn MapAndLiveries>,
        counter_style: CounterStyle,
        picture: CountersAndHoldings,
    ) -> Self {
        let mut chart = MapCamera::new(board.map(), board.borders_and_places(&picture.holdings));
        chart.sheets.set_marks(chart::marks(board.map(), &picture.marks));
        Self {
            chart,
            minimap: minimap(&*board, &picture.holdings),
            board,
            counter_style,
            picture,
            journeys: Vec::new(),
            progress: 1.0,
            search: PlaceSearch::default(),
            washed: None,
            fanned: None,
            shows_hex_numbers: false,
        }
    }

    pub fn picture(&self) -> &CountersAndHoldings {
        &self.picture
    }

    pub fn livery(&self, country: Option<CountryId>) -> Livery {
        self.board.livery_of(country)
    }

    /// The counters on `journeys` start at the beginning of their ways.
    pub fn set_picture(&mut self, picture: CountersAndHoldings, journeys: Vec<CounterJourney>) {
        let look = |it: &PlaceHolding| (it.hex, it.holder, it.works, it.is_capital, it.region);
        if !self.picture.holdings.iter().map(look).eq(picture.holdings.iter().map(look)) {
            self.chart.sheets.set_politics(self.board.borders_and_places(&picture.holdings));
            self.minimap = minimap(&*self.board, &picture.holdings);
            self.washed = None;
        }
        if self.picture.marks != picture.marks {
            self.chart.sheets.set_marks(chart::marks(self.board.map(), &picture.marks));
        }
        self.picture = picture;
        self.journeys = journeys;
        self.progress = 0.0;
    }

    /// Moves the counters along their journeys, from 0 at the start to 1 at the end.
    pub fn set_progress(&mut self, progress: f32) {
        self.progress = progress.min(1.0);
    }

    /// Leaves nothing on the map that the last player typed, or that a layer showed.
    pub fn clear(&mut self) {
        self.clear_the_wash();
        self.search = PlaceSearch::default();
        self.chart.ringed = None;
    }

    fn clear_the_wash(&mut self) {
        self.chart.sheets.set_tint(MapDrawingLayer::default());
        self.washed = None;
    }

    /// The counters that are on screen, from the bottom to the top.
    pub fn place_counters(&self, selected: Option<CounterId>) -> Vec<PlacedCounter> {
        let mut counters: Vec<_> =
            self.picture.counters.iter().map(|counter| (counter.clone(), false)).collect();
        for journey in self.journeys.iter().filter(|journey| journey.way.len() > 1 && self.progress < 1.0) {
            let (counter, is_moving) = &mut counters[journey.counter];
            counter.at = journey.point_at(self.progress);
            *is_moving = true;
        }
        PileLayout {
            chart: &self.chart,
            smallest_side: self.counter_style.smallest_side,
            fanned: self.fanned,
            selected,
        }
        .lay_out(counters.into_iter())
    }

    /// Paints the arrows, the counters and the map's text.
    pub fn paint(&self, painter: &Painter, counters: &[PlacedCounter], selected: Option<CounterId>) {
        let chart = &self.chart;
        for arrow in &self.picture.arrows {
            marks::arrow(painter, chart, arrow, theme::colour(self.livery(arrow.country).colour));
        }
        if let Some(hex) = chart.ringed {
            marks::ring(painter, chart, hex, Stroke::new(4.0, theme::AMBER));
        }
        let hovered = painter.ctx().pointer_hover_pos().filter(|&at| chart.area().contains(at));
        if self.shows_hex_numbers {
            lettering::hex_numbers(painter, chart);
        } else if let Some(hex) = hovered.map(|at| chart.hex_at(at)).filter(|&hex| chart.map.contains(hex)) {
            lettering::hex_number(painter, chart, hex);
        }
        lettering::mark_hexes(painter, chart);
        lettering::other_names(painter, chart);
        let (over_names, under_names): (Vec<_>, Vec<_>) = counters
            .iter()
            .partition(|it| self.counter_style.lies_over_names || Some(it.pile) == self.fanned);
        let paint_counter = |PlacedCounter { rect, counter, stack, .. }: &PlacedCounter| {
            probe::mark(painter.ctx(), || format!("counter {}", counter.description), rect.center());
            if *stack > 0 {
                let is_selected = selected.is_some() && counter.id == selected;
                counter_art::paint_stack(
                    painter,
                    *rect,
                    counter,
                    self.livery(counter.country),
                    is_selected,
                    *stack,
                );
            }
        };
        under_names.into_iter().for_each(paint_counter);
        lettering::place_names(painter, chart);
        over_names.into_iter().for_each(paint_counter);
    }

    /// A pile under the pointer fans out, and stays so while the pointer is on any of it.
    pub fn fan_out(&mut self, ui: &Ui, counters: &[PlacedCounter], pointer: Option<Pos2>) {
        let is_under_the_pointer = |pile: &PileKey| {
            let room = counters
                .iter()
                .filter(|it| it.pile == *pile)
                .fold(Rect::NOTHING, |room, it| room.union(it.rect));
            pointer.is_some_and(|at| room.expand(2.0).contains(at))
        };
        let stack = counters
            .iter()
            .rfind(|it| pointer.is_some_and(|at| it.rect.contains(at)))
            .filter(|it| it.stack > 1);
        let fanned = self.fanned.filter(is_under_the_pointer).or(stack.map(|it| it.pile));
        if std::mem::replace(&mut self.fanned, fanned) != fanned {
            ui.ctx().request_repaint();
        }
    }

    /// Shows the map for looking at only. `under` paints below the counters. Returns the counter pointed at.
    pub fn watch(
        &mut self,
        ui: &mut Ui,
        under: impl FnOnce(&Painter, &MapCamera),
    ) -> (Response, Option<Counter>) {
        self.clear_the_wash();
        let response = self.chart.show(ui);
        let painter = ui.painter_at(self.chart.area());
        under(&painter, &self.chart);
        for journey in &self.journeys {
            let colour = theme::colour(self.livery(self.picture.counters[journey.counter].country).colour);
            let way = journey.way.iter().map(|&at| self.chart.on_screen(at));
            painter.line(way.collect(), Stroke::new(3.0, colour.gamma_multiply(0.5)));
        }
        let counters = self.place_counters(None);
        self.paint(&painter, &counters, None);
        let counter = pointed(&counters, response.hover_pos()).cloned();
        marks::status_lines(
            &painter,
            &self.chart,
            counter.iter().map(|it| (it.description.to_string(), theme::INK)),
        );
        self.fan_out(ui, &counters, response.hover_pos());
        (response, counter)
    }
}

/// The topmost counter under the pointer.
pub fn pointed(counters: &[PlacedCounter], pointer: Option<Pos2>) -> Option<&Counter> {
    let pointer = pointer?;
    counters.iter().rfind(|placed| placed.rect.contains(pointer)).map(|placed| &placed.counter)
}
