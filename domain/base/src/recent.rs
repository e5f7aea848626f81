//! A cache small enough for each of 50,000 seats to have one.

use std::sync::{Mutex, PoisonError};

/// The `KEPT` values that were last asked for, the latest first.
pub struct Recent<Key, Value, const KEPT: usize>(Mutex<Vec<(Key, Value)>>);

impl<Key, Value, const KEPT: usize> Default for Recent<Key, Value, KEPT> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: PartialEq, Value: Clone, const KEPT: usize> Recent<Key, Value, KEPT> {
    pub fn get_or_make(&self, key: Key, make: impl FnOnce(&Key) -> Value) -> Value {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match kept.iter().position(|(known, _)| *known == key) {
            Some(index) => kept[..=index].rotate_right(1),
            None => {
                let value = make(&key);
                kept.truncate(KEPT - 1);
                kept.insert(0, (key, value));
            }
        }
        kept[0].1.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_in_use_is_made_once_however_many_others_pass() {
        let recent = Recent::<u8, &str, 3>::default();
        recent.get_or_make(0, |_| "first");
        for other in 1..10 {
            assert_eq!(recent.get_or_make(other, |_| "other"), "other");
            assert_eq!(recent.get_or_make(0, |_| "again"), "first");
        }
        assert_eq!(recent.get_or_make(7, |_| "again"), "again");
    }
}
