//! Checks that the files which the commands write work with other programs.

use crate::commands::{after_the_first_week, at_the_ford};
use crate::home::TestHome;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

#[test]
fn a_sheet_in_a_file_has_the_mark_that_excel_needs_and_is_taken_back() {
    let home = TestHome::new();
    home.ok("new silesia-1757 -o war.save --as Austria");
    let printed = home.ok("sheet war.save --as Austria");
    home.ok("sheet war.save --as Austria -o orders.csv");
    assert!(printed.starts_with("Force") && printed.contains("Brünn"));
    assert_eq!(home.text("orders.csv"), format!("{BYTE_ORDER_MARK}{printed}"));
    home.ok("orders war.save orders.csv --as Austria");
}

#[test]
fn a_sheet_replaces_a_file_only_when_forced_and_never_a_save() {
    let home = at_the_ford();
    home.write("orders.csv", "an evening's planning");
    let save = home.read("ford.save");
    for (options, cause) in [("-o orders.csv", "give --force"), ("-o ford.save --force", "must end in .csv")]
    {
        let run = home.run(&format!("sheet ford.save --as Blue {options}"));
        assert!(run.status == 1 && run.err.contains(cause), "{}", run.err);
    }
    assert!(home.text("orders.csv") == "an evening's planning" && home.read("ford.save") == save);
    home.ok("sheet ford.save --as Blue -o orders.csv --force");
    assert!(home.text("orders.csv").contains("Main Army"));
}

#[test]
fn a_blank_result_form_goes_to_a_file() {
    let home = TestHome::new();
    home.ok("new civil-war-1642 -o war.save --as Royalists --seed 2");
    assert_eq!(home.run("resolve war.save").status, 3);
    home.ok("result war.save --as Royalists 1 -o form.csv");
    let printed = home.ok("result war.save --as Royalists 1");
    assert_eq!(home.text("form.csv"), format!("{BYTE_ORDER_MARK}{printed}"));
    assert_eq!(home.run("result war.save --as Royalists 1 form.csv -o other.csv").status, 2);
}

#[test]
fn a_printed_command_has_quotes_that_every_shell_knows() {
    let home = TestHome::new();
    let run =
        |words: &[&str]| String::from_utf8(home.command("").args(words).output().unwrap().stdout).unwrap();
    run(&["new", "bingland", "-o", "Tom's war.save", "--as", "King Robert", "--seed", "1"]);
    let told = run(&["resolve", "Tom's war.save"]);
    assert!(told.contains("musket decide \"Tom's war.save\" --as \"King Robert\" 1 ANSWER"), "{told}");
}

#[test]
fn a_misspelt_command_is_not_taken_for_a_file() {
    let run = TestHome::new().run("scenaros");
    assert!(run.status == 2 && run.err.contains("scenarios"), "{}", run.err);
}

#[test]
fn a_png_records_its_scale() {
    let home = at_the_ford();
    home.ok("print ford.save --what counters --paper letter -o counters.png");
    let picture = png::Decoder::new(std::io::Cursor::new(home.read("counters.png"))).read_info().unwrap();
    let pixels = picture.info().width;
    let scale = picture.info().pixel_dims.unwrap();
    let inches = f64::from(pixels) / f64::from(scale.xppu) / 0.0254;
    assert!(scale.unit == png::Unit::Meter && (inches - 8.5).abs() < 0.01, "{inches}");
}

#[test]
fn an_svg_carries_its_fonts_and_a_map_its_credits() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let home = TestHome::new();
    home.ok("map from-earth --box 7,44,13,46 -o po.map.ron");
    for what in ["po.map.ron", "po.map.ron --tiled", "lombardy-1799", "danube-1805"] {
        home.ok(&format!("print {what} -o map.svg"));
        let svg = home.text("map.svg");
        assert!(svg.contains("GeoNames (geonames.org, CC BY 4.0)"), "{what}");
        assert!(svg.contains(&BASE64_STANDARD.encode(include_bytes!("../../assets/fonts/small-caps.ttf"))));
    }
}

#[test]
fn a_read_only_save_is_left_as_it_is() {
    let home = after_the_first_week();
    let before = home.read("ford.save");
    let writable = home.path("ford.save").metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(home.path("ford.save"), read_only).unwrap();
    let run = home.run("resolve ford.save --auto");
    std::fs::set_permissions(home.path("ford.save"), writable).unwrap();
    assert!(
        run.status == 1 && run.err.contains("it is read-only") && home.read("ford.save") == before,
        "{}",
        run.err
    );
}

/// Only Windows lets one program keep another from replacing a file.
#[cfg(windows)]
mod held_by_another_program {
    use std::fs::File;
    use std::os::windows::fs::OpenOptionsExt;
    use std::process::Stdio;
    use std::time::Duration;

    use super::*;

    /// Holds a file open as Excel or an antivirus does: other programs may read the file, but not replace it.
    fn hold(home: &TestHome, name: &str) -> File {
        const FILE_SHARE_READ: u32 = 1;
        File::options().read(true).share_mode(FILE_SHARE_READ).open(home.path(name)).unwrap()
    }

    fn has_a_temporary_file(home: &TestHome) -> bool {
        home.path("")
            .read_dir()
            .unwrap()
            .flatten()
            .any(|it| it.file_name().to_string_lossy().starts_with(".tmp"))
    }

    #[test]
    fn saving_waits_for_a_brief_hold() {
        let home = at_the_ford();
        let held = hold(&home, "ford.save");
        let mut saving = home.command("resolve ford.save --auto").stdout(Stdio::null()).spawn().unwrap();
        while !has_a_temporary_file(&home) {
            assert_eq!(saving.try_wait().unwrap(), None, "it gave up at once");
        }
        // Wait long enough for the command's first attempts at saving to fail.
        std::thread::sleep(Duration::from_millis(200));
        drop(held);
        assert!(saving.wait().unwrap().success());
        assert_eq!(home.json("show ford.save")["week"], 2);
    }

    #[test]
    fn a_lasting_hold_is_explained_and_the_file_is_left_whole() {
        let home = at_the_ford();
        home.ok("print ford.save -o map.pdf");
        let before = home.read("map.pdf");
        let _held = hold(&home, "map.pdf");
        let run = home.run("print ford.save --what counters -o map.pdf");
        assert!(run.status == 1 && run.err.contains("Close it there"), "{}", run.err);
        assert!(home.read("map.pdf") == before && !has_a_temporary_file(&home));
    }
}

#[test]
fn the_largest_map_prints_with_every_fifth_column_and_row_numbered() {
    let home = TestHome::new();
    let rows = format!("\"{}\",", ".whF".repeat(100)).repeat(400);
    home.write("big.map.ron", format!("(format: 1, name: \"Big\", fortresses: [], terrain: [{rows}])"));
    home.ok("print big.map.ron -o big.svg");
    let svg = home.text("big.svg");
    assert!(svg.contains(">395400<") && !svg.contains(">396400<"));
    assert!(svg.contains("<image"), "the ground is missing");
}

#[test]
fn a_name_that_the_fonts_cannot_draw_is_warned_of() {
    let home = TestHome::new();
    let town = "towns: [(name: \"北京\", hex: \"0402\")], fortresses:";
    home.write("examples/ford.map.ron", home.text("examples/ford.map.ron").replacen("fortresses:", town, 1));
    for file in ["examples/ford.map.ron", "examples/ford.scenario.ron"] {
        for arguments in [format!("check {file}"), format!("print {file} -o map.svg")] {
            assert!(home.run(&arguments).err.contains("\"北京\": the game's fonts have no"), "{arguments}");
        }
    }
}
