//! The files that a player writes from the panels: orders by post, and briefings for the table.

use super::player_state::PlayerUiState;
use crate::campaign::{Campaign, CountryController, CountryId, CountrySet, PrintJob, PrintoutKind, Viewer};
use crate::files::{english, shell};
use crate::paper::PaperSize;
use crate::rules::bailey::Game;
use crate::rules::bailey::decisions::DecisionSubject;
use crate::window::app::AppRequest;
use crate::window::file_request::{FileKind, FileRequest};
use crate::window::screens::print::{self, Printout};

/// Asks where to write the orders of a player by post.
pub fn order_sheet(game: &Game, player: &PlayerUiState) -> Result<AppRequest, String> {
    let country = &player.view.board.country(player.country).name;
    let signature = player.signature();
    let share = game.seat_of(&game.seating(country)?, signature.as_deref())?;
    let sheet = game.sheet_for(share).map_err(english::sentence)?;
    let thing = signature.as_ref().map_or("Orders".into(), |signature| format!("Orders from {signature}"));
    let name = print::paper_name(game, &thing, Viewer::of(player.country));
    let whose = shell::seat(country, signature.as_deref());
    let request =
        FileRequest::to_write_csv("Write the order sheet", &name, "Send the umpire this file.", sheet);
    Ok(request.or_by_command(format!("musket sheet SAVE {whose} -o FILE.csv")).into())
}

/// Asks where to write the players' briefings for the battles that are being fought with miniatures.
pub fn battle_briefings(game: &Game, player: &PlayerUiState, paper: PaperSize) -> Result<AppRequest, String> {
    let view = &player.view;
    let armies = view.battles.iter().flat_map(|decision| match &decision.question {
        DecisionSubject::Battle(it) if it.is_tabled => &it.arrays[..],
        _ => &[],
    });
    let is_a_reader = |country: &CountryId| {
        if player.is_by_post {
            *country == player.country
        } else {
            view.seats[country.index()] == CountryController::Player
        }
    };
    // An army that the computer leads is played on the table by one of its allies.
    let reader_for =
        |leader: CountryId| [leader].into_iter().chain(view.war.side_of(leader).iter()).find(is_a_reader);
    let readers: CountrySet = armies.filter_map(|army| reader_for(army.declared.country)).collect();
    let job = PrintJob { what: PrintoutKind::Battle, paper, is_tiled: false };
    let printouts = readers.iter().map(|reader| Printout::of(game, job, Viewer::of(reader)));
    let mut printouts = printouts.collect::<Result<Vec<_>, _>>()?;
    if printouts.len() == 1 {
        return Ok(printouts.remove(0).ask_for_a_file(FileKind::PDF));
    }
    let names = english::list(readers.iter().map(|reader| &view.board.country(reader).name));
    let remark = format!("The briefings for {names} are in this folder.");
    let folder =
        print::ask_for_a_folder(&format!("Battle briefings, {}", view.date), &remark, printouts, Vec::new());
    Ok(folder.or_by_command("musket print SAVE --as COUNTRY --what battle -o FILE.pdf").into())
}
