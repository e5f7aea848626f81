//! What can be done to a draft, and why it may be refused.

use crate::{Draft, Fault, Numbering, Piece, Point, Seat, Selection, Zone};

/// Most act on the selection. A `first_row` that is empty means the next label that the zone has free.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Behind all that is there.
    AddRows {
        zone: Zone,
        first_row: String,
    },
    /// As many seats as fit, with the name, category, curve and numbering of `zone`.
    DrawRow {
        zone: Zone,
        first_row: String,
        from: Point,
        to: Point,
    },
    AddWords {
        text: String,
        is_boxed: bool,
    },
    /// As further rows of the same zones.
    CopyBehind,
    /// To the other side of the hall, as further seats of the same rows.
    CopyAcross,
    Move(Point),
    /// Degrees clockwise.
    Turn(f64),
    /// By a factor across, and one from front to back.
    Stretch(Point),
    /// Brings the ends of the rows towards the stage, by this share of their width.
    Bend(f64),
    /// On the left of the selected seats, in each of their rows.
    OpenAisle,
    Delete,
    SetZone(String),
    LabelRows {
        first_row: String,
    },
    Renumber {
        numbering: Numbering,
        first: u16,
    },
    /// Without a colour, the category keeps its own or gets a spare one.
    Paint {
        category: String,
        color: Option<String>,
    },
    Mark(Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    NothingSelected,
    Unnamed,
    /// It would be deleted or get another name.
    Sold(Box<Seat>),
    Twice(Box<Seat>),
    TooManySeats,
    /// Several rows cannot be counted on from the label that was given.
    NoSeries,
    AreaStays,
    Zone(String, Fault),
}

pub(crate) type Outcome<T = ()> = Result<T, Refusal>;

impl Edit {
    /// Returns what is selected afterwards. A refusal may leave `draft` half changed.
    pub(crate) fn apply(self, draft: &mut Draft, selection: &Selection) -> Outcome<Selection> {
        let some = || if selection.is_empty() { Err(Refusal::NothingSelected) } else { Ok(selection) };
        let rows = Some(draft.rows(selection.iter().copied())).filter(|rows| !rows.is_empty());
        let rows = rows.ok_or(Refusal::NothingSelected);
        match self {
            Self::AddRows { zone, first_row } => return draft.add_rows(&zone, &first_row),
            Self::DrawRow { zone, first_row, from, to } => return draft.draw_row(zone, &first_row, from, to),
            Self::AddWords { text, is_boxed } => return Ok(draft.add_words(given(&text)?, is_boxed)),
            Self::CopyBehind => return draft.copy_behind(&rows?),
            Self::CopyAcross => return Ok(draft.copy_across(&rows?)),
            Self::Delete => return delete(draft, some()?),
            Self::Move(step) => draft.place(some()?, |at| at + step),
            Self::Turn(degrees) => draft.turn(some()?, degrees),
            Self::Stretch(factors) => draft.stretch(some()?, factors),
            Self::Bend(share) => draft.bend(&rows?.concat(), share),
            Self::OpenAisle => draft.open_aisle(&rows?),
            Self::LabelRows { first_row } => draft.label_rows(&rows?, &named(&first_row)?)?,
            Self::Renumber { numbering, first } => rows?.iter().for_each(|row| draft.renumber(row, numbering, first)),
            Self::SetZone(zone) => {
                let zone = named(&zone)?;
                rows?.concat().into_iter().for_each(|seat| draft.seats[seat].zone.clone_from(&zone));
            }
            Self::Paint { category, color } => draft.paint(&rows?.concat(), named(&category)?, color),
            Self::Mark(mark) => rows?.concat().into_iter().for_each(|seat| draft.seats[seat].mark.clone_from(&mark)),
        }
        Ok(selection.clone())
    }
}

/// With full-width letters and digits narrowed, as the server will have it. Or "１階" would pass for a second zone.
pub(crate) fn named(typed: &str) -> Outcome<String> {
    let narrowed = |letter: char| match letter {
        '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
        '\u{3000}' | '\u{a0}' => ' ',
        _ => letter,
    };
    given(&typed.chars().map(narrowed).collect::<String>())
}

fn given(typed: &str) -> Outcome<String> {
    Some(typed.trim().to_owned()).filter(|name| !name.is_empty()).ok_or(Refusal::Unnamed)
}

fn delete(draft: &mut Draft, selection: &Selection) -> Outcome<Selection> {
    // From the back, so that the indexes that are still to come stay true.
    for &piece in selection.iter().rev() {
        match piece {
            Piece::Shape(index) => drop(draft.shapes.remove(index)),
            Piece::Area(_) => return Err(Refusal::AreaStays),
            Piece::Seat(index) => drop(draft.seats.remove(index)),
        }
    }
    Ok(Selection::new())
}
