//! The score on the top bar, and the dialog that explains it by each alliance's aims.

use egui::{Color32, RichText, Ui};

use super::letters;
use super::player_state::PlayerUiState;
use crate::campaign::CountryId;
use crate::files::english;
use crate::rules::bailey::aims::{Aim, AimState};
use crate::rules::bailey::reckoning::score::{AllianceScore, Scoreboard};
use crate::rules::bailey::roll::signed;
use crate::rules::bailey::{View, report};
use crate::window::theme;

/// How the war stands for one country, in a few words for the top bar.
#[derive(Clone, Default)]
pub struct ScoreCaption {
    text: String,
    ink: Color32,
}

impl ScoreCaption {
    /// `viewer` is `None` for the umpire.
    pub fn of(view: &View, viewer: Option<CountryId>) -> Self {
        let View { board, war, .. } = view;
        let time = report::time_left(view).map(|time| format!(" · {time}")).unwrap_or_default();
        let Some(country) = viewer else {
            return Self {
                text: report::scores_in_words(&Scoreboard::of(board, war)) + &time,
                ink: theme::INK,
            };
        };
        if report::standing_in_words(view).is_empty() {
            let held = war.capitals_held(board, country).len();
            return Self {
                text: format!("Capitals held: {held} of {}", board.countries.len()),
                ink: theme::INK,
            };
        }
        let scoreboard = Scoreboard::of(board, war);
        let best = |are_ours: bool| {
            let scores = scoreboard.0.iter().filter(|it| war.are_allied(it.country, country) == are_ours);
            figure(scores.map(AllianceScore::total).max().unwrap_or(0))
        };
        let (state, ink) = match scoreboard.outcome(board, war).winner {
            None => ("Level", theme::INK),
            Some(winner) if war.are_allied(winner, country) => ("Winning", theme::NAVY),
            Some(_) => ("Losing", theme::RED),
        };
        Self { text: format!("{state}, {} to {}{time}", best(true), best(false)), ink }
    }

    /// Returns whether it was clicked.
    pub fn show(&self, ui: &mut Ui) -> bool {
        let text = RichText::new(&self.text).size(19.0).color(self.ink);
        theme::named_button(ui, "Aims and score", text)
            .on_hover_text("The aims, and how the score is made up")
            .clicked()
    }
}

fn figure(points: i32) -> String {
    signed(points).trim_start_matches('+').into()
}

/// Returns whether the "Aims and score" dialog is still open. `player` is `None` for the umpire.
pub fn show(ui: &Ui, view: &View, player: Option<&mut PlayerUiState>) -> bool {
    theme::dialog(ui, "Aims and score", 980.0, |ui| {
        let summary = report::standing_in_words(view);
        if !summary.is_empty() {
            ui.label(RichText::new(summary).size(19.0));
        }
        theme::page(ui, "aims", |ui| {
            alliances(ui, view, player.as_ref().map(|player| player.country));
            ui.separator();
            ui.label(theme::aside(how_it_is_decided(view)));
            if let Some(player) = player {
                letters::offers_of_peace(ui, player);
            }
        });
    })
}

/// Shows how each alliance's score is made up, two abreast, with that of `ours` first.
pub fn alliances(ui: &mut Ui, view: &View, ours: Option<CountryId>) {
    let mut scores = Scoreboard::of(&view.board, &view.war).0;
    scores.sort_by_key(|score| ours.is_none_or(|ours| !view.war.are_allied(score.country, ours)));
    for pair in scores.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, score) in columns.iter_mut().zip(pair) {
                ui.vertical(|ui| alliance(ui, view, score));
            }
        });
    }
}

fn alliance(ui: &mut Ui, view: &View, score: &AllianceScore) {
    let scoring = &view.war.scoring;
    let is_theirs = |country| view.war.are_allied(country, score.country);
    let title = format!("{}: {}", score.alliance, figure(score.total()));
    theme::liveried(ui, view.board.country(score.country).livery(), &title, 22.0);
    for aim in scoring.aims.iter().filter(|aim| is_theirs(aim.country)) {
        aim_row(ui, aim, Some(report::aim_notes(aim, view)));
    }
    let plain = |ui: &mut Ui, points: i32, text: &str| row(ui, &figure(points), theme::INK, text, None);
    if scoring.has_aims {
        plain(ui, score.fortresses, "Fortresses won and lost.");
        plain(ui, score.victories, "Great victories.");
    } else {
        plain(ui, score.fortresses, "Fortresses held.");
    }
    for award in scoring.awards.iter().filter(|award| is_theirs(award.country)) {
        plain(ui, award.points.into(), &english::sentence(&award.reason));
    }
}

/// Shows an aim beside what it now counts, such as "0 of 3".
pub fn aim_row(ui: &mut Ui, aim: &Aim, notes: Option<String>) {
    let ink = match aim.state {
        AimState::Met | AimState::MetForNow => theme::GREEN,
        AimState::NotYetMet => theme::FADED,
        AimState::Missed => theme::RED,
    };
    let points = format!("{} of {}", if aim.counts() { aim.points } else { 0 }, aim.points);
    row(ui, &points, ink, &aim.text, notes);
}

fn row(ui: &mut Ui, points: &str, ink: Color32, text: &str, notes: Option<String>) {
    ui.horizontal_top(|ui| {
        ui.add_sized([52.0, 20.0], egui::Label::new(RichText::new(points).color(ink)));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(text);
            if let Some(notes) = notes {
                ui.label(theme::aside(notes));
            }
        });
    });
}

fn how_it_is_decided(view: &View) -> String {
    let tables = &view.board.tables;
    let (worth, aims) = (&tables.score, &tables.aims);
    let mut text = format!(
        "A fortress counts {}, {} or {}, for the 1st, 2nd or 3rd class. ",
        worth.first, worth.second, worth.third
    );
    if view.war.scoring.has_aims {
        text += &format!(
            "A great victory is a Major or Decisive one over {} points or more, and counts {}, up to {}. A lead over \
             par of {} is a marginal victory, of {} a clear one, and of {} a decisive one. ",
            aims.great_victory_against,
            aims.great_victory,
            aims.most_for_victories,
            aims.marginal,
            aims.clear,
            aims.decisive
        );
    }
    let capitals =
        view.board.listed_countries().into_iter().filter_map(|country| view.board.capital(country));
    let capitals = english::list(capitals.map(|capital| &view.board.map.fortress(capital).name));
    text + &format!("An alliance that holds {capitals}, with none under siege, wins outright.")
}
