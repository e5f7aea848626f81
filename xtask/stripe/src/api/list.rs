//! A page of a list, newest first.

use serde_json::{Value, json};

use super::{Params, Refusal};

/// What a list is narrowed by. The record is shown only if it is on the page.
pub struct Entry<'a, T> {
    pub id: &'a str,
    pub created: i64,
    pub record: &'a T,
}

/// `entries` has the oldest first.
pub fn page<'a, T: 'a>(
    url: &str,
    mut params: Params,
    entries: impl DoubleEndedIterator<Item = Entry<'a, T>>,
    show: impl Fn(&T) -> Value,
) -> Result<Value, Refusal> {
    let limit = usize::try_from(params.number("limit", 1..=100)?.unwrap_or(10)).unwrap_or_default();
    let after = params.id("starting_after")?;
    let mut time = |name| params.number(name, 0..=i64::MAX - 1);
    let first = time("created[gte]")?.max(time("created[gt]")?.map(|time| time + 1)).unwrap_or(0);
    let end = [time("created[lt]")?, time("created[lte]")?.map(|time| time + 1)].into_iter().flatten().min();
    params.finish()?;

    let mut entries = entries.rev();
    if let Some(after) = after {
        entries.find(|entry| entry.id == after).ok_or_else(|| Refusal::missing(&after).with_status(400))?;
    }
    let mut entries = entries.filter(|entry| (first..end.unwrap_or(i64::MAX)).contains(&entry.created));
    let data: Vec<_> = entries.by_ref().take(limit).map(|entry| show(entry.record)).collect();
    Ok(json!({ "object": "list", "data": data, "has_more": entries.next().is_some(), "url": url }))
}
