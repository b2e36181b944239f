//! Saves, autosaves, crashes and going back.

use super::player::SimulatedUser;
use crate::campaign::saves::SavesFolder;
use crate::rules::FirstScreenToShow;

#[test]
fn a_save_keeps_the_orders_being_written() {
    let mut player = SimulatedUser::alone();
    player.click_hex("0304").press("Menu").press("Save as…").week();
    assert_eq!(player.seat().view.date.week(), 2);
    player.press("Menu").press("Load…").press("Blue, Summer 1757, week 1");
    assert!(player.sees("lacks the latest play"));
    player.press("Leave without saving");
    assert_eq!((player.seat().view.date.week(), player.route("Main Army")), (1, "0303 0304".into()));
    // Playing on from the old save leaves the first autosave alone.
    assert_eq!(SavesFolder(player.week().home.path().join("saves")).list().len(), 3);
}

#[test]
fn a_broken_save_is_explained_and_the_campaign_stays_open() {
    let mut player = SimulatedUser::alone();
    player.week();
    std::fs::write(player.home.path().join("saves/torn.save"), [0x1F, 0x8B, 8]).unwrap();
    assert!(player.press("Menu").press("Load…").press("torn").sees("damaged or cut short"));
    assert_eq!(player.seat().view.date.week(), 2);
}

#[test]
fn any_name_is_one_file_in_the_saves_folder() {
    let saves = SavesFolder("saves".into());
    for (name, file) in [
        ("Štěpán/Küstrin ß", "Štěpán_Küstrin ß.save"),
        ("../up", "_up.save"),
        ("CON", "_CON.save"),
        ("1757", "1757.save"),
    ] {
        assert_eq!(saves.path_for(name), saves.0.join(file));
    }
}

#[test]
fn a_failed_autosave_is_reported_and_leaving_is_warned_of() {
    let mut player = SimulatedUser::alone();
    std::fs::write(player.home.path().join("saves"), "a file in the folder's place").unwrap();
    assert!(player.week().sees("The autosave failed"));
    assert!(
        player.press("Close").press("Menu").press("Quit").sees("it is lost")
            && !player.ui.state().wants_to_quit
    );
    assert!(player.press("Leave without saving").ui.state().wants_to_quit);
}

#[test]
fn a_name_outside_ascii_is_saved_listed_and_overwritten_as_one_file() {
    let mut player = SimulatedUser::alone();
    player.will_choose("Štěpán, Küstrin ß").press("Menu").press("Save as…").week();
    player.will_choose("Štěpán, Küstrin ß").press("Menu").press("Save as…").press("Replace it");
    player.press("Menu").press("Load…").press("Štěpán, Küstrin ß");
    assert_eq!(player.seat().view.date.week(), 2);
    let saves = SavesFolder(player.home.path().join("saves")).list();
    assert_eq!(saves.iter().filter(|save| !save.name.contains("autosave")).count(), 1);
}

#[test]
fn after_a_crash_continue_has_even_the_unsent_orders() {
    let mut player = SimulatedUser::alone();
    player.week().click_hex("0304").settle();
    player.restart(FirstScreenToShow::Title);
    assert_eq!(
        (player.press("Continue").route("Main Army"), player.seat().view.date.week()),
        ("0303 0304".into(), 2)
    );
}

#[test]
fn an_earlier_week_opens_with_its_orders_and_the_later_play_is_kept() {
    let mut player = SimulatedUser::alone();
    player.click_hex("0304").week().week().press("Menu").press("Go back…").press("Summer 1757, week 1");
    assert_eq!((player.seat().view.date.week(), player.route("Main Army")), (1, "0303 0304".into()));
    assert_eq!(SavesFolder(player.week().home.path().join("saves")).list().len(), 2);
}

#[test]
fn a_long_title_still_gives_each_autosave_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let title = "Long ".repeat(30);
    let saves = SavesFolder(folder.path().into());
    let first = saves.autosave_for(&title, None);
    std::fs::write(&first, "").unwrap();
    assert_ne!(saves.autosave_for(&title, None), first);
}
