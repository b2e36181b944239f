//! The result of a table battle as a form for a spreadsheet.

use super::Engagement;
use super::result::{EnteredTabletopResult, SideLosses, TabletopLosses};
use crate::files::sheet::{ExpectedColumns, ParsedSpreadsheet, SheetRow, SpreadsheetToWrite};
use crate::files::{Problem, Problems, SourceFile, names};
use crate::rules::bailey::board::Board;
use crate::rules::bailey::measures::Points;
use crate::rules::bailey::reckoning::battle::{BattleRole, DegreeOfVictory};

const HEADINGS: &[&str] = &["Entry", "Value", "Casualties", "Routed", "Notes"];
const LAYOUT: ExpectedColumns = ExpectedColumns {
    synonyms: &[("Casualties", &["Losses", "Lost"]), ("Routed", &["Rout", "Routs", "Fled"])],
    // A number in any other column would be losses that go uncounted.
    is_an_instruction: |cell| cell.parse::<f64>().is_ok(),
    ..ExpectedColumns::new(HEADINGS, &["Entry", "Value"])
};
const ENTRIES: [(&str, &str); 11] = [
    ("Battle", "Leave this as it is"),
    ("Winner", "A country. In a Stand Off, the one that keeps the field"),
    ("Grade", "Stand Off, Questionable, Minor, Major or Decisive"),
    ("Got off", "Optional: the per cent of the loser that got off the table"),
    ("Night", "Yes, if the loser withdrew at night"),
    ("Reserve battalions", "The loser's"),
    ("Reserve regiments", "The loser's cavalry"),
    ("Winner's used regiments", "Cavalry"),
    ("Winner's reserve regiments", "Cavalry"),
    ("Die", "Optional: your own roll for extrication"),
    ("Losses in", "Points or figures"),
];

/// Writes a blank result form. `stamp` identifies the battle, so that the form is refused for any other.
pub fn write(engagement: &Engagement, board: &Board, stamp: &str) -> SpreadsheetToWrite {
    let row = |entry: &str, value: &str, notes: &str| [entry, value, "", "", notes].map(str::to_owned);
    let value = |entry| match entry {
        "Battle" => stamp,
        "Losses in" if engagement.scale().is_some() => "Figures",
        "Losses in" => "Points",
        _ => "",
    };
    let choices = |entry| match entry {
        "Winner" => engagement.arrays.iter().map(|it| &*board.country(it.declared.country).name).collect(),
        "Grade" => DegreeOfVictory::ALL.iter().map(|grade| grade.name()).collect(),
        "Night" => vec!["Yes", "No"],
        "Losses in" => vec!["Points", "Figures"],
        _ => Vec::new(),
    };
    let mut table = SpreadsheetToWrite::new(HEADINGS);
    for (entry, notes) in ENTRIES {
        table.add_row(row(entry, value(entry), notes));
        table.offer_in_last_row("Value", choices(entry));
    }
    for (array, role) in engagement.arrays.iter().zip(["Attacker", "Defender"]) {
        table.add_row(row(
            role,
            "",
            &format!("{} in total; or fill in its units", board.country(array.declared.country).name),
        ));
        for stand in &array.stands {
            let figures =
                if stand.figures > 0 { format!(", {} figures", stand.figures) } else { String::new() };
            table.add_row(row(
                &stand.label,
                "",
                &format!("{}, {} points{figures}", stand.unit.name, stand.unit.points.rounded()),
            ));
        }
    }
    table
}

fn number<T: std::str::FromStr>(typed: &str) -> Result<T, String> {
    let digits = typed.trim_end_matches(['%', ' ']);
    digits
        .strip_suffix(".0")
        .unwrap_or(digits)
        .parse()
        .map_err(|_| format!("\"{typed}\" is not a whole number that fits here"))
}

fn amount(typed: Option<&str>) -> Result<Points, String> {
    // A comma is a decimal point in "12,5", as in much of Europe, but marks thousands in "1,250".
    let plain = |typed: &str| {
        if typed.rsplit_once(',').is_some_and(|it| it.1.len() >= 3) {
            typed.replace(',', "")
        } else {
            typed.replace(',', ".")
        }
    };
    typed.map_or(Ok(Points::ZERO), |typed| {
        if typed.rsplit_once('.').is_some_and(|it| it.1.len() == 3) {
            return Err(format!("\"{typed}\" could be read two ways; write it with no mark for thousands"));
        }
        serde_json::from_str(&plain(typed)).map_err(|_| format!("\"{typed}\" is not a number of 0 or more"))
    })
}

/// Collects a table battle's result from the rows of a filled form.
struct ResultFormReader<'a> {
    engagement: &'a Engagement,
    board: &'a Board,
    result: EnteredTabletopResult,
    totals: [TabletopLosses; 2],
    units: [Vec<TabletopLosses>; 2],
    seen: Vec<String>,
    is_the_winner_known: bool,
}

pub fn read(
    source: &SourceFile,
    engagement: &Engagement,
    board: &Board,
    stamp: &str,
) -> Result<EnteredTabletopResult, Problems> {
    let sheet = ParsedSpreadsheet::read(source, &LAYOUT)?;
    let units = engagement.arrays.each_ref().map(|array| vec![TabletopLosses::default(); array.stands.len()]);
    let mut reader = ResultFormReader {
        engagement,
        board,
        result: EnteredTabletopResult::default(),
        totals: Default::default(),
        units,
        seen: Vec::new(),
        is_the_winner_known: false,
    };
    let problem = |row: &SheetRow| {
        Some(
            Problem::new(&source.name, reader.read_row(&sheet, row, stamp).err()?)
                .at(format_args!("line {}", row.line)),
        )
    };
    let mut problems: Vec<_> = sheet.rows.iter().filter_map(problem).take(100).collect();
    let ResultFormReader { mut result, totals, units, seen, is_the_winner_known, .. } = reader;
    let missing = ["Winner", "Grade"].into_iter().filter(|entry| !seen.contains(&names::fold(entry)));
    problems.extend(missing.map(|entry| Problem::new(&source.name, "it needs a value").at(entry)));
    for (side, units) in units.into_iter().enumerate() {
        let sum = TabletopLosses::sum(&units);
        if ![sum, totals[side]].contains(&TabletopLosses::default()) && sum != totals[side] {
            let cause = format!(
                "its total differs from its units', which have {} casualties and {} routed",
                sum.casualties, sum.routed
            );
            problems.push(Problem::new(&source.name, cause).at(["Attacker", "Defender"][side]));
        }
        result.tolls[side] = if sum == TabletopLosses::default() {
            SideLosses::Total(totals[side])
        } else {
            SideLosses::ByUnit(units)
        };
    }
    // The result's checks depend on who lost, so without a winner their messages would mislead.
    if is_the_winner_known {
        let faults = result.check(engagement, board).err().unwrap_or_default();
        problems.extend(faults.into_iter().map(|fault| Problem::new(&source.name, fault)));
    }
    if problems.is_empty() { Ok(result) } else { Err(Problems(problems)) }
}

impl ResultFormReader<'_> {
    /// The index of the side that `typed` names, as "Attacker", "Defender" or a country.
    fn side(&self, typed: &str) -> Option<usize> {
        let country = |side: usize| &self.board.country(self.engagement.arrays[side].declared.country).name;
        (0..2).find(|&side| {
            names::same(typed, ["Attacker", "Defender"][side]) || names::same(typed, country(side))
        })
    }

    fn read_row(&mut self, sheet: &ParsedSpreadsheet, row: &SheetRow, stamp: &str) -> Result<(), String> {
        let [entry, value, casualties, routed] =
            ["Entry", "Value", "Casualties", "Routed"].map(|column| sheet.cell(row, column));
        if [value, casualties, routed] == [None; 3] {
            return Ok(());
        }
        let entry = entry.ok_or("say under Entry what this row is")?;
        // A side's row may be named by country or by role; both count as the same entry.
        let role = self.side(entry).map(|side| ["Attacker", "Defender"][side]);
        let key = names::fold(role.unwrap_or(entry));
        if self.seen.contains(&key) {
            return Err(format!("{entry} is given twice"));
        }
        self.seen.push(key);
        let stand = |side: usize| {
            Some((
                side,
                self.engagement.arrays[side].stands.iter().position(|it| names::same(&it.label, entry))?,
            ))
        };
        let toll = || match value {
            Some(_) => Err(format!("give {entry}'s losses under Casualties and Routed")),
            None => Ok(TabletopLosses { casualties: amount(casualties)?, routed: amount(routed)? }),
        };
        if let Some((side, at)) = stand(0).or(stand(1)) {
            self.units[side][at] = toll()?;
            return Ok(());
        } else if let Some(side) = self.side(entry) {
            self.totals[side] = toll()?;
            return Ok(());
        }
        let known = ENTRIES.iter().position(|(name, _)| names::same(name, entry));
        let known = known.ok_or_else(|| names::unknown("entry or unit", entry, ENTRIES.map(|it| it.0)))?;
        let value = value
            .filter(|_| [casualties, routed] == [None; 2])
            .ok_or(format!("give {entry} under Value alone"))?;
        let either = |yes: &str, no: &str| {
            [no, yes]
                .iter()
                .position(|word| names::same(word, value))
                .map(|at| at == 1)
                .ok_or(format!("{entry} is {yes} or {no}"))
        };
        let winner = self.side(value).ok_or(format!("\"{value}\" is neither side"));
        let result = &mut self.result;
        match ENTRIES[known].0 {
            "Battle" if !names::same(value, stamp) => {
                return Err(format!("the form is for \"{value}\", and this is \"{stamp}\""));
            }
            "Winner" => {
                result.loser = [BattleRole::Defender, BattleRole::Attacker][winner?];
                self.is_the_winner_known = true;
            }
            "Grade" => result.grade = value.parse::<DegreeOfVictory>()?,
            "Got off" => result.got_off = Some(number(value)?),
            "Night" => result.at_night = either("yes", "no")?,
            "Reserve battalions" => result.reserve_battalions = number(value)?,
            "Reserve regiments" => result.reserve_regiments = number(value)?,
            "Winner's used regiments" => result.winners_used_regiments = number(value)?,
            "Winner's reserve regiments" => result.winners_reserve_regiments = number(value)?,
            "Die" => result.die = Some(number(value)?),
            "Losses in" => result.in_figures = either("figures", "points")?,
            _ => {}
        }
        Ok(())
    }
}
