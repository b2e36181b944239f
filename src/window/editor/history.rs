//! Undo and redo, without limit.

/// Every earlier and undone version of a value, for undo and redo.
pub struct UndoHistory<T> {
    earlier: Vec<T>,
    /// The value after the last recorded change, undo or redo.
    pub present: T,
    undone: Vec<T>,
}

impl<T: Clone + PartialEq> UndoHistory<T> {
    pub fn new(present: T) -> Self {
        Self { earlier: Vec::new(), present, undone: Vec::new() }
    }

    /// Makes `now` the present version, unless it is that already. Returns whether it differed.
    pub fn record(&mut self, now: &T) -> bool {
        let is_new = *now != self.present;
        if is_new {
            self.earlier.push(std::mem::replace(&mut self.present, now.clone()));
            self.undone.clear();
        }
        is_new
    }

    pub fn len(&self) -> usize {
        self.earlier.len()
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.earlier.pop() {
            self.undone.push(std::mem::replace(&mut self.present, earlier));
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.undone.pop() {
            self.earlier.push(std::mem::replace(&mut self.present, later));
        }
    }
}
