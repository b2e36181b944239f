//! The form for the result of a table battle, checked as it is filled in.

use std::path::Path;

use egui::{DragValue, Ui};

use super::accounts;
use super::actions::PanelAction;
use crate::campaign::{Campaign, CountryId, Viewer};
use crate::files::{Problems, SourceFile, english, shell};
use crate::rules::bailey::Game;
use crate::rules::bailey::board::Board;
use crate::rules::bailey::decisions::{Decision, DecisionAnswer, DecisionSubject};
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::reckoning::battle::{BattleRole, DegreeOfVictory};
use crate::rules::bailey::tabletop::result::{EnteredTabletopResult, SideLosses, TabletopLosses};
use crate::rules::bailey::tabletop::{BattleSideRoster, Engagement};
use crate::window::app::AppRequest;
use crate::window::file_request::{FileKind, FileRequest, PendingFileChoice};
use crate::window::result_draft::ResultDraftFile;
use crate::window::screens::print;
use crate::window::theme;

/// The dialog in which players enter the result of a battle that they fought with miniatures.
pub struct TabletopResultForm {
    owner: CountryId,
    id: u32,
    /// The country whose names for the units are printed on a blank form.
    reader: CountryId,
    engagement: Engagement,
    result: EnteredTabletopResult,
    /// The file to which `result` is written after every change, so that closing the window loses nothing.
    draft_file: ResultDraftFile,
    filled_form: PendingFileChoice,
    outcome: Option<Result<String, String>>,
}

impl TabletopResultForm {
    /// Opens the form with any draft saved for the same battle. `None` if the decision is not a battle.
    pub fn new(decision: Decision, reader: CountryId, game: &Game, home: &Path) -> Option<Self> {
        let DecisionSubject::Battle(engagement) = decision.question else { return None };
        let battle = format!(
            "{} {} {}",
            game.name(),
            game.position(Viewer::Umpire).date,
            engagement.mark(decision.id)
        );
        let draft_file = ResultDraftFile::of(home, &battle);
        let blank = EnteredTabletopResult {
            in_figures: engagement.scale().is_some(),
            ..EnteredTabletopResult::default()
        };
        Some(Self {
            owner: decision.country,
            id: decision.id,
            reader,
            engagement: *engagement,
            result: draft_file.read().unwrap_or(blank),
            draft_file,
            filled_form: PendingFileChoice::default(),
            outcome: None,
        })
    }

    /// Returns whether the battle result dialog is still open.
    pub fn show(
        &mut self,
        ui: &Ui,
        game: &Game,
        board: &Board,
        action: &mut Option<PanelAction>,
        request: &mut Option<AppRequest>,
    ) -> bool {
        let before = self.result.clone();
        self.read_the_filled_form(game);
        let is_open = theme::dialog(ui, &self.engagement.title(board), 920.0, |ui| {
            let height = (ui.ctx().content_rect().height() - 310.0).min(440.0);
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| {
                    print::outcome(ui, &self.outcome);
                    self.verdict(ui, board);
                    self.extrication(ui);
                    ui.separator();
                    ui.columns(2, |columns| {
                        for (side, ui) in columns.iter_mut().enumerate() {
                            self.losses(ui, side, board);
                        }
                    });
                });
            ui.separator();
            let foretold = self.result.foretell(&self.engagement, board);
            egui::ScrollArea::vertical()
                .id_salt("foretold")
                .auto_shrink(false)
                .max_height(96.0)
                .min_scrolled_height(96.0)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    match &foretold {
                        Ok(lines) => {
                            for line in lines {
                                ui.label(line);
                            }
                        }
                        Err(faults) => {
                            for fault in faults {
                                ui.label(theme::warning(english::sentence(fault)));
                            }
                        }
                    }
                });
            ui.horizontal(|ui| {
                *request = self.file_buttons(ui, game, board);
                if ui
                    .add_enabled_ui(foretold.is_ok(), |ui| theme::wide_button(ui, "Apply the result", true))
                    .inner
                    .clicked()
                {
                    *action = Some(PanelAction::Answer(
                        self.owner,
                        self.id,
                        DecisionAnswer::Result(Box::new(self.result.clone())),
                    ));
                }
            });
        });
        if action.is_some() {
            self.draft_file.discard();
        } else if self.result != before
            && let Err(problem) = self.draft_file.write(&self.result)
        {
            self.outcome = Some(Err(problem.to_string()));
        }
        is_open && action.is_none()
    }

    fn read_the_filled_form(&mut self, game: &Game) {
        let Some(path) = self.filled_form.take() else { return };
        let read = SourceFile::read_sheet(&path)
            .map_err(Problems::from)
            .and_then(|form| game.read_result(self.reader, self.id, &form));
        self.outcome = Some(match read {
            Ok(result) => {
                self.result = result;
                Ok(format!("Read from {}", path.display()))
            }
            Err(problems) => Err(problems.to_string()),
        });
    }

    fn file_buttons(&self, ui: &mut Ui, game: &Game, board: &Board) -> Option<AppRequest> {
        ui.spacing_mut().button_padding.y = 11.0;
        let command =
            format!("musket result SAVE {} {}", shell::seat(&board.country(self.reader).name, None), self.id);
        let mut request = None;
        if theme::button(ui, "Write a blank form…").clicked() {
            let name = print::paper_name(
                game,
                &format!("Result of {}", self.engagement.mark(self.id)),
                Viewer::Umpire,
            );
            request =
                Some(game.result_form(self.reader, self.id).map_or_else(AppRequest::Complain, |form| {
                    FileRequest::to_write_csv(
                        "Write a blank form",
                        &name,
                        "Fill it in with any spreadsheet.",
                        form,
                    )
                    .or_by_command(format!("{command} -o FILE.csv"))
                    .into()
                }));
        }
        if theme::button(ui, "Read a filled one…").clicked() {
            let file = self.filled_form.ask("Read a filled form", FileKind::ANY_SHEET);
            request = Some(file.or_by_command(format!("{command} FILE")).into());
        }
        request
    }

    fn verdict(&mut self, ui: &mut Ui, board: &Board) {
        let result = &mut self.result;
        let name = |role: BattleRole| {
            board.country(self.engagement.arrays[role.index()].declared.country).name.to_string()
        };
        let verb = if result.grade == DegreeOfVictory::StandOff { "keeps the field" } else { "wins" };
        let sides = [BattleRole::Attacker, BattleRole::Defender]
            .map(|winner| (winner.other(), format!("{} {verb}", name(winner))));
        theme::fact(ui, "Grade", |ui| {
            ui.horizontal(|ui| {
                theme::choice(ui, &mut result.grade, DegreeOfVictory::ALL.iter().map(|&it| (it, it.name())))
            })
        });
        theme::fact(ui, "Winner", |ui| ui.horizontal(|ui| theme::choice(ui, &mut result.loser, sides)));
        if self.engagement.scale().is_some() {
            theme::fact(ui, "Losses in", |ui| {
                ui.horizontal(|ui| {
                    theme::choice(ui, &mut result.in_figures, [(true, "Figures"), (false, "Points")])
                })
            });
        }
    }

    fn extrication(&mut self, ui: &mut Ui) {
        let result = &mut self.result;
        let count = |ui: &mut Ui, count: &mut u16, caption: &str| {
            let field = ui.add(DragValue::new(count).range(0..=500));
            field.labelled_by(ui.label(caption).id);
            ui.add_space(10.0);
        };
        theme::fact(ui, "The loser", |ui| {
            ui.horizontal(|ui| {
                count(ui, &mut result.reserve_battalions, "battalions in reserve");
                count(ui, &mut result.reserve_regiments, "cavalry regiments in reserve");
                ui.checkbox(&mut result.at_night, "Withdrew at night");
            })
        });
        theme::fact(ui, "The winner", |ui| {
            ui.horizontal(|ui| {
                count(ui, &mut result.winners_used_regiments, "cavalry regiments used");
                count(ui, &mut result.winners_reserve_regiments, "kept in reserve");
            })
        });
        theme::fact(ui, "If you like", |ui| {
            ui.horizontal(|ui| {
                optional(ui, &mut result.got_off, "The loser's per cent that left in safety", 0..=100);
                optional(ui, &mut result.die, "Our own extrication die", 1..=10);
            })
        });
    }

    fn losses(&mut self, ui: &mut Ui, side: usize, board: &Board) {
        let array = &self.engagement.arrays[side];
        let tolls = &mut self.result.tolls[side];
        let country = board.country(array.declared.country);
        let in_figures = self.result.in_figures;
        let mut is_by_unit = matches!(tolls, SideLosses::ByUnit(_));
        ui.horizontal(|ui| {
            theme::liveried(ui, country.livery(), &country.name, 22.0);
            theme::choice(ui, &mut is_by_unit, [(false, "In total"), (true, "By unit")]);
        });
        recount(tolls, is_by_unit, array);
        let size = |points: Points, figures: u32| {
            if in_figures { figures.to_string() } else { points.rounded().to_string() }
        };
        let rows: Vec<_> = match tolls {
            SideLosses::Total(toll) => {
                vec![(country.name.to_string(), size(array.declared.points, array.figures()), toll)]
            }
            SideLosses::ByUnit(tolls) => array
                .stands
                .iter()
                .zip(tolls)
                .map(|(it, toll)| {
                    (format!("{} {}", it.label, it.unit.name), size(it.unit.points, it.figures.into()), toll)
                })
                .collect(),
        };
        let can_rout = self.result.loser.index() == side && self.result.grade != DegreeOfVictory::StandOff;
        accounts::grid(["attacker's losses", "defender's losses"][side]).show(ui, |ui| {
            accounts::headings(
                ui,
                [
                    "",
                    if in_figures { "Figures" } else { "Points" },
                    "Casualties",
                    if can_rout { "Routed" } else { "" },
                ],
            );
            for (name, size, toll) in rows {
                ui.label(&name);
                ui.label(size);
                amount(ui, &mut toll.casualties, &format!("{name}: casualties"));
                if can_rout {
                    amount(ui, &mut toll.routed, &format!("{name}: routed"))
                } else {
                    toll.routed = Points::ZERO
                }
                ui.end_row();
            }
        });
    }
}

/// Switches a side's losses between one total and a figure for each unit. Units' figures are summed.
fn recount(tolls: &mut SideLosses, is_by_unit: bool, array: &BattleSideRoster) {
    match (&*tolls, is_by_unit) {
        (SideLosses::Total(_), true) => {
            *tolls = SideLosses::ByUnit(vec![TabletopLosses::default(); array.stands.len()])
        }
        (SideLosses::ByUnit(units), false) => *tolls = SideLosses::Total(TabletopLosses::sum(units)),
        _ => {}
    }
}

fn amount(ui: &mut Ui, points: &mut Points, label: &str) {
    let mut number = points.0 as f64 / 100.0;
    let field = ui.add(DragValue::new(&mut number).range(0.0..=1e6).speed(1.0).max_decimals(2));
    field.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::DragValue, true, label));
    crate::window::probe::mark(ui.ctx(), || format!("field {label}"), field.rect.center());
    if field.gained_focus() {
        field.scroll_to_me(None);
    }
    *points = Points((number * 100.0).round() as i64);
}

fn optional(ui: &mut Ui, value: &mut Option<u8>, caption: &str, range: std::ops::RangeInclusive<u8>) {
    let mut is_given = value.is_some();
    if ui.checkbox(&mut is_given, caption).changed() {
        *value = is_given.then_some(*range.end());
    }
    if let Some(value) = value {
        ui.add(DragValue::new(value).range(range));
    }
    ui.add_space(10.0);
}
