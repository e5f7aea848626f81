//! Telling a corrected name from somebody else's.

use base::text;

use crate::orders::{Booking, order::Guest};

/// A slip is small, or leaves the reading as it was. It does not come with another address or number.
pub(super) fn is_someone_else(old: &Booking, new: &Guest) -> bool {
    if old.name.is_empty() || text::search_key(&old.name) == text::search_key(&new.name) {
        return false;
    }
    let is_reached_elsewhere =
        old.email.is_some() && old.email != new.email || old.phone.is_some() && old.phone != new.phone;
    let (was, is) = old.reading.as_ref().zip(new.reading.as_ref()).unwrap_or((&old.name, &new.name));
    is_reached_elsewhere || !are_alike(was, is)
}

/// One is part of the other, or at most a letter in four differs, in any order.
fn are_alike(one: &str, other: &str) -> bool {
    let mut keys = [one, other].map(text::search_key);
    keys.sort_by_key(|key| key.chars().count());
    let [shorter, longer] = keys;
    let mut unmatched = Vec::from_iter(longer.chars());
    let allowed = (unmatched.len() / 4).max(1).min(unmatched.len().saturating_sub(1));
    for letter in shorter.chars() {
        if let Some(index) = unmatched.iter().position(|&each| each == letter) {
            unmatched.swap_remove(index);
        }
    }
    longer.contains(&shorter) || unmatched.len() <= allowed
}

#[cfg(test)]
mod tests {
    use super::are_alike;

    #[test]
    fn a_slip_is_alike_and_a_relative_is_not() {
        for (one, other) in [("Bne", "Ben"), ("Ben", "Ben Ito"), ("斉藤", "齋藤"), ("Jon Smyth", "John Smith")] {
            assert!(are_alike(one, other), "{one}");
        }
        for (one, other) in [("Ben Ito", "Cho Ito"), ("田中花子", "田中太郎"), ("林", "森")] {
            assert!(!are_alike(one, other), "{one}");
        }
    }
}
