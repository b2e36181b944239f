//! What one side has seen, and the playback of what it has yet to.

use std::collections::VecDeque;

use crate::campaign::{Campaign, Dispatch, Weight};
use crate::rules::contest::{Contest, Counter, Picture, Side, System};

const SLIDE_SECONDS: f32 = 0.4;

pub struct Frame<S> {
    pub war: S,
    pub picture: Picture,
    /// How many of the reel's dispatches had come by then.
    pub told: usize,
    seconds: f32,
}

pub struct Reel<S> {
    side: Side,
    pub dispatches: Vec<Dispatch>,
    bookmark: usize,
    pub shown: Frame<S>,
    /// The counters of the frame before, which slide to their new places.
    pub before: Vec<Counter>,
    elapsed: f32,
    coming: VecDeque<Frame<S>>,
}

impl<S: System> Reel<S> {
    pub fn new(game: &Contest<S>, side: Side) -> Self {
        let war = game.war.seen_by(side);
        let dispatches = game.dispatches(side.viewer(), 0);
        let shown = Frame { picture: war.picture(game.board()), war, told: dispatches.len(), seconds: 0.0 };
        let (before, coming) = Default::default();
        Self { side, dispatches, bookmark: game.bookmark(), shown, before, elapsed: SLIDE_SECONDS, coming }
    }

    /// Adds the game as it now stands. A step that shows the side nothing takes no time.
    pub fn film(&mut self, game: &Contest<S>) {
        let news =
            game.dispatches(self.side.viewer(), std::mem::replace(&mut self.bookmark, game.bookmark()));
        let war = game.war.seen_by(self.side);
        let picture = war.picture(game.board());
        let last = &self.coming.back().unwrap_or(&self.shown).picture;
        let has_moved = picture
            .counters
            .iter()
            .any(|it| last.counters.iter().any(|was| was.id == it.id && was.hex != it.hex));
        let reading = |it: &Dispatch| match it.weight {
            Weight::Grave => 1.5_f32,
            Weight::Notable => 0.8,
            Weight::Routine if it.kind == "battle" => 0.8,
            Weight::Routine => 0.3,
        };
        let seconds = news.iter().map(reading).fold(if has_moved { SLIDE_SECONDS } else { 0.0 }, f32::max);
        self.dispatches.extend(news);
        self.coming.push_back(Frame { war, picture, told: self.dispatches.len(), seconds });
    }

    /// What the player does is shown at once.
    pub fn stop_waiting(&mut self) {
        self.shown.seconds = 0.0;
    }

    pub fn advance(&mut self, seconds: f32) {
        self.elapsed += seconds;
        while self.elapsed >= self.shown.seconds
            && let Some(next) = self.coming.pop_front()
        {
            let last = std::mem::replace(&mut self.shown, next);
            // A frame of no length does not cut short a slide.
            if self.shown.seconds > 0.0 {
                self.before = last.picture.counters;
                self.elapsed = if seconds.is_finite() { 0.0 } else { seconds };
            }
        }
    }

    pub fn is_playing(&self) -> bool {
        !self.coming.is_empty()
    }

    /// From 0 to 1.
    pub fn slide(&self) -> f32 {
        (self.elapsed / SLIDE_SECONDS).min(1.0)
    }
}
