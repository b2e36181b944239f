//! The guided first campaign. Each lesson follows from the position, so the guide keeps up with any play and any save.

use egui::{Rect, Stroke, Ui};

use super::dispatches;
use super::seat::Seat;
use crate::campaign::DispatchKind;
use crate::campaign::{self, Level, Setup};
use crate::map::Hex;
use crate::rules::bailey::Step;
use crate::rules::bailey::decisions::{Dilemma, Matter, Question};
use crate::rules::bailey::dispatches::Deed;
use crate::rules::bailey::pieces::{Force, Kind};
use crate::rules::{Opening, Scenario};
use crate::window::chart_view::ChartView;
use crate::window::settings::{Layer, Settings};
use crate::window::{probe, theme};

const SCENARIO: &str = "first-campaign";
const TITLE: &str = "A first campaign";
/// Its dice are kind to a player who does as the guide says.
const SEED: u64 = 1;
const CHAPTERS: [&str; 6] = ["Marching", "Supply", "Battle", "Siege", "Garrisons", "The capital"];
const SEND: &str = "Send orders and play the week";
const PLAY_ON: &str = "Play on";

pub fn first_campaign() -> Result<Opening, String> {
    let seats = [
        ("Aldland", campaign::Controller::Player),
        ("Brenmark", campaign::Controller::Computer(Level::Idle)),
    ];
    let setup = Setup {
        seed: SEED,
        seats: seats.map(|(name, seat)| (name.into(), seat)).to_vec(),
        switches: Vec::new(),
    };
    let game = Scenario::find(SCENARIO).map_err(|problems| problems.to_string())?.start(&setup)?;
    Ok(Opening { host: game, players: Vec::new() })
}

pub struct Guide {
    frontier: Hex,
    outpost: Hex,
    capital: Hex,
    has_shown_supply: bool,
    /// Whether the week was the first, and whether the last, when it last looked.
    was_first_or_last: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// To be clicked as a destination.
    Hex(Hex),
    /// A counter of the player's own in that hex.
    Counter(Hex),
    Button(&'static str),
}

pub struct Lesson {
    chapter: usize,
    text: String,
    task: String,
    pub target: Target,
}

fn lesson(
    chapter: usize,
    text: impl Into<String>,
    task: impl Into<String>,
    target: Target,
) -> Option<Lesson> {
    Some(Lesson { chapter, text: text.into(), task: task.into(), target })
}

fn press(chapter: usize, text: &str, label: &'static str) -> Option<Lesson> {
    lesson(chapter, text, format!("Press “{label}”."), Target::Button(label))
}

impl Guide {
    pub fn for_seat(seat: &Seat) -> Option<Self> {
        let board = &seat.view.board;
        let place = |name| board.map.fortress_named(name).ok().map(|id| board.map.fortress(id).hex);
        let guide = Self {
            frontier: place("Weirford")?,
            outpost: place("Eschen")?,
            capital: place("Brenholm")?,
            has_shown_supply: false,
            was_first_or_last: [false; 2],
        };
        (*board.title == *TITLE && *board.country(seat.country).name == *"Aldland").then_some(guide)
    }

    pub fn lesson(&mut self, seat: &Seat, settings: &mut Settings) -> Option<Lesson> {
        // The first lesson speaks of the reach, and later campaigns should open with it too.
        let is_first_or_last = [seat.view.date == seat.view.board.start, seat.view.step == Step::Over];
        if std::mem::replace(&mut self.was_first_or_last, is_first_or_last) != is_first_or_last
            && is_first_or_last.contains(&true)
        {
            settings.layer = Layer::Reach;
        }
        let board = &seat.view.board;
        let war = &seat.view.war;
        let is_ours = |hex| war.friendly_fortress(board, hex, seat.country).is_some();
        let last_battle = seat.reports.iter().rev().find_map(|report| {
            if let Some(Deed::Fought(combat)) = &report.deed { Some(combat) } else { None }
        });
        let has_fought = seat.reports.iter().any(|report| report.dispatch.kind == DispatchKind::Battle);
        let has_lost = last_battle.and_then(|it| Some(it.sides[it.verdict?.loser.index()].country))
            == Some(seat.country);
        let late = if is_ours(self.outpost) {
            4 + usize::from(seat.has_garrison(self.outpost))
        } else {
            2 + usize::from(has_fought)
        };
        match seat.view.decisions.first().map(|decision| &decision.question) {
            Some(Question::Force(dilemma)) => return decision(late, dilemma),
            Some(Question::Levy(_)) => {
                let text = "A season is 12 weeks. Between seasons the wounded return, and your fortresses give you points to spend on men and equipment.";
                return press(late, text, "Raise them and begin the season");
            }
            Some(Question::Proposal(_) | Question::Battle(_)) => return None,
            None if seat.view.step != Step::Orders => return None,
            None => {}
        }
        let army = seat.field_forces().max_by_key(|force| force.points())?;
        if army.condition.compulsion.is_some() {
            return press(
                late,
                "A beaten army must fall back for a while, and takes no orders. It can try again afterwards.",
                SEND,
            );
        }
        let is_selected = seat.selected().is_some_and(|force| force.id() == army.id());
        let send = |chapter, goal: Hex, why: &str, then: &str, button| match () {
            () if army.destination() == goal && is_roundabout(seat, army) => press(
                chapter,
                "A second click adds to the route, so this one goes the long way round. Take it back, and click only the ringed hex.",
                "Undo",
            ),
            () if army.hex() == goal && chapter == 2 => press(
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
                Target::Counter(army.hex()),
            ),
            () => lesson(
                chapter,
                why,
                format!(
                    "Click the ringed hex{}.",
                    board.map.place_at(goal).map(|name| format!(", {name}")).unwrap_or_default()
                ),
                Target::Hex(goal),
            ),
        };
        let enemy =
            seat.view.sightings.iter().find(|it| it.kind == Kind::Army && it.in_sight && !it.inside_walls);
        self.has_shown_supply |= settings.layer == Layer::Supply && seat.view.date > board.start;
        if seat.view.date == board.start
            || (!has_fought && army.destination() == self.frontier && army.hex() != self.frontier)
        {
            let why = "The blue wash is how far it can march in a week. Roads cost half as much as open ground. Point at any hex to see the cost at the foot of the map.";
            let then = if seat.view.date == board.start {
                "The circles are the movement points (MP) that it will have left. Orders are written before the weather is known, and rain would stop it sooner. What is left of a route stands for next week."
            } else {
                "The army is still on its way. Its dispatch gives the MP that it had, and what any rain took off. The rest of its route stands, so it needs no new order."
            };
            send(0, self.frontier, why, then, SEND)
        } else if !has_fought && !self.has_shown_supply {
            press(
                1,
                "Beyond here is enemy land. An army is fed by a supply line from one of your fortresses. Without one it eats from its wagons, and then starves and deserts.",
                "Supply",
            )
        } else if let Some(enemy) = enemy.filter(|_| !has_fought) {
            let why = "The green is as far as your supply lines reach. They stop at the river, because the red army holds the only bridge. Its strength is unknown until you meet it.";
            send(
                2,
                enemy.hex,
                why,
                "Everyone marches at once. When your army enters the enemy's hex, the week will stop for you to decide.",
                SEND,
            )
        } else if let Some(enemy) = enemy.filter(|_| has_lost && !is_ours(self.outpost)) {
            let why = "The dice were against you, as they sometimes are. The red army still cuts your supply at the bridge, so it must be beaten before you go on.";
            send(2, enemy.hex, why, "You will see your chances again when the armies meet.", SEND)
        } else if !is_ours(self.outpost) {
            let why = "Your lines do not reach the capital, so Eschen must fall first. An army sent to an enemy fortress is ordered to besiege it.";
            let then = "You open trenches if you outnumber the garrison two to one. Each week's roll may gain steps towards a breach, and then the garrison is summoned. The Siege line on the right says how long that should take. “Play on” runs through the weeks until something happens.";
            send(3, self.outpost, why, then, PLAY_ON)
        } else if army.hex() == self.outpost && !seat.has_garrison(self.outpost) && is_selected {
            press(
                4,
                "Eschen is yours, and now supplies you. But an empty fortress falls to any enemy that comes by.",
                "Leave a garrison",
            )
        } else {
            let why = "Your supply now reaches Brenholm. Hold every capital and you win. Its walls are 1st class, and only siege guns like yours can breach them.";
            send(
                5,
                self.capital,
                why,
                "A capital takes some weeks. Meanwhile men desert every week in the field, so long sieges are dear.",
                PLAY_ON,
            )
        }
    }
}

/// Whether its route takes more weeks than it need.
fn is_roundabout(seat: &Seat, army: &Force) -> bool {
    let weeks = |orders| seat.itinerary(army, orders).weeks();
    seat.can_undo()
        && seat
            .orders_to(army, army.destination(), false)
            .is_ok_and(|direct| seat.itinerary(army, &direct).weeks() < weeks(&army.orders))
}

fn decision(chapter: usize, dilemma: &Dilemma) -> Option<Lesson> {
    match dilemma.matter {
        Matter::Contact(_) => press(
            chapter,
            "On contact each side declares its points, but never how good its troops are. The panel gives your chances. Each side rolls a ten-sided die, and odds and commanders add to it.",
            "Fight",
        ),
        Matter::Pursuit { .. } => press(
            chapter,
            "The enemy falls back. A winner with MP to spare may follow, but you came for the fortress.",
            "Carry on",
        ),
        _ => None,
    }
}

impl Lesson {
    /// Before the panels are drawn.
    pub fn light_the_way(&self, ui: &Ui) {
        theme::spotlight(ui.ctx(), if let Target::Button(label) = self.target { Some(label) } else { None });
    }

    /// Returns the room taken, and whether the guide is still wanted.
    pub fn show(&self, ui: &Ui, chart: &mut ChartView) -> (Rect, bool) {
        if let Target::Hex(hex) | Target::Counter(hex) = self.target {
            // Once for each target, so that the player can still look round.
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
            let mark = if self.target == Target::Hex(hex) { "guide hex" } else { "guide counter" };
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
