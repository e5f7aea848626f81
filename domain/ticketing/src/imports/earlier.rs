//! Knowing a booking that an earlier import made, also if its lines have been corrected since.

use base::{
    Result,
    ids::{BookingId, PerformanceId},
};
use sqlx::PgExecutor;

use super::entry::Entry;

pub(super) struct Earlier {
    pub id: BookingId,
    pub reference: String,
    pub is_live: bool,
    /// The one that it was imported for, and the one that it has now.
    dates: Vec<PerformanceId>,
    old_reference: Option<String>,
    /// None once its customer has been erased.
    contents: Option<String>,
    likeness: Vec<String>,
}

/// An entry, as far as it is compared.
struct Sought<'a> {
    entry: &'a Entry,
    contents: String,
    likeness: Vec<String>,
}

/// The surest first. Each is tried on all the entries before the next, and a booking is matched only once.
const SIGNS: [fn(&Earlier, &Sought) -> bool; 5] = [
    |old, new| old.is_for_the_date(new) && old.has_the_reference(new),
    |old, new| old.may_be(new) && old.contents.as_ref() == Some(&new.contents),
    |old, new| old.may_be(new) && old.has_the_name(new),
    |old, new| old.may_be(new) && old.likeness.iter().any(|detail| new.likeness.contains(detail)),
    |old, new| old.has_the_reference(new) && old.has_the_name(new),
];

impl Earlier {
    /// Those that any of `entries` may be. A cancelled one counts, or an old sheet would bring it back.
    pub async fn load(db: impl PgExecutor<'_>, entries: &[&Entry]) -> Result<Vec<Self>> {
        let earlier = sqlx::query_as!(
            Self,
            r#"select booking.id, reference, old_reference, contents, likeness, status = 'confirmed' as "is_live!",
                      array[imported.performance_id, booking.performance_id] as "dates!: Vec<PerformanceId>"
               from imported_booking as imported join booking on booking.id = booking_id
               where imported.performance_id = any($1) or booking.performance_id = any($1) or old_reference = any($2)
               order by booking.id"#,
            &Vec::from_iter(entries.iter().map(|entry| entry.date.0)),
            &Vec::from_iter(entries.iter().filter_map(|entry| entry.reference.clone())),
        );
        Ok(earlier.fetch_all(db).await?)
    }

    /// Takes out, for each entry, the booking that was made of it.
    pub fn matched<'a>(unmatched: &mut Vec<Self>, entries: impl Iterator<Item = &'a Entry>) -> Vec<Option<Self>> {
        let sought = entries.map(|entry| Sought { entry, contents: entry.contents(), likeness: entry.likeness() });
        let mut pairs = Vec::from_iter(sought.map(|new| (new, None::<Self>)));
        for is_sign in SIGNS {
            for (new, found) in pairs.iter_mut().filter(|(_, found)| found.is_none()) {
                *found = unmatched.iter().position(|old| is_sign(old, new)).map(|place| unmatched.remove(place));
            }
        }
        pairs.into_iter().map(|(_, found)| found).collect()
    }

    pub fn was_made_of_just(&self, entry: &Entry) -> bool {
        self.dates.contains(&entry.date) && self.contents.as_ref().is_none_or(|contents| *contents == entry.contents())
    }

    fn is_for_the_date(&self, new: &Sought) -> bool {
        self.dates.contains(&new.entry.date)
    }

    fn has_the_reference(&self, new: &Sought) -> bool {
        self.old_reference.is_some() && self.old_reference == new.entry.reference
    }

    fn has_the_name(&self, new: &Sought) -> bool {
        self.likeness.first() == new.likeness.first()
    }

    /// Two references are two bookings.
    fn may_be(&self, new: &Sought) -> bool {
        self.is_for_the_date(new) && (self.old_reference.is_none() || new.entry.reference.is_none())
    }
}
