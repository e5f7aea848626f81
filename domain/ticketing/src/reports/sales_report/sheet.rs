//! The sales report as one flat table, which a spreadsheet can filter by its first column.

use std::array;

use base::{Result, messages::Language, money::Currency, msg, sheets, sheets::Cell};

use super::{By, Figure, Figures, Key, SalesReport};

const NAMING: [&str; 3] = ["table", "name", "currency"];
const WIDTH: usize = NAMING.len() + Figure::ALL.len();

struct Line {
    table: String,
    name: String,
    currency: Currency,
    figures: Figures,
    /// The others are left empty.
    shown: &'static [Figure],
}

impl SalesReport {
    pub fn file_name(&self, extension: &str) -> String {
        format!("sales-{}-{}.{extension}", self.span.from, self.span.to)
    }

    pub fn csv(&self, language: Language) -> Result<Vec<u8>> {
        sheets::write_csv(header(language), self.lines(language).iter().map(Line::cells))
    }

    pub fn xlsx(&self, language: Language) -> Result<Vec<u8>> {
        sheets::write_xlsx(header(language), self.lines(language).iter().map(Line::cells))
    }

    fn lines(&self, language: Language) -> Vec<Line> {
        let mut lines = Vec::new();
        for book in &self.books {
            let line = |table, name, figures, shown| {
                let table = language.say(msg!("sales-table", table));
                Line { table, name, currency: book.currency, figures, shown }
            };
            lines.push(line("total", String::new(), book.total, Figure::ALL.as_slice()));
            for by in By::ALL {
                lines.extend(book.lines(by).map(|(key, figures)| {
                    let name = if let Key::Day(day) = key { day.to_string() } else { language.say(key) };
                    line(by.name(), name, figures, by.figures())
                }));
            }
        }
        lines
    }
}

fn header(language: Language) -> [String; WIDTH] {
    let name = |index: usize| NAMING.get(index).copied().unwrap_or_else(|| Figure::ALL[index - NAMING.len()].name());
    array::from_fn(|index| language.say(msg!("sales-column", column = name(index))))
}

impl Line {
    fn cells(&self) -> [Cell<'_>; WIDTH] {
        array::from_fn(|index| match index.checked_sub(NAMING.len()).map(|index| Figure::ALL[index]) {
            None => Cell::Text([self.table.as_str(), self.name.as_str(), self.currency.code()][index]),
            Some(figure) if !self.shown.contains(&figure) => Cell::Text(""),
            Some(Figure::Tickets) => Cell::Number(self.figures.tickets),
            Some(figure) => Cell::Money(self.currency.amount(self.figures.get(figure))),
        })
    }
}
