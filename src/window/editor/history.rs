//! Undo and redo, without limit.

pub struct History<T> {
    earlier: Vec<T>,
    /// The last finished change.
    pub present: T,
    undone: Vec<T>,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(present: T) -> Self {
        Self { earlier: Vec::new(), present, undone: Vec::new() }
    }

    /// Returns whether it was a change.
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
        self.undone.extend(self.earlier.pop().map(|earlier| std::mem::replace(&mut self.present, earlier)));
    }

    pub fn redo(&mut self) {
        self.earlier.extend(self.undone.pop().map(|later| std::mem::replace(&mut self.present, later)));
    }
}
