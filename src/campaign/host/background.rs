//! Running a host on a thread of its own, so that the window stays alive while a turn is worked out.

use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Host;

/// A [`Host`] that is either at hand, or away on its thread.
pub struct HostThreadHandle {
    /// Both of these are `None` if the thread has panicked. The autosave is then all that is left.
    at_hand: Option<Host>,
    thread: Option<JoinHandle<Host>>,
    files_when_it_left: Vec<PathBuf>,
}

impl HostThreadHandle {
    pub fn new(host: Host) -> Self {
        Self { at_hand: Some(host), thread: None, files_when_it_left: Vec::new() }
    }

    pub fn at_hand(&mut self) -> Option<&mut Host> {
        self.at_hand.as_mut()
    }

    /// Sends the host to its thread to do the job. It does nothing if the host is not at hand.
    pub fn start(&mut self, job: impl FnOnce(&mut Host) + Send + 'static) {
        let Some(mut host) = self.at_hand.take() else { return };
        self.files_when_it_left = host.files();
        self.thread = Some(thread::spawn(move || {
            job(&mut host);
            host
        }));
    }

    pub fn is_working(&self) -> bool {
        self.thread.is_some()
    }

    /// Whether a job has finished, after waiting up to `patience` for it.
    pub fn finishes_within(&self, patience: Duration) -> bool {
        let Some(thread) = &self.thread else { return false };
        let start = Instant::now();
        while !thread.is_finished() && start.elapsed() < patience {
            thread::sleep(Duration::from_millis(1));
        }
        thread.is_finished()
    }

    /// Waits for the job to finish. Returns whether the host has just come back.
    pub fn collect(&mut self) -> bool {
        let Some(thread) = self.thread.take() else { return false };
        self.at_hand = thread.join().ok();
        self.at_hand.is_some()
    }

    /// Every file that the campaign is in or may come to be in, with the autosave last.
    pub fn files(&self) -> Vec<PathBuf> {
        self.at_hand.as_ref().map_or_else(|| self.files_when_it_left.clone(), Host::files)
    }
}
