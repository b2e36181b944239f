//! Putting towns and fortresses on a map cut from the Earth: today's largest towns, or the user's own list.

use super::data::{EarthPosition, TOWNS};
use super::frame::MapProjection;
use crate::files::sheet::{ExpectedColumns, ParsedSpreadsheet, SheetRow};
use crate::files::{Problem, Problems, SourceFile, names};
use crate::map::corner::distance_squared;
use crate::map::{FortressClass, Hex, MapDraft, Terrain};

/// How many land hexes a suggested country should have.
const LAND_TO_A_COUNTRY: usize = 110;
const MOST_COUNTRIES: usize = 20;
/// How many land hexes there are for each suggested town.
const LAND_TO_A_TOWN: usize = 22;
const MOST_TOWNS: usize = 250;
const HEADINGS: &[&str] = &["Name", "Latitude", "Longitude", "Class"];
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

/// The free land hex nearest to the point, so that a place in a sea hex or a taken hex moves next door.
fn site_for(draft: &MapDraft, point: [f64; 2]) -> Option<Hex> {
    let hex = Hex::nearest(point);
    let free = [hex]
        .into_iter()
        .chain(hex.neighbours())
        .filter(|&hex| draft.terrain(hex) != Terrain::Sea && draft.site_at(hex).is_none());
    free.min_by(|a, b| distance_squared(a.point(), point).total_cmp(&distance_squared(b.point(), point)))
}

/// Adds a town or a fortress, easing mountains to hills and forest to woods in its hex.
fn add_place(draft: &mut MapDraft, name: &str, hex: Hex, class: Option<FortressClass>) {
    match draft.terrain(hex) {
        Terrain::Mountains => draft.set(hex, Terrain::Hills),
        Terrain::Forest => draft.set(hex, Terrain::Woods),
        _ => {}
    }
    draft.found(name, hex, class);
}

/// Makes the largest towns fortresses, seven to a country, and adds some towns between them.
/// Fortresses of a higher class stand farther apart.
pub fn suggest(draft: &mut MapDraft, frame: MapProjection) {
    let land = draft.hexes().filter(|&hex| draft.terrain(hex) != Terrain::Sea).count();
    let countries = (land / LAND_TO_A_COUNTRY).clamp(2, MOST_COUNTRIES);
    let towns: Vec<_> = TOWNS.iter().filter_map(|(name, spot)| Some((name, frame.point(*spot)?))).collect();
    let mut wanted = 0;
    let ranks = FortressClass::ALL.iter().copied().map(Some).zip([countries, 2 * countries, 4 * countries]);
    for (class, count) in ranks.chain([(None, (land / LAND_TO_A_TOWN).min(MOST_TOWNS))]) {
        wanted += count;
        let room = ((land / wanted.max(1)).isqrt() as u32 * 2 / 3).max(2);
        for &(name, point) in &towns {
            let is_clear = |hex: Hex| draft.sites.iter().all(|site| !site.hex.is_within(room - 1, hex));
            if draft.sites.len() < wanted
                && is_clear(Hex::nearest(point))
                && draft.site_named(name).is_none()
                && let Some(hex) = site_for(draft, point)
            {
                add_place(draft, name, hex, class);
            }
        }
    }
}

/// Adds the places on a sheet. Each has a name, a latitude, a longitude and, for a fortress, a class.
pub fn list(draft: &mut MapDraft, frame: MapProjection, source: &SourceFile) -> Result<(), Problems> {
    let sheet = ParsedSpreadsheet::read(source, &LAYOUT)?;
    let mut place = |row: &SheetRow| -> Result<(), String> {
        let [name, latitude, longitude, class] =
            [0, 1, 2, 3].map(|column| sheet.cell(row, HEADINGS[column]).unwrap_or_default());
        names::check_name(name)?;
        let degrees = |text: &str| {
            text.replace(',', ".")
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
        let point = frame.point(spot).ok_or(format!("{name} is outside the box"))?;
        // A place with no free land nearby, as on a small island, turns its own sea hex into land.
        let hex = site_for(draft, point)
            .or(Some(Hex::nearest(point)).filter(|&hex| draft.contains(hex) && draft.site_at(hex).is_none()));
        let hex = hex.ok_or(format!("there is no room for {name}"))?;
        if draft.terrain(hex) == Terrain::Sea {
            draft.set(hex, Terrain::Open);
        }
        add_place(draft, name, hex, known);
        Ok(())
    };
    let problem = |row: &SheetRow| {
        Some(Problem::new(&source.name, place(row).err()?).at(format_args!("line {}", row.line)))
    };
    let problems: Vec<_> = sheet.rows.iter().take(1_000).filter_map(problem).collect();
    match sheet.rows.len() {
        1_001.. => Err(Problem::new(&source.name, "a list may have at most 1,000 places").into()),
        _ if problems.is_empty() => Ok(()),
        _ => Err(Problems(problems)),
    }
}
