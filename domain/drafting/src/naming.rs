//! What seats are called, and their categories.

use crate::{Draft, Fault, Numbering, Paint, Refusal, RowLabels, edit::Outcome};

impl Draft {
    /// For `count` rows of `zone`, from `first`. If that is empty, from where the zone's labels end.
    pub(crate) fn labels(&self, zone: &str, first: &str, count: usize) -> Outcome<Vec<String>> {
        let (series, start) = match RowLabels::of(first) {
            Some(found) => found,
            None if first.is_empty() => {
                let seats = self.seats.chunk_by(|a, b| (&a.zone, &a.row) == (&b.zone, &b.row)).map(|row| &row[0]);
                let used = seats.filter(|seat| seat.zone == zone).filter_map(|seat| RowLabels::of(&seat.row));
                used.map(|(series, index)| (series, index + 1)).max_by_key(|&(_, next)| next).unwrap_or_default()
            }
            None if count == 1 => return Ok(vec![first.to_owned()]),
            None => return Err(Refusal::NoSeries),
        };
        let labels: Vec<_> = (start..start + count).map(|index| series.label(index)).collect();
        if labels.iter().any(String::is_empty) {
            return Err(Refusal::Zone(zone.to_owned(), Fault::PastIroha));
        }
        Ok(labels)
    }

    pub(crate) fn label_rows(&mut self, rows: &[Vec<usize>], first: &str) -> Outcome {
        for (row, label) in rows.iter().zip(self.labels(&self.seats[rows[0][0]].zone, first, rows.len())?) {
            row.iter().for_each(|&seat| self.seats[seat].row.clone_from(&label));
        }
        Ok(())
    }

    pub(crate) fn renumber(&mut self, row: &[usize], numbering: Numbering, first: u16) {
        for (index, &seat) in row.iter().enumerate() {
            self.seats[seat].number = (numbering.number(index, row.len()) + usize::from(first) - 1).to_string();
        }
    }

    pub(crate) fn paint(&mut self, seats: &[usize], category: String, color: Option<String>) {
        seats.iter().for_each(|&seat| self.seats[seat].category.clone_from(&category));
        match (self.categories.iter_mut().find(|paint| paint.name == category), color) {
            (Some(paint), Some(color)) => paint.color = color,
            (Some(_), None) => {}
            (None, color) => self.categories.push(Paint { name: category, color: color.unwrap_or_default() }),
        }
    }

    /// Gives each category that has no colour the one of `palette` that is used least.
    pub(crate) fn color_in(&mut self, palette: &[String]) {
        for index in 0..self.categories.len() {
            let uses = |color: &&String| self.categories.iter().filter(|paint| paint.color == **color).count();
            if self.categories[index].color.is_empty() {
                self.categories[index].color = palette.iter().min_by_key(uses).cloned().unwrap_or_default();
            }
        }
    }
}
