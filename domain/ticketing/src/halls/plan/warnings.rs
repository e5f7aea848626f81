//! What a plan is allowed to have, but probably was not meant to.

use std::collections::{HashMap, HashSet};

use base::{
    messages::{A_FEW, Message, Value, some_of},
    msg, text,
};

use super::{Category, Plan};

impl Plan {
    pub fn warnings(&self) -> Vec<Value> {
        let mut spots = HashSet::new();
        let seats = self.seats.iter().filter(|seat| !seat.place.is_unreserved());
        let hidden = seats.filter(|seat| !spots.insert((seat.at.x.to_bits(), seat.at.y.to_bits())));
        let hidden = some_of(hidden.map(|seat| &seat.place));
        let mut warnings = Vec::from_iter((!hidden.is_empty()).then(|| msg!("plan-seats-overlap", hidden)));

        let mut by_color = HashMap::new();
        warnings.extend(self.categories.iter().filter_map(|Category { name, color }| {
            let other = by_color.insert(color, name)?;
            Some(msg!("plan-same-colour", other, name))
        }));

        let zones = || self.seats.chunk_by(|a, b| a.place.zone == b.place.zone);
        let rows = || self.seats.chunk_by(|a, b| (&a.place.zone, &a.place.row) == (&b.place.zone, &b.place.row));
        let zone_names = twins(zones().map(|zone| &zone[0].place.zone), text::search_key);
        let categories = twins(self.categories.iter().map(|category| &category.name), text::search_key);
        let row_names = zones().flat_map(|zone| {
            let names = zone.chunk_by(|a, b| a.place.row == b.place.row).map(|row| &row[0].place.row);
            twins(names, label_key).map(|pair| msg!("plan-twins-in-zone", pair, zone = zone[0].place.zone))
        });
        let numbers = rows().flat_map(|row| {
            let numbers = twins(row.iter().map(|seat| &seat.place.number), label_key);
            numbers.map(|pair| msg!("plan-twins-in-row", pair, zone = row[0].place.zone, row = row[0].place.row))
        });
        warnings.extend(spelt_apart("zones", zone_names));
        warnings.extend(spelt_apart("categories", categories));
        warnings.extend(spelt_apart("rows", row_names));
        warnings.extend(spelt_apart("seats", numbers));
        warnings.into_iter().map(Value::Message).collect()
    }
}

/// Each pair of names that have one key.
fn twins<'a>(names: impl Iterator<Item = &'a String>, key: fn(&str) -> String) -> impl Iterator<Item = Message> {
    let mut seen = HashMap::new();
    names.filter_map(move |name| Some(msg!("plan-twins", other = seen.insert(key(name), name)?, name)))
}

/// A warning for each of the first few pairs, and one for the rest.
fn spelt_apart(kind: &str, mut pairs: impl Iterator<Item = Message>) -> Vec<Message> {
    let warning = |pair| msg!("plan-spelt-apart", pair, kind);
    let mut warnings: Vec<_> = pairs.by_ref().take(A_FEW).map(warning).collect();
    let more = pairs.count();
    warnings.extend((more > 0).then(|| msg!("plan-more-spelt-apart", more, kind)));
    warnings
}

/// The same for "a" and "A", "01" and "1", and "A-1" and "A1", but not for "1-12" and "11-2".
fn label_key(label: &str) -> String {
    let key = text::seat_key(label);
    let runs = key.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let unpadded = runs.flat_map(|run| &run[run.iter().take_while(|&&byte| byte == b'0').count().min(run.len() - 1)..]);
    String::from_utf8_lossy(&unpadded.copied().collect::<Vec<_>>()).into_owned()
}
