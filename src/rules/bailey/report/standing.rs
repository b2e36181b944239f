//! The aims and the score in words.

use crate::campaign::{AimReport, StandingReport};
use crate::files::english;
use crate::rules::bailey::aims::{Aim, AimGoal, AimState};
use crate::rules::bailey::board::Board;
use crate::rules::bailey::reckoning::score::{self, AllianceScore, Scoreboard};
use crate::rules::bailey::roll::signed;
use crate::rules::bailey::view::View;

pub fn standing(view: &View) -> StandingReport {
    let View { board, war, .. } = view;
    let scores =
        Scoreboard::of(board, war).0.into_iter().map(|score| (score.alliance.clone(), score.total()));
    let report = |aim: &Aim| AimReport {
        alliance: war.alliance(aim.country).clone(),
        text: aim.text.clone(),
        points: aim.points,
        met: aim.counts(),
        notes: aim_notes(aim, view),
    };
    StandingReport {
        weeks_left: view.weeks_left(),
        score: Some(scores.collect()),
        aims: Some(war.scoring.aims.iter().map(report).collect()),
        result: war.ending.map(|ending| ending.result),
        summary: standing_in_words(view),
    }
}

/// Such as "Prussia 12, Austria 9".
pub fn scores_in_words(scoreboard: &Scoreboard) -> String {
    let score =
        |it: &AllianceScore| format!("{} {}", it.alliance, signed(it.total()).trim_start_matches('+'));
    scoreboard.0.iter().map(score).collect::<Vec<_>>().join(", ")
}

/// Such as "7 weeks left". `None` if the war has no last week.
pub fn time_left(view: &View) -> Option<String> {
    Some(format!("{} left", english::count(view.weeks_left()? as usize, "week", "weeks")))
}

/// Such as "Par for Prussia is a lead of 4. Either side wins by doing 2 better than that." Empty if level scores
/// are a draw.
fn par_in_words(scoreboard: &Scoreboard, board: &Board) -> String {
    let least = scoreboard.0.iter().map(|score| score.par).min().unwrap_or(0);
    let favoured = scoreboard.0.iter().filter(|score| score.par > least);
    let sentences =
        favoured.map(|score| format!("Par for {} is a lead of {}.", score.alliance, score.par - least));
    let pars = sentences.collect::<Vec<_>>().join(" ");
    if pars.is_empty() {
        return pars;
    }
    format!("{pars} Either side wins by doing {} better than that.", board.tables.aims.marginal)
}

/// The score, what it comes to, and the time that is left. Empty for a war that only its capitals can decide.
pub fn standing_in_words(view: &View) -> String {
    let View { board, war, .. } = view;
    if !war.scoring.has_aims && board.last_week.is_none() && !board.tables.switches.peace {
        return String::new();
    }
    let scoreboard = Scoreboard::of(board, war);
    let result = match war.ending {
        Some(ending) => {
            format!("It has ended in {}.", score::describe_result(ending.result, war.winner.as_deref()))
        }
        None if war.scoring.has_aims => {
            format!("As things stand it is {}.", scoreboard.outcome(board, war).describe(war))
        }
        None => String::new(),
    };
    let time = view.weeks_left().filter(|_| war.ending.is_none());
    let time = time.map(|weeks| format!("{} left.", english::count(weeks as usize, "week is", "weeks are")));
    let sentences =
        [format!("Score: {}.", scores_in_words(&scoreboard)), par_in_words(&scoreboard, board), result];
    sentences.into_iter().chain(time).filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Exactly what the aim asks, and how it stands.
pub fn aim_notes(aim: &Aim, view: &View) -> String {
    let state = match aim.state {
        AimState::NotYetMet | AimState::Missed if view.war.ending.is_some() => "Missed",
        AimState::MetForNow if view.war.ending.is_some() => "Met",
        AimState::NotYetMet => "Not yet met",
        AimState::MetForNow => "Met for now",
        AimState::Met => "Met",
        AimState::Missed => "Missed",
    };
    let when = match (aim.by, aim.goal.must_last()) {
        (Some(by), true) => format!(" at the end of {by}"),
        (Some(by), false) => format!(" by {by}"),
        (None, true) => " at the end of the war".into(),
        (None, false) => String::new(),
    };
    let secret = if aim.is_secret { " Secret from the enemy." } else { "" };
    format!("{state}: {}{when}.{secret}", condition(aim, &view.board))
}

fn condition(aim: &Aim, board: &Board) -> String {
    let name = |hex| board.map.name_of(hex);
    match aim.goal {
        AimGoal::Take(place) => format!("take {}", name(place)),
        AimGoal::Hold(place) => format!("hold {}", name(place)),
        AimGoal::Bring { points, to } => format!("end a week with {points} points at {}", name(to)),
        AimGoal::KeepArmy(points) => format!("have {points} points outside garrisons"),
        AimGoal::KeepGeneral(ref general) => format!("have {general} alive and free"),
        AimGoal::WinBattle { against, grade } => {
            format!("win a {} victory or better over {against} points or more", grade.name())
        }
        AimGoal::Blockade { port, weeks } => {
            let so_far = if aim.is_open() && aim.weeks_done > 0 {
                format!(" ({} so far)", aim.weeks_done)
            } else {
                String::new()
            };
            format!(
                "keep a fleet off {} for {} running{so_far}",
                name(port),
                english::count(weeks.into(), "week", "weeks")
            )
        }
    }
}
