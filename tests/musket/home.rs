//! A temporary folder in which a test runs the built `musket` program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A temporary folder with a copy of the examples, used as the program's working folder and as `MUSKET_HOME`.
pub struct TestHome(TempDir);

/// The exit status of one run of `musket`, and what it printed on standard output and standard error.
pub struct CommandOutput {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl TestHome {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::create_dir(home.path("examples")).unwrap();
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples")).unwrap().flatten() {
            fs::copy(file.path(), home.path("examples").join(file.file_name())).unwrap();
        }
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// A command that runs `musket` in this folder with these space-separated arguments, and with no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_musket"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env("MUSKET_HOME", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    pub fn run(&self, arguments: &str) -> CommandOutput {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        CommandOutput {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Runs `musket`, asserts that it succeeds, and returns its standard output.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "musket {arguments}\n{}{}", run.out, run.err);
        run.out
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }
}

/// A force's hex and points in the output of `show --json`.
pub fn force(position: &Value, name: &str) -> (String, f64) {
    let force = position["forces"].as_array().unwrap().iter().find(|force| force["name"] == name).unwrap();
    (force["hex"].as_str().unwrap().into(), force["points"].as_f64().unwrap())
}
