//! A week by post: briefings out, and orders and answers in.

use std::collections::BTreeMap;

use egui::Ui;

use crate::campaign::{Campaign, Controller, CountryId, PrintJob, Printable, RuleBook, Viewer, Waiting};
use crate::files::words::{self, Name};
use crate::files::{Problems, Source, shell};
use crate::paper::Size;
use crate::rules::bailey::calendar::Date;
use crate::rules::bailey::decisions::{Answer, Decision, Question};
use crate::rules::bailey::{Game, Step, View};
use crate::window::app::Request;
use crate::window::books::bailey::session::Action;
use crate::window::file_request::{ChosenFile, FileKind};
use crate::window::screens::print::{self, Printout};
use crate::window::theme;

type Deed = Option<Result<String, String>>;

#[derive(Default)]
pub struct Post {
    /// Each country that players lead, with its orders in brief if any are in.
    countries: Vec<(CountryId, Option<Vec<String>>)>,
    /// Players of a shared country who have sent nothing, when others of it have.
    silent: Vec<(CountryId, Name)>,
    waiting: Vec<Waiting>,
    week: Option<Date>,
    /// Answers that are being typed, by decision.
    typed: BTreeMap<u32, String>,
    /// This week's sheets that were refused and not replaced: whose, and why.
    refusals: BTreeMap<(CountryId, Option<Name>), String>,
    /// Whose sheet is being looked for.
    awaited: Option<(CountryId, Option<Name>, ChosenFile)>,
}

impl Post {
    pub fn catch_up(&mut self, game: &Game, view: &View) {
        let is_played = |country: &CountryId| {
            view.seats[country.index()] == Controller::Player && !view.war.is_out(*country)
        };
        let orders = |country| {
            (game.view(Viewer::of(country)).sheet != Default::default())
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
        if self.week.replace(view.date) != Some(view.date) {
            self.refusals.clear();
        }
        let silent = |&(country, _): &(CountryId, _)| {
            let sheet = game.view(Viewer::of(country)).sheet;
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
        paper: Size,
        deed: &mut Deed,
    ) -> Option<Action> {
        let mut action = None;
        if theme::wide_button(ui, "Write the briefings and the gazette…", false).clicked() {
            action = Some(Action::Ask(self.send_out(game, view, paper).unwrap_or_else(Request::Complain)));
        }
        ui.label(theme::aside("Each player gets a PDF, and a file to open in the game and write orders in."));
        if view.step == Step::Orders {
            action = self.sheets(ui, view).map(Action::Ask).or(action);
        }
        self.take_in(game, deed);
        for (decision, waiting) in view.decisions.iter().zip(&self.waiting) {
            ui.separator();
            ui.label(theme::heading(format!("{}: decision {}", waiting.country, decision.id)).size(19.0));
            action = answer(ui, game, decision, waiting, self.typed.entry(decision.id).or_default(), deed)
                .or(action);
        }
        action
    }

    fn send_out(&self, game: &Game, view: &View, paper: Size) -> Result<Request, String> {
        let print = |what, viewer| Printout::of(game, PrintJob { what, paper, is_tiled: false }, viewer);
        let mut printouts = vec![print(Printable::Gazette, Viewer::Umpire)?];
        let mut saves = Vec::new();
        for &(country, _) in &self.countries {
            let viewer = Viewer::of(country);
            printouts.push(print(Printable::Briefing, viewer)?);
            saves.push((print::paper_name(game, "Briefing", viewer), game.briefing(country)));
            let is_on_the_table = |it: &Decision| matches!(&it.question, Question::Battle(it) if it.is_tabled && it.side_of(&view.war, country).is_some());
            if view.battles.iter().any(is_on_the_table) {
                printouts.push(print(Printable::Battle, viewer)?);
            }
        }
        let remark = "Send each player the gazette, and only the files with that country's name.";
        let folder = print::ask_for_a_folder(&format!("Briefings, {}", view.date), remark, printouts, saves);
        Ok(folder.or_by_command("musket brief SAVE --as COUNTRY -o FILE.briefing\nmusket print SAVE --as COUNTRY --what briefing -o FILE.pdf\n\
            musket print SAVE --what gazette -o FILE.pdf").into())
    }

    fn sheets(&mut self, ui: &mut Ui, view: &View) -> Option<Request> {
        let mut request = None;
        for (id, orders) in &self.countries {
            let country = view.board.country(*id);
            let deputies = view.deputies(*id);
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
            for (_, refusal) in self.refusals.iter().filter(|((country, _), _)| country == id) {
                ui.label(theme::warning(refusal));
            }
            for (_, player) in self.silent.iter().filter(|it| it.0 == *id) {
                ui.label(theme::warning(format!("No orders are in from {player}.")));
            }
            ui.horizontal_wrapped(|ui| {
                for player in [&country.name].into_iter().chain(&deputies) {
                    if theme::button(ui, &format!("Take in {player}'s sheet…")).clicked() {
                        let file = ChosenFile::default();
                        let asking = file.ask(&format!("Take in {player}'s sheet"), FileKind::ANY_SHEET);
                        let player = (!deputies.is_empty()).then(|| player.clone());
                        let whose = shell::seat(&country.name, player.as_deref());
                        request =
                            Some(asking.or_by_command(format!("musket orders SAVE FILE {whose}")).into());
                        self.awaited = Some((*id, player, file));
                    }
                }
            });
        }
        request
    }

    fn take_in(&mut self, game: &mut Game, deed: &mut Deed) {
        let Some((country, player, file)) = &self.awaited else { return };
        let Some(path) = file.take() else { return };
        let taken = Source::read_sheet(&path)
            .map_err(Problems::from)
            .and_then(|sheet| game.hand_in_sheet_for(*country, player.as_deref(), &sheet));
        let whose = (*country, player.clone());
        *deed = Some(match taken {
            Ok(()) => {
                self.refusals.remove(&whose);
                Ok("The orders are in.".into())
            }
            Err(problems) => {
                self.refusals.insert(whose, format!("A sheet was refused.\n{problems}"));
                Err("That sheet is refused. The causes are under its country's name.".into())
            }
        });
    }

    pub fn has_refusals(&self) -> bool {
        !self.refusals.is_empty()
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
    if chosen == Some("dice") {
        // The umpire needs nobody's consent.
        return Some(Action::Answer(decision.country, decision.id, Answer::Dice(None)));
    } else if let Some(answer) = chosen {
        *deed = Some(
            game.decide(decision.country, decision.id, answer)
                .map(|()| format!("{} answers: {answer}.", waiting.country))
                .map_err(words::sentence),
        );
    }
    enters_result.inner.then(|| Action::EnterResult(decision.clone()))
}
