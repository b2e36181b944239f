//! Times the saving and loading of a `silesia-1757` campaign that has run for ten years.

mod support;

use std::time::{Duration, Instant};

use support::TestHome;

const WEEKS: usize = 480;
const RUNS: usize = 21;

/// The median and the longest time that the whole `musket` command takes, over `RUNS` runs.
fn time(home: &TestHome, arguments: &str) -> [Duration; 2] {
    let run = |_| {
        let start = Instant::now();
        home.ok(arguments);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(run).collect();
    times.sort();
    [times[RUNS / 2], times[RUNS - 1]]
}

fn main() {
    let home = TestHome::new();
    // The war is given no end, by a deadline or by a peace.
    let scenario = include_str!("../scenarios/silesia-1757.scenario.ron").replace("last_year: 1759,", "");
    home.write("long.scenario.ron", scenario);
    home.ok("new long.scenario.ron -o war.save --seed 1 --without peace");
    // No capital can be breached or starved, so all four countries fight for the whole ten years.
    home.ok("umpire war.save rule siege.breach.first 250");
    home.ok("umpire war.save rule supply.stores.first 1000000");
    for _ in 0..WEEKS {
        home.ok("resolve war.save");
    }
    let position = home.json("show war.save");
    assert!(position["year"] == 1767 && position["winner"].is_null());
    println!("The save: {} kB", home.read("war.save").len() / 1000);
    for (what, arguments) in
        [("Loading", "check war.save"), ("Loading, changing and saving", "umpire war.save stores Berlin 10")]
    {
        let [median, worst] = time(&home, arguments);
        println!("{what}: median {median:.0?}, worst {worst:.0?}, of {RUNS}");
    }
}
