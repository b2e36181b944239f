//! The time and memory that a week takes with every country at `general`, and how `simulate` uses two cores. Linux only.

// The tests use the rest of it.
#[allow(dead_code)]
#[path = "../tests/musket/desk.rs"]
mod desk;

use std::process::Stdio;
use std::time::{Duration, Instant};

use desk::Desk;

struct Run {
    out: Vec<u8>,
    timing: String,
    time: Duration,
    peak_mb: u64,
}

fn simulate(arguments: &str, cores: u8) -> Run {
    let (desk, start, mut peak_kb) = (Desk::new(), Instant::now(), 0);
    let mut command = desk.command(&format!("simulate {arguments} --timing --json"));
    command
        .env("RAYON_NUM_THREADS", cores.to_string())
        .stdout(std::fs::File::create(desk.path("out")).unwrap());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak_kb = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok())
            .unwrap_or(peak_kb);
        std::thread::sleep(Duration::from_millis(10));
    }
    let (time, timing) =
        (start.elapsed(), String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap());
    Run { out: desk.read("out"), timing: timing.trim().into(), time, peak_mb: peak_kb * 1024 / 1_000_000 }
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
            "{scenario}, {games} games of up to {weeks} weeks. {}. Peak memory {} MB",
            run.timing, run.peak_mb
        );
        run.timing.split(' ').nth(3).unwrap().parse().unwrap()
    };
    median("random-12-1-10000", 192, 5);
    let [small, large] = [median("random-2-1-1000", 96, 200), median("random-20-1-10000", 96, 10)];
    println!("From the one to the other: {:.1} times", large / small);
}
