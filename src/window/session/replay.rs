//! The whole of a finished war again, turn by turn, with the fog lifted.

use egui::{Key, Ui};

use super::RuleBookUiOptions;
use crate::campaign::{
    Campaign, Counter, CounterJourney, CountersAndHoldings, CountryAndController, CountryId, Dispatch,
    DispatchKind, DispatchWeight, MarchArrow, ReplaySnapshot, Viewer,
};
use crate::files::names::Name;
use crate::window::chart_view::keys_are_free;
use crate::window::map_view::CampaignMapWidget;
use crate::window::{dispatch_list, theme};

const TURNS_A_SECOND: f32 = 1.3;

/// Steps through the snapshots of a finished campaign.
pub struct FinishedCampaignReplayer {
    countries: Vec<CountryAndController>,
    last_turn: usize,
    /// Counted in turns, with a fraction while the counters move on to the next.
    position: f32,
    is_running: bool,
    /// The country whose beliefs are shown, under a rule book that records them.
    believer: Option<CountryId>,
    shows_the_truth: bool,
    snapshot: ReplaySnapshot,
    /// The turn, believer and `shows_the_truth` that the map was last drawn for.
    drawn_for: Option<(usize, Option<CountryId>, bool)>,
}

/// What the player has done in the replay.
pub enum ReplayInteraction {
    Clicked(Box<Dispatch>),
    Left,
}

impl FinishedCampaignReplayer {
    /// `None` until the war is over.
    pub fn of(campaign: &dyn Campaign, player: CountryId) -> Option<Self> {
        let snapshot = campaign.snapshot(0, Viewer::Umpire)?;
        Some(Self {
            countries: campaign.seats(),
            last_turn: campaign.replay_length() - 1,
            position: 0.0,
            is_running: true,
            believer: (!snapshot.beliefs.is_empty()).then_some(player),
            shows_the_truth: true,
            snapshot,
            drawn_for: None,
        })
    }

    pub fn date(&self) -> Name {
        self.snapshot.date.clone()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        campaign: &dyn Campaign,
        style: RuleBookUiOptions,
        map: &mut CampaignMapWidget,
    ) -> Option<ReplayInteraction> {
        if self.is_running {
            let seconds = ui.input(|input| input.stable_dt.min(0.1));
            self.position = (self.position + seconds * TURNS_A_SECOND).min(self.last_turn as f32);
            self.is_running = self.position < self.last_turn as f32;
            ui.ctx().request_repaint();
        }
        let event = style.side_panel().show(ui, |ui| self.side_panel(ui, style.turn, map)).inner;
        let wanted = (self.position as usize, self.believer, self.shows_the_truth);
        if self.drawn_for.replace(wanted) != Some(wanted) {
            self.draw(campaign, map);
            ui.ctx().request_repaint();
        }
        map.set_progress(self.position.fract());
        map.watch(ui, |_, _| ());
        let is_escaped = keys_are_free(ui) && ui.input(|input| input.key_pressed(Key::Escape));
        if is_escaped { Some(ReplayInteraction::Left) } else { event }
    }

    /// Puts the present turn on the map, with its counters bound for where they are in the next.
    fn draw(&mut self, campaign: &dyn Campaign, map: &mut CampaignMapWidget) {
        let turn = self.position as usize;
        let reader = self.believer.map_or(Viewer::Umpire, Viewer::of);
        let Some(snapshot) = campaign.snapshot(turn, reader) else { return };
        self.snapshot = snapshot;
        let truth = &self.snapshot.picture;
        let believed = self.snapshot.beliefs.iter().find(|(country, _)| Some(*country) == self.believer);
        match believed {
            Some((_, believed)) if self.shows_the_truth => {
                map.set_picture(with_mistakes(truth, believed), Vec::new())
            }
            Some((_, believed)) => map
                .set_picture(CountersAndHoldings { counters: believed.clone(), ..truth.clone() }, Vec::new()),
            None => {
                let next =
                    campaign.snapshot(turn + 1, reader).map(|it| it.picture.counters).unwrap_or_default();
                let mut journeys = CounterJourney::between(&next, &truth.counters);
                journeys.iter_mut().for_each(|journey| journey.way.reverse());
                map.set_picture(truth.clone(), journeys);
            }
        }
    }

    fn side_panel(
        &mut self,
        ui: &mut Ui,
        turn: &str,
        map: &mut CampaignMapWidget,
    ) -> Option<ReplayInteraction> {
        let foot = egui::Panel::bottom("replay foot").frame(egui::Frame::new());
        let is_left = foot.show(ui, |ui| theme::wide_button(ui, "Leave the replay", false).clicked()).inner;
        ui.label(theme::heading("The war, with the fog lifted"));
        self.controls(ui, turn);
        ui.separator();
        if !self.snapshot.beliefs.is_empty() {
            self.choose_the_believer(ui);
        }
        let scroll = egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (country, strength) in &self.snapshot.strengths {
                let name = self.countries.iter().find(|it| it.country == *country).map_or("", |it| &it.name);
                let heading = |ui: &mut Ui| theme::liveried(ui, map.livery(Some(*country)), name, 19.0);
                egui::Sides::new().show(ui, heading, |ui| ui.label(strength));
            }
            if !self.snapshot.strengths.is_empty() {
                ui.separator();
                ui.label(theme::aside("A dashed line leads to where a computer army meant to go."));
            }
            let news = self.snapshot.dispatches.iter().filter(|it| is_worth_retelling(it));
            dispatch_list::show(ui, news, &mut map.chart, true).cloned()
        });
        self.is_running &= scroll.inner.is_none();
        if is_left {
            Some(ReplayInteraction::Left)
        } else {
            scroll.inner.map(Box::new).map(ReplayInteraction::Clicked)
        }
    }

    fn controls(&mut self, ui: &mut Ui, turn_word: &str) {
        let present = self.position as usize;
        let mut wanted = present;
        ui.spacing_mut().slider_width = ui.available_width();
        ui.add(egui::Slider::new(&mut wanted, 0..=self.last_turn).show_value(false));
        ui.horizontal(|ui| {
            if theme::button(ui, &format!("A {turn_word} back")).clicked() {
                wanted = present.saturating_sub(1);
            }
            if theme::button(ui, if self.is_running { "Pause" } else { "Play" }).clicked() {
                self.is_running = !self.is_running;
                self.position = if present == self.last_turn { 0.0 } else { present as f32 };
            }
            if theme::button(ui, &format!("A {turn_word} on")).clicked() {
                wanted = self.last_turn.min(present + 1);
            }
        });
        if wanted != present {
            self.position = wanted as f32;
            self.is_running = false;
        }
    }

    fn choose_the_believer(&mut self, ui: &mut Ui) {
        ui.label("What was believed, by:");
        let countries = self.countries.iter().map(|seating| (Some(seating.country), &*seating.name));
        ui.horizontal_wrapped(|ui| {
            theme::choice(ui, &mut self.believer, countries.chain([(None, "Nobody")]))
        });
        let checkbox = egui::Checkbox::new(&mut self.shows_the_truth, "Beside what was true");
        ui.add_enabled(self.believer.is_some(), checkbox);
        ui.label(theme::aside(
            "A pale counter is a belief. A dashed line leads from it to where that force really was.",
        ));
        ui.separator();
    }
}

fn is_worth_retelling(dispatch: &Dispatch) -> bool {
    match dispatch.kind {
        DispatchKind::Plan => true,
        DispatchKind::March | DispatchKind::Supply => false,
        _ => dispatch.weight > DispatchWeight::Routine,
    }
}

/// The true picture, with a pale counter for each belief that was wrong, and an arrow from it to the truth.
fn with_mistakes(truth: &CountersAndHoldings, believed: &[Counter]) -> CountersAndHoldings {
    let mut counters = Vec::new();
    let mut arrows = truth.arrows.clone();
    for belief in believed {
        let real_hex = truth.counters.iter().find(|it| it.is_the_same_force_as(belief)).map(|it| it.hex);
        if real_hex != Some(belief.hex) {
            counters.push(Counter { is_stale: true, ..belief.clone() });
            let to_the_truth =
                |hex| MarchArrow { country: belief.country, through: vec![belief.hex, hex], is_dashed: true };
            arrows.extend(real_hex.map(to_the_truth));
        }
    }
    counters.extend(truth.counters.iter().cloned());
    CountersAndHoldings { counters: counters.into(), arrows, ..truth.clone() }
}
