//! Guessing what each column of a table holds, by its heading and by its cells.

use std::collections::BTreeSet;

use super::amounts::{self, Amount, Measure};
use super::glossary::{Corrected, Guess};
use super::headings::{self, HeadingMeaning};
use super::layout::ListTable;
use super::words::{Words, is_among};
use super::{sides, troops};
use crate::files::names;
use crate::rules::bailey::scenario::file::ScenarioEntries;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColumnMeaning {
    Side,
    Force,
    Place,
    Division,
    Brigade,
    Unit,
    /// More of the unit's name, such as "2nd Battalion" beside its regiment.
    RestOfName,
    Type,
    Quality,
    Men,
    Figures,
    Guns,
    /// How many such units there are, each of the row's strength.
    Count,
    /// How many units share the row's strength.
    Battalions,
    /// The general of the row's brigade, or else of its force.
    Commander,
    /// The general of the row's brigade. Where the list names no brigades, each brigadier begins one.
    Brigadier,
    Rating,
    Unused,
}

use ColumnMeaning::*;

/// The usual headings, folded. Where several columns could have one meaning, the earlier word wins.
const HEADINGS: [(ColumnMeaning, &str); 17] = [
    (Side, "side country faction allegiance nation nationality"),
    (Force, "force army corps wing armee"),
    (Place, "place location hex at position start station town"),
    (Brigade, "brigade bde formation command"),
    (Division, "division div corps wing"),
    (Unit, "unitname regimentname regiment regt name unit title designation battalion einheit unite"),
    (Type, "type trooptype unittype arm branch kind troop category typ gattung"),
    (Quality, "class quality grade morale training experience status qualitat qualite"),
    (
        Men,
        "men strength effective rankandfile allranks headcount manpower soldier size starke mann effectif hommes",
    ),
    (Figures, "figure fig miniature mini model casting base stand figuren figurine"),
    (Guns, "gun cannon piece"),
    (Count, "count qty quantity noofunit numberofunit"),
    (Battalions, "battalions bns btns"),
    (Brigadier, "brigadier brigadecommander brigadeleader bdecommander bdecdr"),
    (Commander, "commander general leader cinc co cdr officer commandedby kommandeur commandant"),
    (Rating, "rating commandrating commanderrating ability leadership"),
    (
        Unused,
        "note comment remark point pt cost price value year date id ref painted colonel uniform facing box",
    ),
];
const LONGEST_HEADING: usize = 60;
/// How many cells of a column are looked at.
const SAMPLE: usize = 200;
/// Beside a regiment's name, a quantity of this many is of its figures, and not of such regiments.
const FEWEST_FIGURES: u32 = 8;

/// A heading, folded, without any remark in brackets.
fn plain(heading: &str) -> String {
    names::fold(heading.split(['(', '[']).next().unwrap_or_default())
}

fn usual_meaning(word: &str) -> Option<ColumnMeaning> {
    HEADINGS.iter().find(|(_, known)| is_among(word, known)).map(|(meaning, _)| *meaning)
}

/// Whether a row is of column headings: at least two that are known, one of which is about units, and no numbers.
pub fn is_a_header(cells: &[String]) -> bool {
    let filled = || cells.iter().filter(|cell| (1..=LONGEST_HEADING).contains(&cell.len()));
    if filled().any(|cell| Amount::read(cell).is_some()) {
        return false;
    }
    let known: Vec<_> = filled().filter_map(|cell| usual_meaning(&plain(cell))).collect();
    let is_about_units = known.iter().any(|meaning| matches!(meaning, Unit | Type | Men | Figures));
    is_about_units && known.len() >= 2 && known.len() * 3 >= filled().count()
}

/// A guess for each column of the table. No two guesses are alike, and none is what the user has given another column.
pub fn guess(
    table: &ListTable,
    scenario: &ScenarioEntries,
    corrected: &Corrected<ColumnMeaning>,
) -> Vec<Guess<ColumnMeaning>> {
    let sample = |column| table.column(column).into_iter().take(SAMPLE).collect();
    let mut guesser = ColumnGuesser {
        table,
        scenario,
        cells: (0..table.headings.len()).map(sample).collect(),
        guesses: table.headings.iter().map(|it| corrected.get(it).copied().map(Guess::sure)).collect(),
    };
    guesser.by_whole_headings();
    guesser.by_words_in_headings();
    guesser.by_cells();
    guesser.find_the_brigades(corrected);
    guesser.guesses.into_iter().map(|guess| guess.unwrap_or(Guess::unsure(Unused))).collect()
}

struct ColumnGuesser<'a> {
    table: &'a ListTable,
    scenario: &'a ScenarioEntries,
    cells: Vec<Vec<&'a str>>,
    guesses: Vec<Option<Guess<ColumnMeaning>>>,
}

impl ColumnGuesser<'_> {
    fn column_of(&self, meaning: ColumnMeaning) -> Option<usize> {
        self.guesses.iter().position(|guess| guess.is_some_and(|guess| guess.meaning == meaning))
    }

    fn has_any(&self, meanings: &[ColumnMeaning]) -> bool {
        meanings.iter().any(|&meaning| self.column_of(meaning).is_some())
    }

    fn offer(&mut self, column: usize, guess: Guess<ColumnMeaning>) {
        if self.guesses[column].is_none() && (guess.meaning == Unused || !self.has_any(&[guess.meaning])) {
            self.guesses[column] = Some(guess);
        }
    }

    fn mostly(&self, column: usize, fits: impl Fn(&str) -> bool) -> bool {
        self.cells[column].iter().filter(|cell| fits(cell)).count() * 2 > self.cells[column].len()
    }

    fn is_mostly_empty(&self, column: usize) -> bool {
        self.table.column(column).len() * 2 < self.table.rows.len()
    }

    fn distinct(&self, column: usize) -> usize {
        self.cells[column].iter().collect::<BTreeSet<_>>().len()
    }

    fn holds_types(&self, column: usize) -> bool {
        self.mostly(column, |cell| troops::guess_type(cell, &self.scenario.troop_types).is_sure)
    }

    fn holds_qualities(&self, column: usize) -> bool {
        self.mostly(column, |cell| troops::guess_quality(cell).is_sure)
    }

    /// `None` for a column of words.
    fn typical_amount(&self, column: usize) -> Option<u32> {
        let numbers = self.cells[column].iter().filter_map(|cell| Some(Amount::read(cell)?.number));
        amounts::median(numbers).filter(|_| self.mostly(column, |cell| Amount::read(cell).is_some()))
    }

    /// What a column of amounts seems to count. `None` for a column of words.
    fn measure(&self, column: usize) -> Option<Measure> {
        self.typical_amount(column).map(Measure::likely_for)
    }

    /// Some headings mean different things at different clubs, and only the cells can tell which.
    fn in_the_light_of_its_cells(&self, column: usize, meaning: ColumnMeaning) -> ColumnMeaning {
        let heading = plain(&self.table.headings[column]);
        let countries = &self.scenario.countries;
        let has_words =
            !self.cells[column].is_empty() && !self.mostly(column, |cell| amounts::count_in(cell).is_some());
        match meaning {
            Men if heading != "men" && self.measure(column) == Some(Measure::Figures) => Figures,
            Force
                if self.mostly(column, |cell| sides::is_a_side(cell, countries))
                    && !self.has_any(&[Side]) =>
            {
                Side
            }
            Count
                if is_among(&heading, "qty quantity")
                    && self.has_any(&[Unit])
                    && !self.has_any(&[Men, Figures])
                    && self.typical_amount(column) >= Some(FEWEST_FIGURES) =>
            {
                Figures
            }
            Brigade if heading == "command" && self.measure(column).is_some() => Rating,
            Rating if self.has_any(&[Quality]) => Rating,
            // A number on only a few rows rates the generals that the headings name.
            Rating if self.measure(column).is_some() && self.is_mostly_empty(column) => Rating,
            Rating if self.holds_qualities(column) || !self.has_any(&[Commander, Brigadier]) => Quality,
            Quality
                if self.holds_types(column) && !self.holds_qualities(column) && !self.has_any(&[Type]) =>
            {
                Type
            }
            Unit if heading == "units" && self.measure(column).is_some() => Count,
            Unit if heading == "battalions" && !has_words => Battalions,
            Unit if heading == "battalion" && self.has_any(&[Unit]) => RestOfName,
            Type if self.measure(column) == Some(Measure::Men) => Men,
            // The nations in one army, such as its Hessians, need not be sides in the war.
            Side if heading.starts_with("nation")
                && !self.cells[column]
                    .iter()
                    .all(|cell| sides::country_called(cell, countries).is_some()) =>
            {
                Unused
            }
            _ => meaning,
        }
    }

    fn by_whole_headings(&mut self) {
        let headings: Vec<_> = self.table.headings.iter().map(|heading| plain(heading)).collect();
        for (meaning, vocabulary) in HEADINGS {
            for known in vocabulary.split(' ') {
                for column in (0..headings.len()).filter(|&column| is_among(&headings[column], known)) {
                    self.offer(column, Guess::sure(self.in_the_light_of_its_cells(column, meaning)));
                }
            }
        }
    }

    /// Reads headings such as "No. of men" by the last word that is known, though "Commander's name", "Figure count"
    /// and "Men per unit" go by an earlier one.
    fn by_words_in_headings(&mut self) {
        for (column, heading) in self.table.headings.iter().enumerate() {
            let words = Words::of(heading);
            let telling =
                words.0.iter().take_while(|word| *word != "per").filter(|word| !is_among(word, "name"));
            let meanings: Vec<_> = telling.filter_map(|word| usual_meaning(word)).collect();
            if let [.., meaning @ (Men | Figures | Guns), Count] | [.., meaning] = meanings[..]
                && !words.begin_with("column")
            {
                self.offer(column, Guess::unsure(self.in_the_light_of_its_cells(column, meaning)));
            }
        }
    }

    fn by_cells(&mut self) {
        let columns: Vec<_> =
            (0..self.cells.len()).filter(|&column| !self.cells[column].is_empty()).collect();
        for &column in &columns {
            let has_repeats = self.distinct(column) < self.cells[column].len();
            let is_a_numbering = self.cells[column].starts_with(&["1", "2"]);
            let names_formations = self.mostly(column, |cell| headings::formation_in(cell).is_some());
            let likely = match self.measure(column) {
                Some(Measure::Men) => vec![Men],
                Some(_) if is_a_numbering || self.has_any(&[Men, Count]) => vec![Unused],
                Some(_) => vec![Figures],
                None if names_formations => vec![Brigade],
                None if self.holds_types(column) && has_repeats && !self.holds_qualities(column) => {
                    vec![Type]
                }
                None if self.holds_qualities(column) && self.holds_types(column) => vec![Quality, Type],
                None if self.holds_qualities(column) => vec![Quality],
                None if self.mostly(column, |cell| sides::is_a_side(cell, &self.scenario.countries)) => {
                    vec![]
                }
                None if has_repeats && !self.holds_types(column) => vec![],
                None if self.holds_types(column) => vec![Unit, Type],
                None => vec![Unit],
            };
            for meaning in likely {
                self.offer(column, Guess::unsure(meaning));
            }
        }
        // Something must stand for the units: any column of words, or else the brigades themselves.
        if !self.has_any(&[Unit, Type]) {
            let is_free =
                |column: &&usize| self.guesses[**column].is_none() && self.measure(**column).is_none();
            let free = columns.iter().find(is_free).copied();
            let brigades = || self.column_of(Brigade).or(self.column_of(Division));
            if let Some(column) = free.or_else(brigades) {
                self.guesses[column] = Some(Guess::unsure(Unit));
            }
        }
    }

    /// Finds brigades that are listed under `Force`, or that only their generals mark out.
    fn find_the_brigades(&mut self, corrected: &Corrected<ColumnMeaning>) {
        let is_a_brigade = |cell: &str| headings::formation_in(cell) == Some(HeadingMeaning::Brigade);
        let is_a_guess = |column: &usize| corrected.get(&self.table.headings[*column]).is_none();
        if self.has_any(&[Brigade, Division, Count]) {
            return;
        }
        let forces = self.column_of(Force);
        let brigades = forces.filter(is_a_guess).filter(|&column| {
            !self.has_any(&[Place]) && self.cells[column].iter().any(|cell| is_a_brigade(cell))
        });
        let brigadiers = self.column_of(Commander).filter(is_a_guess).filter(|&column| {
            let has_headings =
                self.table.rows.iter().any(|row| row.filled().any(|(_, cell)| is_a_brigade(cell)));
            let generals = self.distinct(column);
            let outnumber_the_forces = generals > 2 * forces.map_or(1, |forces| self.distinct(forces));
            self.has_any(&[Men, Figures])
                && !self.has_any(&[Brigadier])
                && !has_headings
                && outnumber_the_forces
                && generals * 2 <= self.table.rows.len()
        });
        if let Some((column, meaning)) =
            brigades.map(|it| (it, Brigade)).or(brigadiers.map(|it| (it, Brigadier)))
        {
            self.guesses[column] = Some(Guess::unsure(meaning));
        }
    }
}
