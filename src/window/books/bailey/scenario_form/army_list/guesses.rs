//! The preview's menus, which show what each column and word of a list was taken to mean, and correct it.

use egui::Ui;

use crate::files::english;
use crate::rules::bailey::ScenarioEntries;
use crate::rules::bailey::army_list::{
    ArmyListPreview, ColumnMeaning, Corrected, Corrections, Glossary, HeadingMeaning, Quality, TypeMeaning,
};
use crate::rules::bailey::generals::RATINGS;
use crate::rules::bailey::kinds::{Arm, Equipment, Experience, TroopQualityClass};
use crate::rules::bailey::roll::signed;
use crate::window::{fields, probe, theme};

const NOT_USED: &str = "Not used";
const COLUMNS: [(ColumnMeaning, &str); 18] = [
    (ColumnMeaning::Side, "Side"),
    (ColumnMeaning::Force, "Force on the map"),
    (ColumnMeaning::Place, "Place"),
    (ColumnMeaning::Division, "Division"),
    (ColumnMeaning::Brigade, "Brigade"),
    (ColumnMeaning::Unit, "Unit's name"),
    (ColumnMeaning::RestOfName, "Rest of the unit's name"),
    (ColumnMeaning::Type, "Type of troops"),
    (ColumnMeaning::Quality, "Quality"),
    (ColumnMeaning::Men, "Strength in men"),
    (ColumnMeaning::Figures, "Strength in figures"),
    (ColumnMeaning::Guns, "Strength in guns"),
    (ColumnMeaning::Count, "Number of such units"),
    (ColumnMeaning::Battalions, "Number of battalions"),
    (ColumnMeaning::Commander, "General"),
    (ColumnMeaning::Brigadier, "Brigadier"),
    (ColumnMeaning::Rating, "General's rating"),
    (ColumnMeaning::Unused, NOT_USED),
];
const HEADINGS: [(HeadingMeaning, &str); 7] = [
    (HeadingMeaning::Side, "A side"),
    (HeadingMeaning::Force, "A force on the map"),
    (HeadingMeaning::Division, "A division"),
    (HeadingMeaning::Brigade, "A brigade"),
    (HeadingMeaning::General, "A general"),
    (HeadingMeaning::Unit, "A unit"),
    (HeadingMeaning::Unused, NOT_USED),
];

pub fn show(ui: &mut Ui, preview: &ArmyListPreview, corrections: &mut Corrections) {
    let (understood, scenario) = (&preview.understanding, &preview.scenario);
    ui.label(theme::aside("A correction changes every row. Doubtful guesses have a red question mark."));
    let worksheets = labelled([(true, "Read"), (false, NOT_USED)]);
    menus(ui, "Worksheets", &understood.sheets, &mut corrections.sheets, &worksheets);
    menus(ui, "Sides", &understood.sides, &mut corrections.sides, &countries(scenario));
    menus(ui, "Columns", &understood.columns, &mut corrections.columns, &labelled(COLUMNS));
    menus(ui, "Titles and headings", &understood.headings, &mut corrections.headings, &labelled(HEADINGS));
    menus(ui, "Types", &understood.types, &mut corrections.types, &types(scenario));
    menus(ui, "Qualities", &understood.qualities, &mut corrections.qualities, &qualities());
    let ratings: Vec<_> = RATINGS.map(|rating| (rating, signed(rating.into()))).collect();
    menus(ui, "Generals' ratings", &understood.ratings, &mut corrections.ratings, &ratings);
}

fn labelled<T, const N: usize>(values: [(T, &str); N]) -> Vec<(T, String)> {
    values.into_iter().map(|(value, label)| (value, label.into())).collect()
}

pub fn countries(scenario: &ScenarioEntries) -> Vec<(usize, String)> {
    scenario.countries.iter().map(|country| country.name.clone()).enumerate().collect()
}

fn types(scenario: &ScenarioEntries) -> Vec<(TypeMeaning, String)> {
    let mut types = Vec::new();
    for &arm in Arm::ALL {
        types.push((TypeMeaning::Troops(arm, TroopQualityClass::Line), arm.spelling().into()));
        for class in [TroopQualityClass::Guard, TroopQualityClass::Militia] {
            let label = format!("{} {}", class.spelling(), arm.spelling().to_lowercase());
            types.push((TypeMeaning::Troops(arm, class), label));
        }
    }
    types.extend(
        scenario.troop_types.iter().enumerate().map(|(at, own)| (TypeMeaning::OwnType(at), own.name.clone())),
    );
    types.extend(
        Equipment::ALL
            .iter()
            .map(|&piece| (TypeMeaning::Equipment(piece), english::capitalise(piece.name()))),
    );
    types.extend(labelled([(TypeMeaning::General, "A general"), (TypeMeaning::Unused, NOT_USED)]));
    types
}

fn qualities() -> Vec<(Quality, String)> {
    let of_class = |&class| Experience::ALL.iter().map(move |&experience| Quality(class, experience));
    TroopQualityClass::ALL.iter().flat_map(of_class).map(|quality| (quality, in_words(quality))).collect()
}

/// Such as "Guard", or "Veteran line".
pub fn in_words(Quality(class, experience): Quality) -> String {
    match experience {
        Experience::Seasoned => class.spelling().into(),
        _ => format!("{} {}", experience.spelling(), class.spelling().to_lowercase()),
    }
}

/// Shows each word of a glossary beside a menu of its possible meanings.
fn menus<T: Copy + PartialEq>(
    ui: &mut Ui,
    title: &str,
    glossary: &Glossary<T>,
    corrected: &mut Corrected<T>,
    meanings: &[(T, String)],
) {
    if glossary.entries.is_empty() {
        return;
    }
    ui.label(theme::heading(title).size(18.0).color(theme::NAVY));
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().combo_width = 200.0;
    let word_size = egui::vec2((ui.available_width() - 270.0).max(80.0), 26.0);
    for (word, guess) in &glossary.entries {
        ui.horizontal(|ui| {
            ui.allocate_ui_with_layout(word_size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.set_min_size(word_size);
                ui.add(egui::Label::new(word).truncate());
            });
            probe::mark(
                ui.ctx(),
                || format!("meaning of {word}"),
                ui.cursor().left_top() + egui::vec2(20.0, 13.0),
            );
            let mut meaning = guess.meaning;
            fields::menu(ui, (title, word), &mut meaning, meanings);
            if meaning != guess.meaning {
                corrected.set(word, meaning);
            }
            if !guess.is_sure {
                ui.label(theme::warning("?").strong().size(22.0)).on_hover_text("This is only a guess");
            }
        });
    }
    ui.add_space(6.0);
}
