//! Writing an Excel workbook of one sheet. Its cells have types, so nobody's text needs a guard.

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::Cell;
use crate::{Error, Result};

pub fn write_xlsx<'a, const N: usize>(
    header: [impl AsRef<str>; N],
    lines: impl IntoIterator<Item = [Cell<'a>; N]>,
) -> Result<Vec<u8>> {
    let write = || -> Result<_, XlsxError> {
        let mut workbook = Workbook::new();
        let (sheet, bold) = (workbook.add_worksheet(), Format::new().set_bold());
        for (column, heading) in (0..).zip(&header) {
            sheet.write_string_with_format(0, column, heading.as_ref(), &bold)?;
        }
        for (row, line) in (1..).zip(lines) {
            for (column, cell) in (0..).zip(line) {
                match cell {
                    Cell::Text(text) | Cell::Digits(text) => sheet.write_string(row, column, text),
                    Cell::Figure(text) => sheet.write_string(row, column, text),
                    Cell::Number(number) => sheet.write_number_with_format(row, column, number as f64, &grouped(0)),
                    Cell::Money(money) => {
                        let decimals = money.currency.decimals();
                        let amount = money.minor as f64 / f64::from(10_u32.pow(decimals));
                        sheet.write_number_with_format(row, column, amount, &grouped(decimals as usize))
                    }
                }?;
            }
        }
        sheet.set_freeze_panes(1, 0)?.autofit();
        workbook.save_to_buffer()
    };
    write().map_err(Error::internal)
}

fn grouped(decimals: usize) -> Format {
    Format::new().set_num_format(format!("#,##0.{}", "0".repeat(decimals)).trim_end_matches('.'))
}
