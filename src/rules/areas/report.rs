//! The war as the map and the accounts show it.

use super::history::converted;
use super::{PARLIAMENT, ROYALISTS, Stage, War, capital, name};
use crate::files::words;
use crate::paper::Document;
use crate::rules::contest::{Board, Holding, Picture, Side};

fn works(level: u8) -> &'static str {
    ["Open country", "Fortified", "A fortress"][usize::from(level).min(2)]
}

pub fn picture(war: &War, board: &Board<War>) -> Picture {
    let holding = |(at, area): (usize, &super::Area)| Holding {
        hex: board.provinces.seats[at],
        side: area.holder,
        works: area.works,
        is_capital: Side::BOTH.iter().any(|&side| capital(board, side) == at),
        region: 0,
        note: works(area.works).to_owned()
            + if war.turn.iter().any(|turn| turn.sheltered == Some(at)) {
                ", and in arms this turn."
            } else {
                "."
            },
    };
    let stage = match war.stage {
        Stage::Calendar | Stage::History => 0,
        Stage::Events => 1,
        Stage::Shelter(_) | Stage::Muster => 2,
        Stage::Battle => 3,
        Stage::Actions { is_first: true, .. } => 4,
        Stage::Actions { .. } | Stage::Over(_) => 5,
    };
    Picture { stage, holdings: war.areas.iter().enumerate().map(holding).collect(), ..Picture::default() }
}

impl War {
    /// What that side must do to win.
    pub fn aim(&self, board: &Board<Self>, side: Side) -> String {
        let prize = name(board, capital(board, side.other()));
        match side {
            ROYALISTS => format!("To win, hold {prize}."),
            PARLIAMENT => format!(
                "To win, hold {prize} with the enemy down to {} areas.",
                board.tables.royalists_fall_below - 1
            ),
        }
    }
}

pub fn accounts(war: &War, board: &Board<War>) -> Document {
    let mut page = Document::titled("The state of the war");
    let listed = |holder| {
        words::list((0..war.areas.len()).filter(|&at| war.areas[at].holder == holder).map(|at| {
            match war.areas[at].works {
                0 => name(board, at).to_owned(),
                level => format!("{} ({})", name(board, at), works(level).to_lowercase()),
            }
        }))
    };
    for side in Side::BOTH {
        page.heading(format!(
            "{}: {}",
            board.name(side),
            words::count(war.held(side).count(), "area", "areas")
        ));
        page.text(listed(Some(side)));
        page.aside(format!("{} Strength gathered: {} SP.", war.aim(board, side), war.gathered[side]));
    }
    page.heading("Neutral");
    page.text(Some(listed(None)).filter(|list| !list.is_empty()).unwrap_or("None.".into()));
    page.heading("History");
    let history = &war.history;
    let so_far = |reform| format!("{}% at the next battle", converted(reform, &board.tables.conversion));
    let yet = |has: bool| if has { "yes" } else { "not yet" }.to_owned();
    let rows = [
        ("Parliament's horse on the Swedish drill", so_far(history.swedish)),
        ("Scots for Parliament", yet(history.has_scots)),
        ("The New Model Army", so_far(history.new_model)),
        ("Muskets and guns for the King", yet(history.has_economy)),
    ];
    page.table(["Event", "So far"], rows.map(|(event, state)| [event.into(), state]));
    page
}
