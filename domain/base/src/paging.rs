//! One page of a long list.

pub const PAGE_SIZE: usize = 50;

/// A query asks for one row more than a page, to learn whether another page follows.
pub const FETCH: i64 = PAGE_SIZE as i64 + 1;

#[derive(Debug)]
pub struct Page<T, Cursor> {
    pub items: Vec<T>,
    /// Pass this back to get the page after.
    pub next: Option<Cursor>,
}

impl<T> Page<T, u32> {
    /// For a list whose cursor is a count of rows to skip.
    pub fn after(skip: u32, items: Vec<T>) -> Self {
        Self::cut(items, |_| skip.saturating_add(PAGE_SIZE as u32))
    }
}

impl<T, Cursor> Page<T, Cursor> {
    pub fn cut(mut items: Vec<T>, cursor: impl Fn(&T) -> Cursor) -> Self {
        let more = items.len() > PAGE_SIZE;
        items.truncate(PAGE_SIZE);
        Self { next: items.last().filter(|_| more).map(cursor), items }
    }
}
