//! A week by post: briefings out, and orders and answers in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::Ui;

use super::super::session::Action;
use crate::campaign::{Campaign, CountryId, PrintJob, Printable, RuleBook, Seat, Viewer, Waiting};
use crate::files::words::{self, Name};
use crate::files::{self, Problem, Problems, Source};
use crate::paper::Size;
use crate::rules::horse_and_musket::decisions::{Decision, Question};
use crate::rules::horse_and_musket::{Game, Step, View};
use crate::window::screens::picker::Picker;
use crate::window::screens::print;
use crate::window::theme;

type Deed = Option<Result<String, String>>;

#[derive(Default)]
pub struct Post {
    /// Each country that players lead, with its orders in brief if any are in.
    countries: Vec<(CountryId, Option<Vec<String>>)>,
    /// Players of a shared country who have sent nothing, when others of it have.
    silent: Vec<(CountryId, Name)>,
    waiting: Vec<Waiting>,
    /// Answers that are being typed, by decision.
    typed: BTreeMap<u32, String>,
    /// Whose sheet is being looked for.
    picker: Option<(CountryId, Option<Name>, Picker)>,
    last_folder: Option<PathBuf>,
}

impl Post {
    pub fn catch_up(&mut self, game: &Game, view: &View) {
        let is_played =
            |country: &CountryId| view.seats[country.index()] == Seat::Player && !view.war.is_out(*country);
        let orders = |country| {
            (game.view(Viewer::Country(country)).sheet != Default::default())
                .then(|| game.orders_in_brief(country))
        };
        self.countries = view
            .board
            .listed_countries()
            .into_iter()
            .filter(is_played)
            .map(|country| (country, orders(country)))
            .collect();
        self.waiting = game.waiting(Viewer::Umpire);
        let silent = |&(country, _): &(CountryId, _)| {
            let sheet = game.view(Viewer::Country(country)).sheet;
            let heard: Vec<_> = sheet
                .orders
                .iter()
                .filter_map(|(id, _)| Some(view.force(*id)?.banner.player.clone()))
                .collect();
            let players = [None].into_iter().chain(view.deputies(country).into_iter().map(Some));
            players
                .filter(move |player| !heard.contains(player))
                .map(move |player| (country, player.unwrap_or("its chief".into())))
        };
        self.silent = self
            .countries
            .iter()
            .filter(|it| it.1.is_some() && !view.deputies(it.0).is_empty())
            .flat_map(silent)
            .collect();
    }

    /// `deed` gets how anything that was done went.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        game: &mut Game,
        view: &View,
        (papers, paper): (&Path, Size),
        deed: &mut Deed,
    ) -> Option<Action> {
        if theme::wide_button(ui, "Write the briefings and the gazette", false).clicked() {
            let folder = papers.join(view.date.to_string());
            *deed = Some(
                self.send_out(game, view, &folder, paper)
                    .map(|()| format!("Written in {}", folder.display()))
                    .map_err(|it| it.to_string()),
            );
        }
        ui.label(theme::aside("Each player gets a PDF, and a file to open in the game and write orders in."));
        if view.step == Step::Orders {
            self.sheets(ui, view, papers);
        }
        self.take_in(ui, game, deed);
        let mut action = None;
        for (decision, waiting) in view.decisions.iter().zip(&self.waiting) {
            ui.separator();
            ui.label(theme::heading(format!("{}: decision {}", waiting.country, decision.id)).size(19.0));
            action = answer(ui, game, decision, waiting, self.typed.entry(decision.id).or_default(), deed)
                .or(action);
        }
        action
    }

    fn send_out(&self, game: &Game, view: &View, folder: &Path, paper: Size) -> Result<(), Problem> {
        let print = |what, viewer| {
            print::print(game, PrintJob { what, paper, is_tiled: false }, viewer, folder, "pdf")
        };
        for &(country, _) in &self.countries {
            let viewer = Viewer::Country(country);
            print(Printable::Briefing, viewer)?;
            files::write_with_folder(
                &folder.join(print::paper_name(game, "Briefing", viewer, "save")),
                &game.briefing(country),
            )?;
            let is_on_the_table = |it: &Decision| matches!(&it.question, Question::Battle(it) if it.is_tabled && it.side_of(&view.war, country).is_some());
            if view.battles.iter().any(is_on_the_table) {
                print(Printable::Battle, viewer)?;
            }
        }
        print(Printable::Gazette, Viewer::Umpire).map(drop)
    }

    fn sheets(&mut self, ui: &mut Ui, view: &View, papers: &Path) {
        for (id, orders) in &self.countries {
            let (country, deputies) = (view.board.country(*id), view.deputies(*id));
            ui.separator();
            theme::liveried(ui, country.livery(), &country.name, 21.0);
            match orders {
                Some(orders) => {
                    orders.iter().for_each(|line| drop(ui.label(theme::aside(line).color(theme::INK))))
                }
                None => drop(
                    ui.label(theme::warning("No orders are in, so its forces keep those that they have.")),
                ),
            }
            for (_, player) in self.silent.iter().filter(|it| it.0 == *id) {
                ui.label(theme::warning(format!("No orders are in from {player}.")));
            }
            ui.horizontal_wrapped(|ui| {
                for player in [&country.name].into_iter().chain(&deputies) {
                    if theme::button(ui, &format!("Take in {player}'s sheet…")).clicked() {
                        let picker = Picker::new(
                            self.last_folder.as_deref().unwrap_or(papers),
                            &[".csv", ".tsv", ".txt"],
                        );
                        self.picker = Some((*id, (!deputies.is_empty()).then(|| player.clone()), picker));
                    }
                }
            });
        }
    }

    fn take_in(&mut self, ui: &Ui, game: &mut Game, deed: &mut Deed) {
        let Some((country, player, picker)) = &mut self.picker else { return };
        let whose =
            player.clone().or_else(|| Some(game.seats().into_iter().find(|it| it.country == *country)?.name));
        let (title, mut chosen) = (format!("{}'s order sheet", whose.unwrap_or_default()), None);
        let is_open = theme::dialog(ui, &title, 680.0, |ui| chosen = picker.show(ui));
        if let Some(path) = &chosen {
            let taken = Source::read(path)
                .map_err(Problems::from)
                .and_then(|sheet| game.hand_in_sheet_for(*country, player.as_deref(), &sheet));
            *deed = Some(taken.map(|()| "The orders are in.".into()).map_err(|it| it.to_string()));
            self.last_folder = path.parent().map(Path::to_owned);
        }
        self.picker.take_if(|_| !is_open || chosen.is_some());
    }
}

fn answer(
    ui: &mut Ui,
    game: &mut Game,
    decision: &Decision,
    waiting: &Waiting,
    typed: &mut String,
    deed: &mut Deed,
) -> Option<Action> {
    ui.label(waiting.text.as_deref().unwrap_or_default());
    let mut chosen = None;
    let enters_result = ui.horizontal_wrapped(|ui| {
        for option in waiting.options.iter().map(String::as_str) {
            chosen = theme::button(ui, &words::capitalise(option)).clicked().then_some(option).or(chosen);
        }
        matches!(&decision.question, Question::Battle(it) if it.is_tabled)
            && theme::button(ui, "Enter the result…").clicked()
    });
    if decision.question.choices().is_empty() {
        let field = ui.add(
            egui::TextEdit::singleline(typed)
                .hint_text("Or type the answer, then Enter")
                .desired_width(f32::INFINITY),
        );
        chosen = chosen
            .or((field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)))
                .then_some(typed));
    }
    if let Some(answer) = chosen {
        *deed = Some(
            game.decide(decision.country, decision.id, answer)
                .map(|()| format!("{} answers: {answer}.", waiting.country))
                .map_err(words::sentence),
        );
    }
    enters_result.inner.then(|| Action::EnterResult(decision.clone()))
}
