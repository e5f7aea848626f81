//! Cutting a large hall into sections that a phone can draw.

use ticketing::halls::{Seat, geometry};

use super::names;

/// A hall of up to this many seats is shown whole.
const SHOWN_WHOLE: usize = 2_000;
const SECTION_SEATS: usize = 1_200;
const SECTION_WIDTH: usize = 42;

/// Rows of positions in the plan. Each row runs from one end to the other.
pub(super) type Rows = Vec<Vec<usize>>;

/// A section is a zone, or a block of a zone that is too large.
pub(super) fn split(seats: &[Seat]) -> Vec<(String, Rows)> {
    let positions: Vec<_> = (0..seats.len()).filter(|&seat| !seats[seat].place.is_unreserved()).collect();
    let zones = positions.chunk_by(|&a, &b| seats[a].place.zone == seats[b].place.zone);
    let zones = zones.map(|zone| {
        let rows = zone.chunk_by(|&a, &b| seats[a].place.row == seats[b].place.row);
        (&seats[zone[0]].place.zone, rows.map(|row| geometry::end_to_end(seats, row)).collect::<Rows>())
    });
    if positions.len() <= SHOWN_WHOLE {
        return vec![(String::new(), zones.flat_map(|(_, rows)| rows).collect())];
    }
    zones.flat_map(|(name, rows)| blocks(seats, name, rows)).collect()
}

fn blocks(seats: &[Seat], zone: &str, rows: Rows) -> Vec<(String, Rows)> {
    if rows.iter().map(Vec::len).sum::<usize>() <= SECTION_SEATS {
        return vec![(zone.to_owned(), rows)];
    }
    let longest = rows.iter().map(Vec::len).max().unwrap_or(1);
    let widest = SECTION_WIDTH.max(SECTION_SEATS / rows.len());
    let columns = longest.div_ceil(widest);
    let bands = rows.len().div_ceil(SECTION_SEATS / longest.div_ceil(columns));

    let mut blocks = Vec::new();
    for band in rows.chunks(rows.len().div_ceil(bands)) {
        for column in 0..columns {
            let part =
                |row: &Vec<usize>| row[row.len() * column / columns..row.len() * (column + 1) / columns].to_vec();
            let block: Rows = band.iter().map(part).filter(|row| !row.is_empty()).collect();
            let (Some(front), Some(back)) = (block.first(), block.last()) else { continue };
            let (first, last) = (&seats[front[0]].place, &seats[front[front.len() - 1]].place);
            let rows = names::rows(first, &seats[back[0]].place);
            blocks.push((if columns > 1 { names::part_of_rows(&rows, first, last) } else { rows }, block));
        }
    }
    blocks
}
