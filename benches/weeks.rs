//! Measures the time and memory that a week takes when the `general` computer player has every country, and
//! when a `marshal` has one, and how much faster `simulate` is on two cores. Linux only.

mod support;

use std::time::Duration;

use support::{CommandCost, TestHome, cost};

/// The output, running time and peak memory of one `musket simulate` command.
struct SimulationRun {
    out: Vec<u8>,
    timing: String,
    time: Duration,
    peak_mb: u64,
}

fn simulate(arguments: &str, cores: u8) -> SimulationRun {
    let home = TestHome::new();
    let mut command = home.command(&format!("simulate {arguments} --timing --json"));
    command.env("RAYON_NUM_THREADS", cores.to_string());
    let CommandCost { time, peak_mb, .. } = cost(&home, command);
    SimulationRun { out: home.read("out"), timing: home.text("err").trim().into(), time, peak_mb }
}

fn main() {
    let [one, two] = [1, 2].map(|cores| simulate("silesia-1757 --games 200", cores));
    println!("silesia-1757. {}", one.timing);
    assert!(one.out == two.out, "the results differ");
    println!(
        "On two cores: {:.2} times as fast, with the same results",
        one.time.as_secs_f64() / two.time.as_secs_f64()
    );
    let median = |scenario: &str, weeks: u32, games: u32| -> f64 {
        let run = simulate(&format!("{scenario} --games {games} --weeks {weeks}"), 1);
        println!(
            "{scenario}, {games} games of up to {weeks} turns. {}. Peak memory {} MB",
            run.timing, run.peak_mb
        );
        run.timing.split(' ').nth(3).unwrap().parse().unwrap()
    };
    // One game at a time, since a thread that waits inside a marshal's week may take up another game.
    for (scenario, country) in [("silesia-1757", "Austria"), ("europe-1805", "France")] {
        let run = simulate(&format!("{scenario} --games 1 --weeks 36 --seat {country}=marshal"), 2);
        println!("{scenario}, with a marshal for {country}. {}. Peak memory {} MB", run.timing, run.peak_mb);
    }
    median("danube-1805", 121, 20);
    median("random-12-1-10000", 192, 5);
    let [small, large] = [median("random-2-1-1000", 96, 200), median("random-20-1-10000", 96, 10)];
    println!("From the one to the other: {:.1} times", large / small);
}
