//! Choosing the towns and fortresses for a map cut from the Earth: the period's, today's, or the user's own list.

use glam::DVec2;

use super::data::{EarthPosition, TOWNS};
use super::frame::MapProjection;
use super::gazetteer::{GAZETTEER, PeriodPlace};
use super::line::Bank;
use crate::files::sheet::{ExpectedColumns, ParsedSpreadsheet, SheetRow};
use crate::files::{Problem, Problems, SourceFile, names};
use crate::map::{FortressClass, Hex, MapDraft, Terrain};

/// How many land hexes a suggested country should have.
const LAND_TO_A_COUNTRY: usize = 110;
const MOST_COUNTRIES: usize = 20;
/// How many land hexes there are for each of today's towns.
const LAND_TO_A_TOWN: usize = 22;
const MOST_TOWNS: usize = 250;
/// There are at least this many land hexes for each place of the period.
const LAND_TO_A_PERIOD_PLACE: usize = 4;
/// A place of the period is left out if two greater ones are within this many hexes. Twin fortresses are kept.
const CROWDED: f64 = 1.15;
/// One of today's towns is left out within this many hexes of a place of the period.
const ROOM_ROUND_A_PERIOD_PLACE: u32 = 2;
/// Nor is it a fortress within this many hexes of one, unless the map would have too few.
const LAND_OF_A_PERIOD_PLACE: u32 = 8;
const ENOUGH_FORTRESSES: usize = 7;
const MOST_LISTED: usize = 1_000;
const HEADINGS: &[&str] = &["Name", "Latitude", "Longitude", "Class", "Bank"];

const LAYOUT: ExpectedColumns = ExpectedColumns {
    synonyms: &[
        ("Name", &["Place", "Place name", "City", "City name", "Town", "Town name", "Fortress", "Location"]),
        ("Class", &["Fortress class", "Fort class"]),
        ("Latitude", &["Lat", "Geo lat", "Geo latitude", "Lat deg", "Latitude deg", "Decimal latitude", "Y"]),
        (
            "Longitude",
            &[
                "Lon",
                "Lng",
                "Long",
                "Geo lon",
                "Geo lng",
                "Geo long",
                "Geo longitude",
                "Lon deg",
                "Longitude deg",
                "Decimal longitude",
                "X",
            ],
        ),
    ],
    misplaced: &["Fortress", "Fort", "Rank", "Grade"],
    ..ExpectedColumns::new(HEADINGS, &["Name", "Latitude", "Longitude"])
};
/// A town or fortress that the map is to have, before it is given a hex.
pub struct WantedPlace {
    pub name: String,
    pub class: Option<FortressClass>,
    /// Where it truly is, in the coordinates of `Hex::point`.
    pub point: DVec2,
    /// The river that it is known to stand on.
    pub river: Option<&'static str>,
    /// The bank that it is known to stand on: of `river`, or else of the nearest river.
    pub bank: Option<Bank>,
    /// Its line in the user's list, if it is from one.
    pub line: Option<usize>,
}

impl WantedPlace {
    fn new(
        name: &str,
        class: Option<FortressClass>,
        point: [f64; 2],
        known: Option<&'static PeriodPlace>,
    ) -> Self {
        Self {
            name: name.into(),
            class,
            point: point.into(),
            river: known.and_then(|known| known.river.as_deref()),
            bank: known.and_then(PeriodPlace::bank),
            line: None,
        }
    }

    /// The hex that holds its true position.
    pub fn own_hex(&self) -> Hex {
        Hex::nearest(self.point.into())
    }

    /// Whether its own hex, or one beside that, is land.
    fn is_near_land(&self, draft: &MapDraft) -> bool {
        let hex = self.own_hex();
        hex.neighbours().into_iter().chain([hex]).any(|hex| draft.terrain(hex) != Terrain::Sea)
    }
}

/// The places of the period, and today's largest towns wherever those are few. The most important come first.
pub fn suggest(draft: &MapDraft, frame: MapProjection) -> Vec<WantedPlace> {
    let land = draft.hexes().filter(|&hex| draft.terrain(hex) != Terrain::Sea).count();
    let mut places = of_the_period(draft, frame, land);
    let period_hexes: Vec<_> = places.iter().map(WantedPlace::own_hex).collect();
    let mut fortresses = places.iter().filter(|place| place.class.is_some()).count();
    let is_well_known = fortresses >= ENOUGH_FORTRESSES;
    for mut town in of_today(draft, frame, land) {
        let is_within = |hexes| period_hexes.iter().any(|hex| hex.is_within(hexes, town.own_hex()));
        if is_within(ROOM_ROUND_A_PERIOD_PLACE)
            || places.iter().any(|place| names::same(&place.name, &town.name))
        {
            continue;
        }
        if fortresses >= ENOUGH_FORTRESSES && is_within(LAND_OF_A_PERIOD_PLACE) {
            town.class = None;
        } else if is_well_known {
            town.class = town.class.and(Some(FortressClass::Third));
        }
        fortresses += usize::from(town.class.is_some());
        places.push(town);
    }
    places
}

fn of_the_period(draft: &MapDraft, frame: MapProjection, land: usize) -> Vec<WantedPlace> {
    let mut places: Vec<WantedPlace> = Vec::new();
    for known in GAZETTEER.iter() {
        let Some(point) = frame.point(known.position()) else { continue };
        let place = WantedPlace::new(&known.name, known.class(), point, Some(known));
        let crowd = places.iter().filter(|other| other.point.distance(place.point) < CROWDED).count();
        if crowd < 2 && place.is_near_land(draft) && places.len() < land.div_ceil(LAND_TO_A_PERIOD_PLACE) {
            places.push(place);
        }
    }
    places
}

/// Makes the largest towns fortresses, seven to a country, and adds some towns between them.
/// Fortresses of a higher class stand farther apart.
fn of_today(draft: &MapDraft, frame: MapProjection, land: usize) -> Vec<WantedPlace> {
    let countries = (land / LAND_TO_A_COUNTRY).clamp(2, MOST_COUNTRIES);
    let towns: Vec<_> = TOWNS.iter().filter_map(|(name, spot)| Some((name, frame.point(*spot)?))).collect();
    let mut places: Vec<WantedPlace> = Vec::new();
    let mut taken: Vec<Hex> = Vec::new();
    let mut wanted = 0;
    let ranks = FortressClass::ALL.iter().copied().map(Some).zip([countries, 2 * countries, 4 * countries]);
    for (class, count) in ranks.chain([(None, (land / LAND_TO_A_TOWN).min(MOST_TOWNS))]) {
        wanted += count;
        let room = ((land / wanted.max(1)).isqrt() as u32 * 2 / 3).max(2);
        for &(name, point) in &towns {
            let hex = Hex::nearest(point);
            if places.len() < wanted && !taken.iter().any(|other| other.is_within(room - 1, hex)) {
                let town = WantedPlace::new(name, class, point, None);
                if town.is_near_land(draft) {
                    places.push(town);
                    taken.push(hex);
                }
            }
        }
    }
    places
}

/// The places on a sheet. Each has a name, a latitude and a longitude, and may have a class and a bank.
pub fn read_list(source: &SourceFile, frame: MapProjection) -> Result<Vec<WantedPlace>, Problems> {
    let sheet = ParsedSpreadsheet::read(source, &LAYOUT)?;
    if sheet.rows.len() > MOST_LISTED {
        return Err(Problem::new(&source.name, "a list may have at most 1,000 places").into());
    }
    let mut places = Vec::new();
    let mut problems = Vec::new();
    for row in &sheet.rows {
        match read_row(&sheet, row, frame) {
            Ok(place) => places.push(place),
            Err(cause) => {
                problems.push(Problem::new(&source.name, cause).at(format_args!("line {}", row.line)))
            }
        }
    }
    if problems.is_empty() { Ok(places) } else { Err(Problems(problems)) }
}

fn read_row(sheet: &ParsedSpreadsheet, row: &SheetRow, frame: MapProjection) -> Result<WantedPlace, String> {
    let [name, latitude, longitude, class, bank] =
        [0, 1, 2, 3, 4].map(|column| sheet.cell(row, HEADINGS[column]).unwrap_or_default());
    names::check_name(name)?;
    let degrees = |text: &str| {
        text.replace(',', ".")
            .replace('−', "-")
            .parse()
            .ok()
            .filter(|degrees: &f64| degrees.is_finite())
            .ok_or_else(|| format!("\"{text}\" is not a number of degrees"))
    };
    let spot: EarthPosition = [degrees(longitude)?, degrees(latitude)?];
    let known =
        FortressClass::ALL.iter().copied().find(|known| class.parse() == Ok(f64::from(known.number())));
    if known.is_none() && !class.is_empty() {
        return Err(format!("the class is 1, 2 or 3, or blank for a town, and not \"{class}\""));
    }
    let bank = Some(bank).filter(|bank| !bank.is_empty()).map(|bank| {
        bank.parse().map_err(|_| format!("the bank is left or right, looking downstream, and not \"{bank}\""))
    });
    let point = frame.point(spot).ok_or(format!("{name} is outside the box"))?;
    let place = WantedPlace::new(name, known, point, PeriodPlace::matching(name, spot));
    let place = WantedPlace { line: Some(row.line), ..place };
    Ok(match bank.transpose()? {
        Some(bank) => WantedPlace { river: None, bank: Some(bank), ..place },
        None => place,
    })
}
