//! The window's hold on the game, which is away on another thread while a week is worked out and saved.

use std::{path::PathBuf, thread::JoinHandle};

use crate::{
    campaign::{Campaign, Umpiring},
    files::Problem,
    rules::horse_and_musket::Game,
    window::saves::Saves,
};

pub enum Umpire {
    Ready(Box<Game>),
    Playing(JoinHandle<(Box<Game>, Result<(), Problem>)>),
    /// The thread failed. The last autosave is all that is left.
    Lost,
}

impl Umpire {
    pub fn game(&mut self) -> Option<&mut Game> {
        if let Self::Ready(game) = self { Some(game) } else { None }
    }

    pub fn play(&mut self, until_news: bool, saves: Saves, autosave: PathBuf) {
        let Self::Ready(mut game) = std::mem::replace(self, Self::Lost) else { return };
        *self = Self::Playing(std::thread::spawn(move || {
            if until_news {
                game.play_until_news(Umpiring::default())
            } else {
                game.play(Umpiring::default())
            };
            let saved = saves.write(&autosave, &game.to_save());
            (game, saved)
        }));
    }

    pub fn is_playing(&self) -> bool {
        matches!(self, Self::Playing(_))
    }

    pub fn has_finished(&self) -> bool {
        matches!(self, Self::Playing(thread) if thread.is_finished())
    }

    /// Takes the game back, waiting if need be. `None` if it was not away; otherwise whatever went wrong.
    pub fn collect(&mut self) -> Option<Result<(), String>> {
        match std::mem::replace(self, Self::Lost) {
            Self::Playing(thread) => Some(match thread.join() {
                Ok((game, saved)) => {
                    *self = Self::Ready(game);
                    saved.map_err(|problem| format!("The autosave failed.\n\n{problem}"))
                }
                Err(_) => {
                    Err("The week could not be worked out. Load the autosave to go back to its start.".into())
                }
            }),
            other => {
                *self = other;
                None
            }
        }
    }
}
