//! Measures the time and memory taken to refuse input past each size limit, and to handle input below the
//! limits. Linux only.

mod support;

use std::io::Write;

use support::{CommandCost, TestHome, cost};

const NEW: &str = "new test.scenario.ron -o test.save --force --as Blue";
const ORDERS: &str = "orders test.save test.csv --as Blue";

fn repeat(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// Writes a test map and scenario: open ground, a fortress for each country, and Blue's forces at Blue's
/// capital.
fn lay_out(home: &TestHome, side: usize, countries: usize, forces: usize) {
    let digits = if side > 99 { 3 } else { 2 };
    let hex = |at: usize| format!("{:0digits$}{:0digits$}", 1 + at * 2 % side, 1 + at * 2 / side * 2);
    let fortresses =
        repeat(countries, |at| format!("(name: \"Fort {at}\", hex: \"{}\", class: 1),\n", hex(at)));
    let rows = repeat(side, |_| format!("\"{}\",\n", ".".repeat(side)));
    home.write(
        "test.map.ron",
        format!("(format: 1, name: \"Test\", terrain: [{rows}], fortresses: [{fortresses}])"),
    );
    let name = |at| if at == 0 { "Blue".into() } else { format!("Land {at}") };
    let countries =
        repeat(countries, |at| format!("(name: \"{}\", fortresses: [\"Fort {at}\"]),\n", name(at)));
    let forces = repeat(forces, |at| {
        format!(
            "(name: \"Corps {at}\", country: \"Blue\", kind: Army, hex: \"Fort 0\", units: [(arm: Foot, class: Line, count: 10)]),\n"
        )
    });
    let head = "format: 1, name: \"Test\", rules: HorseAndMusket, map: \"test.map.ron\", start: (year: 1740, season: Spring, week: 1)";
    home.write(
        "test.scenario.ron",
        format!("({head}, any_fortresses: true, countries: [{countries}], forces: [{forces}])"),
    );
}

fn write_a_sheet(home: &TestHome, rows: usize, hexes: usize) {
    let route = repeat(hexes, |at| ["0102 ", "0103 "][at % 2].into());
    home.write("test.csv", format!("Force,Route\n{}", repeat(rows, |at| format!("Corps {at},{route}\n"))));
}

fn measure(home: &TestHome, arguments: &str, status: i32) -> String {
    let mut runs: Vec<CommandCost> = (0..5).map(|_| cost(home, home.command(arguments))).collect();
    assert!(runs.iter().all(|run| run.status == status), "{arguments}: {}", home.text("err"));
    runs.sort_by_key(|run| run.time);
    format!(
        "{:.0} ms, {} MB",
        runs[2].time.as_secs_f64() * 1e3,
        runs.iter().map(|run| run.peak_mb).max().unwrap()
    )
}

fn past_the_limits(home: &TestHome) {
    println!("| Refusing | Costs |\n|---|---|");
    let refuse = |what: &str, arguments: &str, cause: &str| {
        println!("| {what} | {} |", measure(home, arguments, 1));
        assert!(home.text("err").contains(cause), "{what}: {}", home.text("err"));
    };
    for (what, [side, countries, forces], cause) in [
        ("A map of 1,900 hexes each way", [1_900, 2, 1], "400"),
        ("2,000 countries", [400, 2_000, 1], "64"),
        ("30,000 forces", [20, 2, 30_000], "5000"),
    ] {
        lay_out(home, side, countries, forces);
        refuse(what, NEW, cause);
    }
    let sides = r#"sides: [(name: "Blue", capital: "Fort 0"), (name: "Red", capital: "Fort 1")]"#;
    for (what, rules, [side, places, forces], cause) in [
        ("2,000 towns for the Couriers rules", "Couriers", [200, 2_000, 1], "at most 400"),
        ("80,000 forces for the Districts rules", "Districts", [20, 2, 80_000], "at most 100"),
    ] {
        lay_out(home, side, places, 1);
        let forces = repeat(forces, |at| format!("(name: \"Army {at}\", role: \"Crown\"),\n"));
        home.write("test.scenario.ron", format!("(format: 1, name: \"Test\", rules: {rules}, map: \"test.map.ron\", {sides}, forces: [{forces}])"));
        refuse(what, NEW, cause);
    }
    lay_out(home, 20, 2, 1);
    home.ok(NEW);
    write_a_sheet(home, 1, 700_000);
    refuse("A route of 700,000 hexes", ORDERS, "1000");
    write_a_sheet(home, 200_000, 1);
    refuse("A sheet of 200,000 rows", ORDERS, "10000");
    let mut workbook = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    workbook.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    for _ in 0..1_000 {
        workbook.write_all(&[b' '; 1_000_000]).unwrap();
    }
    home.write("packed.xlsx", workbook.finish().unwrap().into_inner());
    refuse("A workbook that unpacks to 1 GB", "orders test.save packed.xlsx --as Blue", "limit");
    home.write("deep.scenario.ron", format!("(format: 1, forces: {}", "[".repeat(3_000_000)));
    refuse("3 million open brackets", "check deep.scenario.ron", "nested");
    for name in ["vast.map.ron", "vast.save"] {
        std::fs::File::create(home.path(name)).unwrap().set_len(10 << 30).unwrap();
    }
    refuse("A map of 10 GB", "check vast.map.ron", "limit");
    refuse("A save of 10 GB", "show vast.save", "limit");
    home.ok("pack test.scenario.ron -o vast.musket");
    std::fs::File::options().write(true).open(home.path("vast.musket")).unwrap().set_len(10 << 30).unwrap();
    refuse("A pack of 10 GB", "check vast.musket", "limit");
    home.write("deep.musket", format!("PackedScenario(format: 1, scenario: {}", "[".repeat(3_000_000)));
    refuse("A pack of 3 million open brackets", "check deep.musket", "nested");
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..1_000).for_each(|_| packer.write_all(&[b' '; 1_000_000]).unwrap());
    home.write("packed.save", packer.finish().unwrap());
    refuse("A save that unpacks to 1 GB", "show packed.save", "limit");
}

fn below_the_limits(home: &TestHome) {
    println!("\n| | Usual | Ten times | A hundred times |\n|---|---|---|---|");
    let row = |what: &str, run: &dyn Fn(usize) -> Option<String>| {
        println!(
            "| {what} | {} |",
            [1, 10, 100].map(|times| run(times).unwrap_or("past the limit".into())).join(" | ")
        );
    };
    let a_week = |side, countries, forces| {
        lay_out(home, side, countries, forces);
        Some(measure(home, "simulate test.scenario.ron --games 1 --weeks 1 --seat Blue=idle", 0))
    };
    row("Reading and playing a week: 1,000 hexes", &|times| a_week((1_000 * times).isqrt(), 2, 10));
    row("The same: 6 countries", &|times| {
        if times <= 10 { a_week(30, 6 * times, 10) } else { None }
    });
    row("The same: 50 forces", &|times| a_week(30, 2, 50 * times));
    row("Packing, and then checking the pack: 1,000 hexes", &|times| {
        lay_out(home, (1_000 * times).isqrt(), 2, 10);
        let packing = measure(home, "pack test.scenario.ron -o test.musket --force", 0);
        Some(format!("{packing}; {}", measure(home, "check test.musket", 0)))
    });
    let a_sheet = |rows, hexes| {
        lay_out(home, 30, 2, rows);
        home.ok(NEW);
        write_a_sheet(home, rows, hexes);
        Some(measure(home, ORDERS, 0))
    };
    row("Handing in orders for 10 forces", &|times| a_sheet(10 * times, 10));
    row("The same: routes of 10 hexes", &|times| a_sheet(10, 10 * times));
}

fn at_the_limits(home: &TestHome) {
    println!("\n| Doing | Costs |\n|---|---|");
    let rows = repeat(400, |_| format!("\"{}\",\n", ".whF".repeat(100)));
    home.write("big.map.ron", format!("(format: 1, name: \"Big\", terrain: [{rows}], fortresses: [])"));
    for (how, options) in
        [("as `.pdf`", "-o big.pdf"), ("as `.png`", "-o big.png"), ("tiled, as `.pdf`", "-o big.pdf --tiled")]
    {
        let costs = measure(home, &format!("print big.map.ron {options}"), 0);
        println!("| Printing a map of 400 by 400 {how} | {costs} |");
    }
    lay_out(home, 400, 64, 10);
    let aims = repeat(200, |at| {
        format!(
            "(alliance: \"Land {}\", text: \"Win.\", points: 1, goal: WinBattle(against: 0, grade: Minor)),",
            1 + at % 63
        )
    });
    let scenario = home.text("test.scenario.ron").replace("forces: [", &format!("aims: [{aims}], forces: ["));
    home.write("test.scenario.ron", scenario);
    let costs = measure(home, "check test.scenario.ron", 0);
    println!("| Checking 200 aims of 64 countries on a map of 400 by 400 | {costs} |");
    let crowd = repeat(800, |at| {
        let (country, hex) = [("Blue", "0305"), ("Red", "0306")][at % 2];
        format!(
            "(name: \"F{at}\", country: \"{country}\", kind: Detachment, hex: \"{hex}\", units: [(arm: Foot, class: Line)]),\n"
        )
    });
    let scenario = home.text("examples/ford.scenario.ron").replace("forces: [", &format!("forces: [{crowd}"));
    home.write("examples/crowd.scenario.ron", scenario);
    for choice in ["Pass", "Fight"] {
        home.ok("new examples/crowd.scenario.ron -o crowd.save --force --as Blue --as Red --seed 1");
        home.write(
            "test.csv",
            format!("Force,Route,On contact\n{}", repeat(400, |at| format!("F{},0306,{choice}\n", at * 2))),
        );
        home.ok("orders crowd.save test.csv --as Blue");
        let run = cost(home, home.command("resolve crowd.save --auto --every-die 10"));
        assert!(run.status == 0, "{}", home.text("err"));
        println!(
            "| A week in which 800 forces meet in one hex, with the order {choice}, once | {} ms, {} MB |",
            run.time.as_millis(),
            run.peak_mb
        );
    }
}

fn main() {
    let home = TestHome::new();
    past_the_limits(&home);
    below_the_limits(&home);
    at_the_limits(&home);
}
