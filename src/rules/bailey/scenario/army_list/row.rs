//! One row of a table whose columns are understood: its cells by their meanings, and what sort of row it is.

use std::collections::BTreeMap;

use super::amounts::Amount;
use super::columns::ColumnMeaning::{self, *};
use super::glossary::Guess;
use super::headings::{self, HeadingMeaning};
use super::troops::{self, TypeMeaning};
use super::words::{Words, is_among};
use crate::files::sheet::FreeformRow;
use crate::rules::bailey::scenario::file::TroopType;

const TOTALS: &str = "total subtotal sum summe gesamt";

/// The column that has each meaning in one table.
#[derive(Default)]
pub struct ColumnNumbers(pub BTreeMap<ColumnMeaning, usize>);

impl ColumnNumbers {
    pub fn has_any(&self, meanings: &[ColumnMeaning]) -> bool {
        meanings.iter().any(|meaning| self.0.contains_key(meaning))
    }

    pub fn has_strengths(&self) -> bool {
        self.has_any(&[Men, Figures, Guns])
    }

    fn meaning_of(&self, column: usize) -> ColumnMeaning {
        self.0.iter().find(|(_, at)| **at == column).map_or(Unused, |(meaning, _)| *meaning)
    }
}

#[derive(Clone, Copy)]
pub struct ListRow<'a> {
    pub cells: &'a FreeformRow,
    pub columns: &'a ColumnNumbers,
}

impl<'a> ListRow<'a> {
    pub fn get(self, meaning: ColumnMeaning) -> Option<&'a str> {
        self.cells.cell(*self.columns.0.get(&meaning)?)
    }

    pub fn cells_with_meanings(self) -> impl Iterator<Item = (ColumnMeaning, &'a str)> {
        self.cells.filled().map(move |(column, cell)| (self.columns.meaning_of(column), cell))
    }

    pub fn text(self) -> String {
        self.cells.filled().map(|(_, cell)| cell).collect::<Vec<_>>().join(", ")
    }

    fn strength(self) -> Option<u32> {
        Some(Amount::read(self.get(Men).or(self.get(Figures))?)?.number)
    }

    /// The unit's name, which may be spread over two columns.
    pub fn name(self) -> Option<String> {
        let parts: Vec<_> = [Unit, RestOfName].into_iter().filter_map(|meaning| self.get(meaning)).collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }

    fn has_an_amount(self) -> bool {
        [Men, Figures, Guns, Count, Battalions].into_iter().any(|meaning| self.get(meaning).is_some())
    }

    /// Whether the row calls itself a total, or has nothing but numbers.
    pub fn is_a_total(self) -> bool {
        let says_so = |cell: &str| {
            let words = Words::of(cell).0;
            words.first().into_iter().chain(words.last()).any(|word| is_among(word, TOTALS))
        };
        let first = self.cells.filled().next().map(|(_, cell)| cell);
        first.into_iter().chain(self.get(Unit)).chain(self.get(Type)).any(says_so)
            || (self.get(Unit).is_none() && self.cells.filled().all(|(_, cell)| Amount::read(cell).is_some()))
    }

    /// The cells that say what the row is about, with their columns' meanings. Places and generals do not, nor
    /// do numbers, unless the regiments are known by theirs.
    fn labels(self) -> Vec<(ColumnMeaning, &'a str)> {
        let mut labels: Vec<_> = self.cells_with_meanings().collect();
        labels.retain(|(meaning, cell)| match meaning {
            Place | Commander | Brigadier | Rating => headings::formation_in(cell).is_some(),
            Unit => true,
            _ => Amount::read(cell).is_none(),
        });
        if labels.iter().any(|(meaning, _)| *meaning != Unused) {
            labels.retain(|(meaning, _)| *meaning != Unused);
        }
        labels
    }

    /// If the row may be a heading, its text, and what it most likely means should its words not tell.
    pub fn as_a_heading(
        self,
        next: Option<Self>,
        own_types: &[TroopType],
    ) -> Option<(String, Guess<HeadingMeaning>)> {
        let sort = |cell: &str| {
            Some(troops::guess_type(cell, own_types)).filter(|it| it.is_sure).map(|it| it.meaning)
        };
        let is_a_formation = |cell: &str| headings::formation_in(cell).is_some();
        let is_bare = !self.columns.has_strengths();
        let (column, text) = match self.labels()[..] {
            [(Unit, number)] if Amount::read(number).is_some() => return None,
            [(column, text)] => (column, text.to_owned()),
            // A regiment beside its formation is not its general, even if its strength is missing.
            [(Force | Division | Brigade, _), (Unit, name)] if !headings::introduces_a_general(name) => {
                return None;
            }
            // A heading may have its general in the next cell, whatever that column is for.
            [(column, first), (second_column, second)]
                if (is_a_formation(first) || headings::introduces_a_general(first))
                    && !matches!(second_column, Side | Force | Division | Brigade)
                    && !is_bare
                    && !self.has_an_amount()
                    && sort(second).is_none_or(|sort| sort == TypeMeaning::General)
                    && !troops::guess_quality(second).is_sure =>
            {
                (column, format!("{}: {second}", first.trim_end_matches(':')))
            }
            _ => return None,
        };
        let heads_units = next.is_some_and(|next| !next.is_a_total());
        // "1st Brigade, 1,600" is a heading with its total, except in a list whose units are whole brigades.
        let outweighs =
            |next: Self| self.strength().zip(next.strength()).is_none_or(|(its, next)| its * 2 > next * 3);
        let has_its_total =
            is_a_formation(&text) && (self.columns.has_any(&[Type]) || next.is_some_and(outweighs));
        let has_a_number = Words::of(&text).have_a_number();
        let otherwise = match (column, sort(&text)) {
            (Force, _) if is_bare || self.get(Place).is_some() => return None,
            (Side, _) => Guess::sure(HeadingMeaning::Side),
            (Force, _) => Guess::sure(HeadingMeaning::Force),
            (Division, _) => Guess::sure(HeadingMeaning::Division),
            (Brigade, None | Some(TypeMeaning::Troops(..))) if heads_units => {
                Guess::sure(HeadingMeaning::Brigade)
            }
            (Unit | Type, _) if self.has_an_amount() && !(heads_units && has_its_total) => {
                return None;
            }
            (Type, Some(TypeMeaning::Equipment(_) | TypeMeaning::OwnType(_))) => return None,
            (Type, _) if is_bare && !is_a_formation(&text) => return None,
            (_, Some(TypeMeaning::Equipment(_) | TypeMeaning::OwnType(_))) => {
                Guess::sure(HeadingMeaning::Unit)
            }
            (Unit, _) if is_bare && !self.columns.has_any(&[Type]) => Guess::sure(HeadingMeaning::Unit),
            (Unit, Some(TypeMeaning::Troops(..))) if has_a_number || !heads_units => {
                Guess::unsure(HeadingMeaning::Unit)
            }
            _ if heads_units && !has_a_number => Guess::unsure(HeadingMeaning::Brigade),
            _ => Guess::unsure(HeadingMeaning::Unused),
        };
        Some((text, otherwise))
    }
}
