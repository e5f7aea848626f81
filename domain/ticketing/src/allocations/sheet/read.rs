//! From a seller's sheet to the seats that come back. An error names the line and the cause.

use std::collections::HashMap;

use base::{
    Error, Result,
    ids::SeatId,
    messages::Message,
    msg, sheets,
    sheets::{Column, Encoding, Line, Table, Wanted},
};

use super::{cells, cells::Mark, index::Index};
use crate::{
    allocations::{HandedSeat, Handover},
    halls::{MAX_SEATS, Place, plan},
    plan_files::seat_list::{
        Zones,
        columns::{AREA, BLOCK, FLOOR, ROW, SEAT, SECTION, ZONE},
    },
};

const DATE: Column = Column::optional(&["date", "公演日時", "performance date", "starts at", "公演日", "日時"]);
const TIME: Column = Column::optional(&["start time", "開演時間", "開演", "開演時刻"]);
const MARK: Column = Column::optional(&["returned", "返券", "return", "unsold", "返却"]);

const WANTED: Wanted<10> = Wanted {
    columns: [FLOOR, ZONE, AREA, SECTION, BLOCK, ROW, SEAT, DATE, TIME, MARK],
    max_cell: 200,
    max_lines: MAX_SEATS,
    has_dates: true,
    too_many: |most| faulty(plan::over_limit(most, "seats").message()),
};

/// Which seats a sheet without marks names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lists {
    Returned,
    Sold,
}

/// Returns the seats that come back, in reading order. In a sheet that has marks, those are the marked ones.
pub async fn read(
    handover: &Handover,
    file: impl AsRef<[u8]> + Send + 'static,
    encoding: Encoding,
    lists: Option<Lists>,
) -> Result<Vec<SeatId>> {
    let handover = handover.clone();
    let work = move || {
        let table = match file.as_ref() {
            file if sheets::is_workbook(file) => sheets::read_xlsx(file, &WANTED)?,
            file => sheets::read_csv(&encoding.decode(file)?, &WANTED)?,
        };
        returned(&handover, table, lists)
    };
    sheets::in_turn(work).await
}

fn returned(handover: &Handover, table: Table<10>, lists: Option<Lists>) -> Result<Vec<SeatId>> {
    let marks = Vec::from_iter(table.lines.iter().map(|Line { cells: [.., mark], .. }| cells::mark(mark)));
    if let Some(Line { number, cells: [.., cell], .. }) =
        marks.iter().position(|mark| *mark == Mark::Unclear).map(|index| &table.lines[index])
    {
        return Err(faulty(sheets::on_line(*number, msg!("mark-is-unclear", cell))));
    }
    let mark = marks.iter().find_map(|mark| if let Mark::Returned(mark) = mark { Some(mark) } else { None });
    let lists = match (lists, &mark) {
        (Some(Lists::Sold), Some(_)) => return Err(Error::invalid("lists", msg!("sheet-has-marks"))),
        (Some(Lists::Sold), None) if marks.contains(&Mark::Sold) && marks.contains(&Mark::Empty) => {
            return Err(Error::invalid("lists", msg!("sheet-marks-some-as-sold")));
        }
        (None, None) => return Err(Error::invalid("lists", msg!("sheet-has-no-marks"))),
        (lists, _) => lists.unwrap_or(Lists::Returned),
    };
    let [zone_headings @ .., _, _, _, _, _] = &table.headings;
    let (mut zones, index) = (Zones::new(zone_headings, String::new()), Index::of(&handover.seats));
    let has_places = handover.seats.iter().any(|seat| seat.place.is_unreserved());
    // For each seat that is named: its line, and whether it comes back.
    let mut named = HashMap::new();

    for (Line { number: line, cells: [zone @ .., row, numbers, date, clock, _], .. }, marked) in
        table.lines.into_iter().zip(&marks)
    {
        let read = || {
            let zone = zones.name(zone)?;
            let row = if has_places && row.is_empty() { row } else { cells::name("row", row)? };
            let numbers = cells::name("seat", numbers)?;
            let time = handover.performance.starts_at;
            if cells::is_another_date(&date, &clock, time) {
                return Err(faulty(msg!("sheet-of-another-date", cell = format!("{date} {clock}").trim(), time)));
            }
            let comes_back = match (mark, marked) {
                (None, marked) => lists == Lists::Returned && *marked == Mark::Empty,
                (Some(first), Mark::Returned(cell)) if cell != first => {
                    return Err(faulty(msg!("marks-differ", cell, first)));
                }
                (Some(_), marked) => matches!(marked, Mark::Returned(_)),
            };
            for seat in seats_at(&index, Place::new(zone, row, numbers))? {
                if let Some((first, _)) = named.insert(seat.id, (line, comes_back)) {
                    return Err(faulty(msg!("seat-repeated", place = seat.place, first = first.to_string())));
                }
                if seat.is_returned && !comes_back {
                    return Err(faulty(msg!("seat-came-back-earlier", place = seat.place)));
                }
            }
            Ok(())
        };
        let outcome: Result<()> = { read }();
        outcome.map_err(|cause| faulty(sheets::on_line(line, cause.message())))?;
    }
    let comes_back = |id: &SeatId| named.get(id).map_or(lists == Lists::Sold, |&(_, comes_back)| comes_back);
    Ok(handover.kept().map(|seat| seat.id).filter(comes_back).collect())
}

/// The number may be several, as in "1-10, 14", unless a seat is itself called "1-10".
fn seats_at<'a>(index: &Index<'a>, place: Place) -> Result<Vec<&'a HandedSeat>> {
    let (at, mut seats) = (|number: String| Place { number, ..place.clone() }, Vec::new());
    for part in place.number.split([',', '、', '・']).map(str::trim) {
        match cells::range(part).filter(|_| !index.has(&at(part.to_owned()))) {
            Some(range) => {
                for number in range {
                    seats.push(index.find(&at(number.to_string()))?);
                }
            }
            None => seats.push(index.find(&at(part.to_owned()))?),
        }
    }
    Ok(seats)
}

fn faulty(message: Message) -> Error {
    Error::invalid("file", message)
}
