//! The sheets that players hand in: a run of answers, and a battle's result.

use super::{Contest, Engagement, Next, Side, System, Topic, Values};
use crate::files::sheet::{Layout, Row, Sheet, Table};
use crate::files::{Problem, Problems, Source, words};

const ORDERS: Layout = Layout {
    synonyms: &[("Order", &["Orders", "Action"])],
    // The whole order goes in one cell, so any part of it in another column would be dropped.
    misplaced: &[
        "Via",
        "Pace",
        "Count",
        "Quantity",
        "Amount",
        "How many",
        "To",
        "Destination",
        "Target",
        "Route",
        "Where",
    ],
    ..Layout::new(&["Order", "Decision", "Choices"], &["Order"])
};
const RESULT: Layout = Layout {
    misplaced: &["Losses", "Lost", "Casualties", "Routed", "Value"],
    ..Layout::new(&["Result", "Answer", "Choose from", "Battle"], &["Result", "Answer"])
};

fn at(source: &Source, row: &Row, cause: impl std::fmt::Display) -> Problem {
    Problem::new(&source.name, cause).at(format_args!("line {}", row.line))
}

/// A sheet that names its decision is good for no other.
fn check_stamp(source: &Source, sheet: &Sheet, heading: &str, stamp: &str) -> Result<(), Problem> {
    let given = sheet.rows.iter().filter_map(|row| Some((row, sheet.cell(row, heading)?)));
    match given.into_iter().find(|(_, given)| !words::same(given, stamp)) {
        Some((row, given)) => {
            Err(at(source, row, format!("this is for \"{given}\", and the game is at \"{stamp}\"")))
        }
        None => Ok(()),
    }
}

impl<S: System> Contest<S> {
    fn stamp(&self, side: Side) -> String {
        let name = self.board().name(side);
        let number = self.table.decisions[side];
        format!("{}, {}, {name} {number}", self.table.name, self.war.date().label)
    }

    fn check_is_asked(&self, side: Side) -> Result<(), String> {
        if self.waits_for(side) && self.war.next() == Next::Choice(side) {
            return Ok(());
        }
        Err(format!(
            "{} has no orders to give now; `musket resolve` plays on until it has",
            self.board().name(side)
        ))
    }

    /// The first column is left for the player, beside what can be written in it.
    pub(super) fn order_sheet(&self, side: Side) -> Result<Table, String> {
        self.check_is_asked(side)?;
        let offers = self.war.seen_by(side).question(self.board(), side).offers;
        let stamps = [self.stamp(side)].into_iter().chain(std::iter::repeat(String::new()));
        let mut table = Table::new(ORDERS.headings);
        for (offer, stamp) in offers.iter().zip(stamps) {
            table.add_row([String::new(), stamp, offer.words.clone()]);
        }
        table.offer("Order", offers.iter().map(|offer| &offer.words));
        Ok(table)
    }

    /// Carries out the rows in turn. A faulty one refuses them all, unless those before it have had their consequences.
    pub(super) fn take_orders(&mut self, side: Side, source: &Source) -> Result<(), Problems> {
        self.check_is_asked(side).map_err(|cause| Problem::new(&source.name, cause))?;
        let sheet = Sheet::read(source, &ORDERS)?;
        check_stamp(source, &sheet, "Decision", &self.stamp(side))?;
        let mut game = self.clone();
        for (row, order) in sheet.rows.iter().filter_map(|row| Some((row, sheet.cell(row, "Order")?))) {
            let done = game.check_is_asked(side).and_then(|()| game.answer(side, order));
            let Err(cause) = done else { continue };
            // Undoing what has been learnt would let a sheet scout for nothing.
            if game.check_is_asked(side).is_ok()
                && game.umpire.record.dice.rolls() == self.umpire.record.dice.rolls()
            {
                return Err(at(source, row, cause).into());
            }
            let text = format!("The sheet is carried out only as far as line {}.", row.line - 1);
            game.umpire.tell(Topic::Orders, text).notable().why(words::sentence(cause)).only(side);
            break;
        }
        *self = game;
        Ok(())
    }

    pub(super) fn result_sheet(&self, side: Side, battle: &Engagement) -> Table {
        let mut table = Table::new(RESULT.headings);
        for field in &battle.fields {
            table.add_row([field.label.clone(), String::new(), field.values.describe(), self.stamp(side)]);
            if let Values::OneOf(choices) = &field.values {
                table.offer_in_last_row("Answer", choices);
            }
        }
        table
    }

    /// A blank answer is the field's usual value, except in the first field, which says who won.
    pub(super) fn read_result(
        &self,
        side: Side,
        battle: &Engagement,
        source: &Source,
    ) -> Result<Vec<u32>, Problems> {
        let sheet = Sheet::read(source, &RESULT)?;
        check_stamp(source, &sheet, "Battle", &self.stamp(side))?;
        let mut values = vec![None; battle.fields.len()];
        let mut read = |row: &Row| {
            let label = sheet.cell(row, "Result").unwrap_or_default();
            let Some(answer) = sheet.cell(row, "Answer") else {
                let field = battle.fields.iter().find(|field| words::same(&field.label, label));
                return match field.zip(sheet.cell(row, "Choose from")) {
                    Some((field, typed)) if !words::same(typed, &field.values.describe()) => {
                        Err(format!("\"{typed}\" is under \"Choose from\"; write it under \"Answer\""))
                    }
                    _ => Ok(()),
                };
            };
            let labels = || battle.fields.iter().map(|field| &*field.label);
            let field = labels().position(|known| words::same(known, label));
            let field = field.ok_or_else(|| words::unknown("result", label, labels()))?;
            let earlier = values[field].replace(battle.fields[field].values.read(answer)?);
            earlier.map_or(Ok(()), |_| Err(format!("\"{label}\" is answered twice")))
        };
        let mut problems: Vec<_> =
            sheet.rows.iter().filter_map(|row| Some(at(source, row, read(row).err()?))).take(100).collect();
        if values[0].is_none() && problems.is_empty() {
            let label = &battle.fields[0].label;
            problems.push(Problem::new(&source.name, "it has no answer").at(format_args!("row \"{label}\"")));
        }
        if problems.is_empty() {
            Ok(values
                .into_iter()
                .zip(&battle.fields)
                .map(|(value, field)| value.unwrap_or(field.usual))
                .collect())
        } else {
            Err(Problems(problems))
        }
    }
}
