//! A battle that players may fight with miniatures: its briefing, and the form for reporting its result.

use super::{Board, TwoSidedRules};
use crate::files::names;
use crate::map::Hex;
use crate::paper::{DocumentBlock, PrintableDocument};

/// A battle that waits to be settled, either by the program's dice or by a game with miniatures.
pub struct Engagement {
    pub title: String,
    pub hex: Hex,
    /// Lines for the briefing about the terrain, the weather and the odds.
    pub notes: Vec<String>,
    pub arrays: [ArmyRoster; 2],
    /// The label of the button that has the program settle the battle with dice.
    pub by_dice: &'static str,
    /// The result form that the players fill in after fighting the battle with miniatures.
    pub fields: Vec<BattleResultFormField>,
}

/// One side's army in a battle, as the briefing for the miniatures game describes it.
#[derive(Default)]
pub struct ArmyRoster {
    pub name: String,
    pub summary: String,
    /// Lines for the briefing about this army's advantages and handicaps.
    pub notes: Vec<String>,
    /// The name and the condition of each unit.
    pub units: Vec<[String; 2]>,
}

/// One entry on the form that reports a miniatures battle's result, such as the winner or a unit's losses.
pub struct BattleResultFormField {
    /// The field's caption, which is unique within the battle's form.
    pub label: String,
    pub values: ResultFieldAllowedValues,
    /// The value that is used if the players leave the field blank.
    pub usual: u32,
}

/// The answers that one field of a battle's result form accepts.
pub enum ResultFieldAllowedValues {
    /// Any whole number from 0 to this one.
    UpTo(u32),
    /// One of these options. The field's value is the index of the chosen option.
    OneOf(Vec<String>),
}

impl BattleResultFormField {
    pub fn number(label: impl Into<String>, most: u32) -> Self {
        Self { label: label.into(), values: ResultFieldAllowedValues::UpTo(most), usual: 0 }
    }

    pub fn choice(label: impl Into<String>, choices: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            label: label.into(),
            values: ResultFieldAllowedValues::OneOf(choices.into_iter().map(Into::into).collect()),
            usual: 0,
        }
    }
}

impl ResultFieldAllowedValues {
    pub fn describe(&self) -> String {
        match self {
            Self::UpTo(most) => format!("0 to {most}"),
            Self::OneOf(choices) => choices.join(" / "),
        }
    }

    pub fn read(&self, typed: &str) -> Result<u32, String> {
        match self {
            // A spreadsheet may write a whole number as "3.0" or "3,0".
            Self::UpTo(most) => match typed.replace(',', ".").parse::<f64>() {
                Ok(number) if number.fract() == 0.0 && (0.0..=f64::from(*most)).contains(&number) => {
                    Ok(number as u32)
                }
                _ => Err(format!("\"{typed}\" is not a whole number from 0 to {most}")),
            },
            Self::OneOf(choices) => match choices.iter().position(|choice| names::same(choice, typed)) {
                Some(index) => Ok(index as u32),
                None => Err(names::unknown("answer", typed, choices.iter().map(String::as_str))),
            },
        }
    }
}

impl Engagement {
    pub fn briefing<S: TwoSidedRules>(&self, board: &Board<S>) -> PrintableDocument {
        let mut page = PrintableDocument::titled(&self.title);
        page.text(format!(
            "The ground is {}.",
            board.map.terrain(self.hex).name().trim_end_matches(" ground")
        ));
        for note in &self.notes {
            page.text(note);
        }
        for army in &self.arrays {
            page.heading(&army.name);
            page.text(&army.summary);
            for note in &army.notes {
                page.aside(note);
            }
            page.table(["Unit", "State"], army.units.iter().cloned());
        }
        page
    }

    /// The result form as a printable table, with a blank column for the players to write in.
    pub fn form(&self) -> DocumentBlock {
        let rows =
            self.fields.iter().map(|field| vec![field.label.clone(), field.values.describe(), String::new()]);
        let headings = ["Result", "Choose from", "Answer"].map(str::to_owned).into();
        DocumentBlock::Form(vec![0.35, 0.45, 0.2], [headings].into_iter().chain(rows).collect())
    }
}
