//! The lines that are one booking: those of one date that share a reference. They are taken or refused together.

use std::collections::HashMap;

use base::{Result, ids::PerformanceId, messages::Language, msg, secret, text};

use super::{Refused, cells, dates::Calendar, faulty, sheet::Line};
use crate::{box_office::Contact, orders::order::Guest, plan_files::seat_list::label};

pub(super) struct Entry {
    pub date: PerformanceId,
    /// Folded.
    pub reference: Option<String>,
    /// At least one.
    pub lines: Vec<Line>,
}

/// A sheet's lines, sorted.
#[derive(Default)]
pub(super) struct Grouped {
    /// In the order of their first lines.
    pub entries: Vec<Entry>,
    /// One line each, which the other system has cancelled, with the refusal that says so.
    pub ended: Vec<(Entry, Refused)>,
    /// The lines that are in neither.
    pub refused: Vec<Refused>,
    /// Those of them that may be for any of the entries' dates.
    pub unplaced: Vec<Line>,
}

pub(super) fn group(lines: Vec<Line>, calendar: &Calendar) -> Grouped {
    let Grouped { mut entries, mut ended, mut refused, mut unplaced } = Grouped::default();
    let (mut places, mut undated, mut above) = (HashMap::new(), Vec::new(), None::<usize>);
    for line in lines {
        let (reference, before) = (cells::reference_key(&line.reference), above.take());
        match (cells::require_live(&line.status), calendar.find(&line), before) {
            (Err(error), Ok(date), _) => {
                let refusal = line.refused(error);
                ended.push((Entry { date, reference, lines: vec![line] }, refusal));
            }
            (Err(error), Err(_), _) => refused.push(line.refused(error)),
            (Ok(()), date, Some(place))
                if line.may_continue_another()
                    && date.as_ref().map_or(line.date.is_empty(), |&date| date == entries[place].date) =>
            {
                entries[place].lines.push(line);
                above = before;
            }
            (Ok(()), Ok(date), _) => {
                let next = entries.len();
                let place =
                    reference.clone().map_or(next, |reference| *places.entry((date, reference)).or_insert(next));
                if place == next {
                    entries.push(Entry { date, reference, lines: Vec::new() });
                }
                entries[place].lines.push(line);
                above = Some(place);
            }
            (Ok(()), Err(error), _) => {
                let refusal = line.refused(error);
                undated.extend(reference.map(|reference| (reference, text::search_key(&line.name), line.number)));
                unplaced.extend((refusal.cause.id() != "booking-import-no-such-date").then_some(line));
                refused.push(refusal);
            }
        }
    }
    // The rest of such a booking would be taken for all of it when the corrected sheet comes.
    entries.retain_mut(|entry| {
        let name = text::search_key(entry.name());
        let lost = undated.iter().find(|(reference, other, _)| {
            Some(reference) == entry.reference.as_ref() && (other.is_empty() || *other == name)
        });
        if let Some(&(.., line)) = lost {
            refused.extend(entry.lines_refused_with(line));
            unplaced.append(&mut entry.lines);
        }
        lost.is_none()
    });
    Grouped { entries, ended, refused, unplaced }
}

impl Entry {
    pub fn numbers(&self) -> Vec<u64> {
        self.lines.iter().map(|line| line.number).collect()
    }

    /// What is said of the whole booking need be on only one of its lines.
    pub fn first(&self, cell: fn(&Line) -> &String) -> &str {
        self.lines.iter().map(cell).find(|cell| !cell.is_empty()).map_or("", String::as_str)
    }

    pub fn name(&self) -> &str {
        self.first(|line| &line.name)
    }

    pub fn lines_refused_with(&self, faulty: u64) -> Vec<Refused> {
        let cause = msg!("booking-import-goes-with", line = faulty.to_string());
        let others = self.lines.iter().filter(|line| line.number != faulty);
        others.map(|line| Refused { line: line.number, cause: cause.clone() }).collect()
    }

    /// Or a part of a booking would be imported with the money for all of it, or that money once for each part.
    pub fn require_clear_lines(&self) -> Result<(), Refused> {
        let refused = |line: &Line, cause| Err(Refused { line: line.number, cause });
        if let Some(line) = self.lines.iter().skip(1).find(|line| line.may_continue_another()) {
            return refused(line, msg!("booking-import-may-continue"));
        }
        let merged = self.lines.iter().find(|line| line.shares_a_sum);
        merged.map_or(Ok(()), |line| refused(line, msg!("booking-import-merged-sum")))
    }

    /// Its note begins with the old reference, in `language`, so that the desk finds it by that.
    pub fn guest(&self, language: Language) -> Result<Guest> {
        let name = text::line("name", &label("name", self.name().to_owned())?, 200)?;
        let is_another = |other: &&String| !other.is_empty() && text::search_key(other) != text::search_key(&name);
        if let Some(other) = self.lines.iter().map(|line| &line.name).find(is_another) {
            return Err(faulty(msg!("booking-import-two-names", name, other = cells::shown(other))));
        }
        let old = label("reference", self.first(|line| &line.reference).to_owned())?;
        let old = text::optional_line("reference", &old, 60)?.filter(|_| self.reference.is_some());
        let mut notes = Vec::from_iter(self.lines.iter().map(|line| &*line.note).filter(|note| !note.is_empty()));
        notes.dedup();
        let old = old.map(|reference| language.say(msg!("booking-import-old-reference", reference)));
        let note = Vec::from_iter(old.into_iter().chain(text::optional_line("note", &notes.join(" · "), 400)?));
        let phone = label("phone", self.first(|line| &line.phone).trim_start_matches('\'').to_owned())?;
        let (reading, email) = (self.first(|line| &line.reading), self.first(|line| &line.email));
        Contact { name: &name, reading, email, phone: &phone, note: &note.join(" · "), ..Contact::default() }.guest()
    }

    /// Digests of its name, and of its address and phone number if it has them.
    pub fn likeness(&self) -> Vec<String> {
        let others = [self.first(|line| &line.email), self.first(|line| &line.phone)].map(folded);
        let known = [folded(self.name())].into_iter().chain(others.into_iter().filter(|detail| !detail.is_empty()));
        known.map(|detail| secret::digest(&detail)).collect()
    }

    /// A digest of all but its date and reference, which saving the sheet in another way does not change.
    pub fn contents(&self) -> String {
        let lines = self.lines.iter().map(|line| {
            let Line { zone, row, seats, category, count, kind, price, total, paid, .. } = line;
            let Line { name, reading, email, phone, note, cast, .. } = line;
            let paid = cells::is_paid(paid).map_or(paid.as_str(), |is_paid| if is_paid { "yes" } else { "" });
            let figures = [count.as_str(), price.as_str(), total.as_str(), paid];
            let figures = figures.map(|cell| figure(cell.trim_end_matches(['円', '枚', '名', '人', '席'])));
            let words = [zone, row, category, kind, name, reading, phone, note, cast].map(|cell| folded(cell));
            format!("{} {} {} {}", figures.join(" "), words.join(" "), punctuated(seats), punctuated(email))
        });
        let mut lines = Vec::from_iter(lines);
        lines.sort();
        secret::digest(&lines.join("\n"))
    }
}

fn folded(cell: &str) -> String {
    text::search_key(cells::whole(cell)).trim_start_matches('0').to_owned()
}

/// "12.50" is "12.5", and not "125".
fn figure(cell: &str) -> String {
    match text::narrow(cell).rsplit_once('.').map(|(units, rest)| (units, rest.trim_end_matches('0'))) {
        Some((_, "")) => folded(cell),
        Some((units, fraction)) => format!("{}.{fraction}", folded(units)),
        None => folded(cell),
    }
}

/// "12, 15" is not "12~15".
fn punctuated(cell: &str) -> String {
    text::narrow(cells::whole(cell)).to_lowercase().replace(char::is_whitespace, "").trim_start_matches('0').to_owned()
}
