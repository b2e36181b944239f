//! A battle that waits for its players: its briefing, and the form for its result on the table.

use super::{Board, Side, System};
use crate::files::words;
use crate::map::Hex;
use crate::paper::{Block, Document};

pub struct Engagement {
    pub title: String,
    pub hex: Hex,
    /// The ground, the weather and the chances.
    pub notes: Vec<String>,
    pub arrays: [Array; 2],
    /// What the choice is called that leaves it to the program.
    pub by_dice: &'static str,
    pub fields: Vec<Field>,
}

#[derive(Default)]
pub struct Array {
    pub name: String,
    pub summary: String,
    /// What helps or hinders it.
    pub notes: Vec<String>,
    /// Each unit, and its state.
    pub units: Vec<[String; 2]>,
}

/// One thing that the players bring back from the table.
pub struct Field {
    /// No two are alike.
    pub label: String,
    pub values: Values,
    /// What it is if nothing is said.
    pub usual: u32,
}

pub enum Values {
    UpTo(u32),
    /// The value is a place in this list.
    OneOf(Vec<String>),
}

impl Field {
    pub fn number(label: impl Into<String>, most: u32) -> Self {
        Self { label: label.into(), values: Values::UpTo(most), usual: 0 }
    }

    pub fn choice(label: impl Into<String>, choices: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            label: label.into(),
            values: Values::OneOf(choices.into_iter().map(Into::into).collect()),
            usual: 0,
        }
    }
}

impl Values {
    pub fn describe(&self) -> String {
        match self {
            Self::UpTo(most) => format!("0 to {most}"),
            Self::OneOf(choices) => choices.join(" / "),
        }
    }

    pub fn read(&self, typed: &str) -> Result<u32, String> {
        match self {
            Self::UpTo(most) => (typed.replace(',', ".").parse().ok())
                .filter(|number: &f64| number.fract() == 0.0 && (0.0..=f64::from(*most)).contains(number))
                .map(|number| number as u32)
                .ok_or_else(|| format!("\"{typed}\" is not a whole number from 0 to {most}")),
            Self::OneOf(choices) => (choices.iter().position(|choice| words::same(choice, typed)))
                .map(|at| at as u32)
                .ok_or_else(|| words::unknown("answer", typed, choices.iter().map(String::as_str))),
        }
    }
}

impl Engagement {
    pub fn briefing<S: System>(&self, board: &Board<S>) -> Document {
        let mut page = Document::titled(&self.title);
        page.text(format!(
            "The ground is {}.",
            board.map.terrain(self.hex).name().trim_end_matches(" ground")
        ));
        self.notes.iter().for_each(|note| page.text(note));
        for array in Side::BOTH.map(|side| &self.arrays[side]) {
            page.heading(&array.name);
            page.text(&array.summary);
            array.notes.iter().for_each(|note| page.aside(note));
            page.table(["Unit", "State"], array.units.iter().cloned());
        }
        page
    }

    /// To be filled in by hand.
    pub fn form(&self) -> Block {
        let rows = self.fields.iter().map(|it| vec![it.label.clone(), it.values.describe(), String::new()]);
        let headings = ["Result", "Choose from", "Answer"].map(str::to_owned).into();
        Block::Form(vec![0.35, 0.45, 0.2], [headings].into_iter().chain(rows).collect())
    }
}
