//! The layers, the search box and the minimap, which lie over the map under every rule book.

use egui::{Align2, Key, Modifiers, Ui, vec2};

use super::{CampaignMapWidget, holder_finder};
use crate::campaign::{CounterForceKind, CountryId};
use crate::chart::{self, Colour, MapDrawingLayer};
use crate::window::chart_view::keys_are_free;
use crate::window::settings::{Settings, TintLayer};
use crate::window::{probe, theme};

const OUR_LAND: Colour = Colour::rgb(0x1FB04A);
const ENEMY_LAND: Colour = Colour::rgb(0x5A6B85);
/// The key for each layer, in the order of [`TintLayer::ALL`].
const LAYER_KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num0];

/// A layer that a rule book offers, and what its colours mean there.
pub type OfferedTintLayer = (TintLayer, &'static str);

/// The layers of a rule book that adds none of its own.
pub const SHARED_LAYERS: &[OfferedTintLayer] = &[
    (TintLayer::Reach, "Yellow: the places that you can click to give an order."),
    (TintLayer::Territory, "Green is land that you hold, and grey is the enemy's."),
];

impl CampaignMapWidget {
    /// Washes the chosen layer over the map, unless it is there already for this `revision` of the panels.
    /// `own_wash` is asked first, for a layer that the rule book draws in its own way.
    pub fn wash(
        &mut self,
        ui: &Ui,
        layer: TintLayer,
        revision: u64,
        viewer: CountryId,
        own_wash: impl FnOnce() -> Option<MapDrawingLayer>,
    ) {
        if self.washed.replace((layer, revision)) == Some((layer, revision)) {
            return;
        }
        let scene = match own_wash() {
            Some(scene) => scene,
            None if layer == TintLayer::Territory => {
                let holder_of = holder_finder(&*self.board, &self.picture.holdings);
                let colour =
                    |holder| if holder == viewer { OUR_LAND.faded(110) } else { ENEMY_LAND.faded(110) };
                chart::tint(self.board.map(), |hex| holder_of(hex).map(colour))
            }
            None => MapDrawingLayer::default(),
        };
        self.chart.sheets.set_tint(scene);
        ui.ctx().request_repaint();
    }

    /// Shows the tools, and obeys their keys. Returns whether the map's key has been asked for.
    pub fn show_tools(
        &mut self,
        ui: &Ui,
        layers: &[OfferedTintLayer],
        has_a_key: bool,
        settings: &mut Settings,
    ) -> bool {
        if keys_are_free(ui) {
            obey_the_keys(ui, layers, settings);
        }
        self.shows_hex_numbers = settings.hex_numbers;
        let chosen = settings.layer_among(layers);
        let corner = (Align2::RIGHT_TOP, self.chart.area().right_top() + vec2(-10.0, 10.0));
        let bar = theme::over_the_map(ui, "map tools", corner, 5, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 7.0;
            let row = ui.horizontal(|ui| {
                for &(layer, meaning) in layers {
                    let hint = format!("{meaning} Key: {}", LAYER_KEYS[layer as usize].name());
                    if theme::tab(ui, layer.spelling(), chosen == layer).on_hover_text(hint).clicked() {
                        settings.layer = if chosen == layer { TintLayer::Plain } else { layer };
                    }
                }
                if theme::tab(ui, "Numbers", settings.hex_numbers)
                    .on_hover_text("Hex numbers. Key: X")
                    .clicked()
                {
                    settings.hex_numbers = !settings.hex_numbers;
                    ui.ctx().request_repaint();
                }
                let wants_the_key = has_a_key && theme::link(ui, "Key").clicked();
                let afield = self.picture.counters.iter().filter(|it| it.role != CounterForceKind::Garrison);
                let forces = afield.filter_map(|counter| Some((counter.name.as_deref()?, counter.hex)));
                (wants_the_key, self.search.show(ui, self.board.map(), forces))
            });
            if let Some((_, meaning)) = layers.iter().find(|it| it.0 == chosen && chosen != TintLayer::Reach)
            {
                ui.label(theme::aside(*meaning));
            }
            row.inner
        });
        let (wants_the_key, found) = bar.inner;
        if let Some(hex) = found {
            self.chart.point_out(hex);
        }
        probe::mark(ui.ctx(), || "map tools".into(), bar.response.rect.left_top() + vec2(3.0, 3.0));
        if settings.minimap {
            let afield = self.picture.counters.iter().filter(|it| !it.is_inside_walls && !it.is_stale);
            let dots = afield.map(|it| (it.at, theme::colour(self.board.livery_of(it.country).colour)));
            self.minimap.show(ui, &mut self.chart, dots);
        }
        wants_the_key
    }
}

fn obey_the_keys(ui: &Ui, layers: &[OfferedTintLayer], settings: &mut Settings) {
    let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    for layer in layers.iter().map(|choice| choice.0).chain([TintLayer::Plain]) {
        if pressed(LAYER_KEYS[layer as usize]) {
            settings.layer = layer;
        }
    }
    if pressed(Key::X) {
        settings.hex_numbers = !settings.hex_numbers;
        ui.ctx().request_repaint();
    }
    if pressed(Key::M) {
        settings.minimap = !settings.minimap;
    }
}
