//! The map of an open campaign, with its counters and tools. It draws a [`CountersAndHoldings`] of any rule book.

pub mod counter_art;
pub mod marks;
mod minimap;
mod piles;
mod rows;
mod search;
mod tools;

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Painter, Pos2, Rect, Response, Stroke, Ui, vec2};

use self::minimap::Minimap;
use self::search::PlaceSearch;
pub use self::tools::{OfferedTintLayer, SHARED_LAYERS};
use super::chart_view::MapCamera;
use super::settings::TintLayer;
use super::{lettering, probe, theme};
use crate::campaign::{
    Counter, CounterId, CounterJourney, CountersAndHoldings, CountryId, MapAndLiveries, PlaceHolding,
};
use crate::chart::{Livery, MapDrawingLayer};
use crate::map::Hex;

/// How the counters in one hex are arranged.
#[derive(Clone, Copy, PartialEq)]
pub enum CounterStackingStyle {
    /// Stacked in the hex, for a rule book whose armies march from hex to hex.
    Piles,
    /// In rows that stand clear of the town, for a rule book whose armies march from place to place.
    Rows,
}

/// A counter, and where it lies on the screen.
pub struct PlacedCounter {
    pub rect: Rect,
    pub counter: Counter,
}

/// The map on screen, with the picture that it shows and its minimap, search and layers.
pub struct CampaignMapWidget {
    pub chart: MapCamera,
    board: Arc<dyn MapAndLiveries>,
    layout: CounterStackingStyle,
    picture: CountersAndHoldings,
    journeys: Vec<CounterJourney>,
    /// How far the journeys have got, from 0 to 1.
    progress: f32,
    minimap: Minimap,
    search: PlaceSearch,
    /// The layer that is washed over the map, and the revision of the panels that it was drawn for.
    washed: Option<(TintLayer, u64)>,
    /// The hex whose pile is spread out under the pointer.
    fanned: Option<Hex>,
    /// What the tools and cards covered in the last frame, which the map's names keep clear of.
    pub covered: Vec<Rect>,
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
        layout: CounterStackingStyle,
        picture: CountersAndHoldings,
    ) -> Self {
        Self {
            chart: MapCamera::new(board.map(), board.borders_and_places(&picture.holdings)),
            minimap: minimap(&*board, &picture.holdings),
            board,
            layout,
            picture,
            journeys: Vec::new(),
            progress: 1.0,
            search: PlaceSearch::default(),
            washed: None,
            fanned: None,
            covered: Vec::new(),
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
        let mut counters = self.picture.counters.to_vec();
        for journey in self.journeys.iter().filter(|journey| journey.way.len() > 1) {
            counters[journey.counter].at = journey.point_at(self.progress);
        }
        match self.layout {
            CounterStackingStyle::Piles => piles::lay_out(counters, &self.chart, self.fanned, selected),
            CounterStackingStyle::Rows => rows::lay_out(counters, &self.chart),
        }
    }

    /// Paints the arrows and the counters, and the map's names in whatever room they and `taken` leave.
    pub fn paint(
        &mut self,
        painter: &Painter,
        counters: &[PlacedCounter],
        selected: Option<CounterId>,
        mut taken: Vec<Rect>,
    ) {
        let chart = &self.chart;
        for arrow in &self.picture.arrows {
            marks::arrow(painter, chart, arrow, theme::colour(self.livery(arrow.country).colour));
        }
        if let Some(hex) = chart.ringed {
            marks::ring(painter, chart, hex, Stroke::new(4.0, theme::AMBER));
        }
        taken.append(&mut self.covered);
        // A garrison's battlements stand above its counter.
        taken.extend(counters.iter().map(|placed| placed.rect.with_min_y(placed.rect.top() - 5.0)));
        lettering::hex_numbers(painter, chart, &lettering::names(painter, chart, taken));
        if self.layout == CounterStackingStyle::Rows {
            rows::paint_threads(painter, chart, counters);
        }
        for (index, PlacedCounter { rect, counter }) in counters.iter().enumerate() {
            // Part of a figure would read as a smaller figure, so one that is partly covered is left off.
            let height = if rect.width() > rect.height() { 0.5 } else { 0.8 };
            let figure =
                Rect::from_center_size(rect.lerp_inside(vec2(0.5, height)), vec2(rect.width() * 0.7, 4.0));
            let mut face = counter.clone();
            if counters[index + 1..].iter().any(|above| above.rect.intersects(figure)) {
                face.strength = Default::default();
            }
            let is_selected = selected.is_some() && counter.id == selected;
            counter_art::paint(painter, *rect, &face, self.livery(counter.country), is_selected);
            probe::mark(painter.ctx(), || format!("counter {}", counter.description), rect.center());
        }
    }

    /// The pile under the pointer fans out, and stays so while the pointer is on any of it.
    pub fn fan_out(&mut self, ui: &Ui, counters: &[PlacedCounter], pointer: Option<Pos2>) {
        let is_under_the_pointer = |hex: &Hex| {
            let pile = counters.iter().filter(|placed| placed.counter.hex == *hex);
            let room = pile.fold(Rect::NOTHING, |room, placed| room.union(placed.rect));
            pointer.is_some_and(|at| room.expand(4.0).contains(at))
        };
        let fanned = self.fanned.filter(is_under_the_pointer).or(pointed(counters, pointer).map(|it| it.hex));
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
        self.paint(&painter, &counters, None, Vec::new());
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
