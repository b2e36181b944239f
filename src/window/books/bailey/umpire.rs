//! The window's hold on the game, which is away on another thread while a week is worked out and saved.

use std::thread::JoinHandle;

use crate::campaign::{Campaign, Umpiring};
use crate::rules::bailey::Game;
use crate::window::autosave::Autosave;
use crate::window::keeper::Autosaved;

pub enum Umpire {
    Ready(Box<Game>),
    Playing(JoinHandle<(Box<Game>, Autosaved)>),
    /// The thread failed. The last autosave is all that is left.
    Lost,
}

impl Umpire {
    pub fn game(&mut self) -> Option<&mut Game> {
        if let Self::Ready(game) = self { Some(game) } else { None }
    }

    pub fn play(&mut self, until_news: bool, mut autosave: Autosave) {
        let Self::Ready(mut game) = std::mem::replace(self, Self::Lost) else { return };
        *self = Self::Playing(std::thread::spawn(move || {
            // Its past is kept by its file's name, so that is settled first. Writing it tells of any failure.
            autosave.claim().ok();
            let (_, kept) = autosave.earlier().play(&mut *game, Umpiring::default(), until_news);
            let saved = autosave.write(&game.to_save()).and(kept);
            (game, (autosave, saved))
        }));
    }

    pub fn is_playing(&self) -> bool {
        matches!(self, Self::Playing(_))
    }

    pub fn has_finished(&self) -> bool {
        matches!(self, Self::Playing(thread) if thread.is_finished())
    }

    /// Takes the game back, waiting if need be, and says how its autosave went. `None` if it has not come back.
    pub fn collect(&mut self) -> Option<Autosaved> {
        match std::mem::replace(self, Self::Lost) {
            Self::Playing(thread) => thread.join().ok().map(|(game, saved)| {
                *self = Self::Ready(game);
                saved
            }),
            other => {
                *self = other;
                None
            }
        }
    }
}
