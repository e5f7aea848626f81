//! Naming a seat's zone from the columns that divide a hall, such as its floor and its block.

use std::collections::HashMap;

use base::{Result, msg, text};

use super::label::label;
use crate::halls::plan::faulty;

pub struct Zones {
    /// From the widest division to the narrowest. None for a column that the sheet lacks.
    headings: Vec<Option<String>>,
    /// For a column and the name so far, whether that column is filled in.
    is_divided: HashMap<(usize, String), bool>,
    /// For a sheet with none of these columns.
    unnamed: String,
}

impl Zones {
    pub fn new(headings: &[Option<String>], unnamed: String) -> Self {
        Self { headings: headings.to_vec(), is_divided: HashMap::new(), unnamed }
    }

    pub fn columns(&self) -> usize {
        self.headings.iter().flatten().count()
    }

    /// A floor may have no blocks. But one that has them for only some seats has lost the others', as happens
    /// when merged cells are saved as CSV.
    pub fn name(&mut self, cells: impl IntoIterator<Item = String>) -> Result<String> {
        let (mut name, columns) = (String::new(), self.columns());
        if columns == 0 {
            return Ok(self.unnamed.clone());
        }
        for (column, (heading, cell)) in self.headings.iter().zip(cells).enumerate() {
            let Some(heading) = heading else { continue };
            let cell = text::narrow(&label("zone", cell)?);
            if columns == 1 {
                return Ok(cell);
            }
            if *self.is_divided.entry((column, name.clone())).or_insert(!cell.is_empty()) == cell.is_empty() {
                return Err(faulty(msg!("column-partly-filled", heading)));
            }
            // "1 2" would not tell anyone where to sit.
            let part = match cell.parse::<u32>() {
                Ok(_) if heading.is_ascii() => format!("{heading} {cell}"),
                Ok(_) => format!("{cell}{heading}"),
                Err(_) => cell,
            };
            name = format!("{name} {part}").trim().to_owned();
        }
        Ok(name)
    }
}
