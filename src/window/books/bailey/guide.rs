//! The guided first campaign. Each lesson is worked out from the state of the game, so no progress is saved.

use egui::{Rect, Stroke, Ui};

use super::dispatches;
use super::player_state::PlayerUiState;
use crate::campaign::DispatchKind;
use crate::campaign::{self, CampaignSetup, ComputerLevel};
use crate::map::Hex;
use crate::rules::bailey::WeekStep;
use crate::rules::bailey::decisions::{DecisionSubject, ForceQuestion, ReasonForForceDecision};
use crate::rules::bailey::dispatches::DispatchAnimation;
use crate::rules::bailey::pieces::{Force, ForceKind};
use crate::rules::{CampaignToOpen, Scenario};
use crate::window::chart_view::MapCamera;
use crate::window::settings::{Settings, TintLayer};
use crate::window::{probe, theme};

const SCENARIO: &str = "first-campaign";
const TITLE: &str = "A first campaign";
/// With this seed, the dice favour a player who does as the guide says.
const SEED: u64 = 1;
const CHAPTERS: [&str; 6] = ["Marching", "Supply", "Battle", "Siege", "Garrisons", "The capital"];
// Indices into `CHAPTERS`.
const MARCHING: usize = 0;
const SUPPLY: usize = 1;
const BATTLE: usize = 2;
const SIEGE: usize = 3;
const GARRISONS: usize = 4;
const CAPITAL: usize = 5;

const SEND: &str = "Send orders and play the week";
const PLAY_ON: &str = "Play on";

pub fn first_campaign() -> Result<CampaignToOpen, String> {
    let seats = [
        ("Aldland", campaign::CountryController::Player),
        ("Brenmark", campaign::CountryController::Computer(ComputerLevel::Idle)),
    ];
    let setup = CampaignSetup {
        seed: SEED,
        seats: seats.map(|(name, controller)| (name.into(), controller)).to_vec(),
        switches: Vec::new(),
    };
    let game = Scenario::find(SCENARIO).map_err(|problems| problems.to_string())?.start(&setup)?;
    Ok(CampaignToOpen { host: game, players: Vec::new() })
}

/// The tutorial, which chooses the next lesson of the guided first campaign.
pub struct TutorialGuide {
    frontier: Hex,
    outpost: Hex,
    capital: Hex,
    has_shown_supply: bool,
    /// Whether the campaign was in its first week, and whether it was over, when a lesson was last chosen.
    was_first_or_last: [bool; 2],
}

/// The hex, counter or button that a tutorial lesson asks the player to click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LessonTarget {
    /// A hex to click as the army's destination.
    Hex(Hex),
    /// The player's own counter in this hex.
    Counter(Hex),
    Button(&'static str),
}

/// One step of the tutorial: an explanation, a task, and the thing to click.
pub struct TutorialLesson {
    chapter: usize,
    text: String,
    task: String,
    pub target: LessonTarget,
}

fn lesson(
    chapter: usize,
    text: impl Into<String>,
    task: impl Into<String>,
    target: LessonTarget,
) -> Option<TutorialLesson> {
    Some(TutorialLesson { chapter, text: text.into(), task: task.into(), target })
}

fn press(chapter: usize, text: &str, label: &'static str) -> Option<TutorialLesson> {
    lesson(chapter, text, format!("Press “{label}”."), LessonTarget::Button(label))
}

impl TutorialGuide {
    /// `None` unless the player is playing Aldland in the tutorial's scenario.
    pub fn for_player(player: &PlayerUiState) -> Option<Self> {
        let board = &player.view.board;
        let place = |name| board.map.fortress_named(name).ok().map(|id| board.map.fortress(id).hex);
        let guide = Self {
            frontier: place("Weirford")?,
            outpost: place("Eschen")?,
            capital: place("Brenholm")?,
            has_shown_supply: false,
            was_first_or_last: [false; 2],
        };
        (*board.title == *TITLE && *board.country(player.country).name == *"Aldland").then_some(guide)
    }

    pub fn lesson(&mut self, player: &PlayerUiState, settings: &mut Settings) -> Option<TutorialLesson> {
        // The first lesson describes the Reach overlay, and the next campaign should open with that overlay too.
        let is_first_or_last =
            [player.view.date == player.view.board.start, player.view.step == WeekStep::Over];
        if std::mem::replace(&mut self.was_first_or_last, is_first_or_last) != is_first_or_last
            && is_first_or_last.contains(&true)
        {
            settings.layer = TintLayer::Reach;
        }
        let board = &player.view.board;
        let war = &player.view.war;
        let is_ours = |hex| war.friendly_fortress(board, hex, player.country).is_some();
        let last_battle = player.reports.iter().rev().find_map(|report| {
            if let Some(DispatchAnimation::Fought(combat)) = &report.deed { Some(combat) } else { None }
        });
        let has_fought = player.reports.iter().any(|report| report.dispatch.kind == DispatchKind::Battle);
        let has_lost = last_battle.and_then(|it| Some(it.sides[it.verdict?.loser.index()].country))
            == Some(player.country);
        let chapter_reached = if is_ours(self.outpost) {
            if player.has_garrison(self.outpost) { CAPITAL } else { GARRISONS }
        } else if has_fought {
            SIEGE
        } else {
            BATTLE
        };
        match player.view.decisions.first().map(|decision| &decision.question) {
            Some(DecisionSubject::Force(dilemma)) => return decision(chapter_reached, dilemma),
            Some(DecisionSubject::Levy(_)) => {
                let text = "A season is 12 weeks. Between seasons the wounded return, and your fortresses give you points to spend on men and equipment.";
                return press(chapter_reached, text, "Raise them and begin the season");
            }
            Some(_) => return None,
            None if player.view.step != WeekStep::Orders => return None,
            None => {}
        }
        let army = player.field_forces().max_by_key(|force| force.points())?;
        if army.condition.compulsion.is_some() {
            return press(
                chapter_reached,
                "A beaten army must fall back for a while, and takes no orders. It can try again afterwards.",
                SEND,
            );
        }
        let is_selected = player.selected().is_some_and(|force| force.id() == army.id());
        let send = |chapter, goal: Hex, why: &str, then: &str, button| match () {
            () if army.destination() == goal && is_roundabout(player, army) => press(
                chapter,
                "A second click adds to the route, so this one goes the long way round. Take it back, and click only the ringed hex.",
                "Undo",
            ),
            () if army.hex() == goal && chapter == BATTLE => press(
                chapter,
                "You and the enemy are in one hex. Set On contact to Fight, on the right, and there will be a battle.",
                SEND,
            ),
            () if army.destination() == goal
                && (army.orders.order.is_siege() || !army.orders.route.is_empty()) =>
            {
                press(chapter, then, button)
            }
            () if !is_selected => lesson(
                chapter,
                format!(
                    "The blue counter is your {}. Its figure is its strength, in points of about 40 men.",
                    army.name()
                ),
                "Click it to select it.",
                LessonTarget::Counter(army.hex()),
            ),
            () => lesson(
                chapter,
                why,
                format!(
                    "Click the ringed hex{}.",
                    board.map.place_at(goal).map(|name| format!(", {name}")).unwrap_or_default()
                ),
                LessonTarget::Hex(goal),
            ),
        };
        let enemy = player
            .view
            .sightings
            .iter()
            .find(|it| it.kind == ForceKind::Army && it.in_sight && !it.inside_walls);
        self.has_shown_supply |= settings.layer == TintLayer::Supply && player.view.date > board.start;
        if player.view.date == board.start
            || (!has_fought && army.destination() == self.frontier && army.hex() != self.frontier)
        {
            let why = "The blue wash is how far it can march in a week. Roads cost half as much as open ground. Point at any hex to see the cost at the foot of the map.";
            let then = if player.view.date == board.start {
                "The circles are the movement points (MP) that it will have left. Orders are written before the weather is known, and rain would stop it sooner. What is left of a route stands for next week."
            } else {
                "The army is still on its way. Its dispatch gives the MP that it had, and what any rain took off. The rest of its route stands, so it needs no new order."
            };
            send(MARCHING, self.frontier, why, then, SEND)
        } else if !has_fought && !self.has_shown_supply {
            press(
                SUPPLY,
                "Beyond here is enemy land. An army is fed by a supply line from one of your fortresses. Without one it eats from its wagons, and then starves and deserts.",
                "Supply",
            )
        } else if let Some(enemy) = enemy.filter(|_| !has_fought) {
            let why = "The green is as far as your supply lines reach. They stop at the river, because the red army holds the only bridge. Its strength is unknown until you meet it.";
            send(
                BATTLE,
                enemy.hex,
                why,
                "Everyone marches at once. When your army enters the enemy's hex, the week will stop for you to decide.",
                SEND,
            )
        } else if let Some(enemy) = enemy.filter(|_| has_lost && !is_ours(self.outpost)) {
            let why = "The dice were against you, as they sometimes are. The red army still cuts your supply at the bridge, so it must be beaten before you go on.";
            send(BATTLE, enemy.hex, why, "You will see your chances again when the armies meet.", SEND)
        } else if !is_ours(self.outpost) {
            let why = "Your lines do not reach the capital, so Eschen must fall first. An army sent to an enemy fortress is ordered to besiege it.";
            let then = "You open trenches if you outnumber the garrison two to one. Each week's roll may gain steps towards a breach, and then the garrison is summoned. The Siege line on the right says how long that should take. “Play on” runs through the weeks until something happens.";
            send(SIEGE, self.outpost, why, then, PLAY_ON)
        } else if army.hex() == self.outpost && !player.has_garrison(self.outpost) && is_selected {
            press(
                GARRISONS,
                "Eschen is yours, and now supplies you. But an empty fortress falls to any enemy that comes by.",
                "Leave a garrison",
            )
        } else {
            let why = "Your supply now reaches Brenholm. Hold every capital and you win. Its walls are 1st class, and only siege guns like yours can breach them.";
            send(
                CAPITAL,
                self.capital,
                why,
                "A capital takes some weeks. Meanwhile men desert every week in the field, so long sieges are dear.",
                PLAY_ON,
            )
        }
    }
}

/// Whether the player has given the army a route that takes more weeks than the direct one.
fn is_roundabout(player: &PlayerUiState, army: &Force) -> bool {
    let weeks = |orders| player.itinerary(army, orders).weeks();
    player.can_undo()
        && player
            .orders_to(army, army.destination(), false)
            .is_ok_and(|direct| player.itinerary(army, &direct).weeks() < weeks(&army.orders))
}

fn decision(chapter: usize, dilemma: &ForceQuestion) -> Option<TutorialLesson> {
    match dilemma.matter {
        ReasonForForceDecision::Contact(_) => press(
            chapter,
            "On contact each side declares its points, but never how good its troops are. The panel gives your chances. Each side rolls a ten-sided die, and odds and commanders add to it.",
            "Fight",
        ),
        ReasonForForceDecision::Pursuit { .. } => press(
            chapter,
            "The enemy falls back. A winner with MP to spare may follow, but you came for the fortress.",
            "Carry on",
        ),
        _ => None,
    }
}

impl TutorialLesson {
    /// Highlights the button that the lesson asks for. Call this before the panels are drawn.
    pub fn highlight_button(&self, ui: &Ui) {
        theme::spotlight(
            ui.ctx(),
            if let LessonTarget::Button(label) = self.target { Some(label) } else { None },
        );
    }

    /// Shows the lesson's card. Returns the card's rectangle, and whether the player still wants the guide.
    pub fn show(&self, ui: &Ui, chart: &mut MapCamera) -> (Rect, bool) {
        if let LessonTarget::Hex(hex) | LessonTarget::Counter(hex) = self.target {
            // The map scrolls to each target only once, so that the player can still look elsewhere.
            let id = egui::Id::new("guide's target");
            if ui.data(|data| data.get_temp(id)) != Some(hex) {
                ui.data_mut(|data| data.insert_temp(id, hex));
                chart.reveal(hex);
            }
            ui.painter_at(chart.area()).circle_stroke(
                chart.centre_of(hex),
                chart.scale() * 1.15,
                Stroke::new(5.0, theme::AMBER),
            );
            let mark = if self.target == LessonTarget::Hex(hex) { "guide hex" } else { "guide counter" };
            probe::mark(ui.ctx(), || mark.into(), chart.centre_of(hex));
        }
        let card = theme::over_the_map(ui, "guide", dispatches::card_corner(chart), 14, |ui| {
            ui.set_width(290.0);
            probe::mark(ui.ctx(), || format!("lesson {}", CHAPTERS[self.chapter]), ui.cursor().min);
            ui.label(theme::aside(format!("Lesson {} of {}", self.chapter + 1, CHAPTERS.len())));
            ui.label(theme::heading(CHAPTERS[self.chapter]).color(theme::NAVY));
            ui.label(&self.text);
            ui.label(egui::RichText::new(&self.task).size(19.0).color(theme::RED));
            !theme::link(ui, "Put the guide away").clicked()
        });
        (card.response.rect, card.inner)
    }
}
