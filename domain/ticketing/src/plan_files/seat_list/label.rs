//! Telling a name from what a spreadsheet has left in its place.

use base::{Result, msg, sheets, text};

use crate::halls::plan::faulty;

const NO_VALUES: [&str; 12] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "NaN", "inf", "n/a", "null"];
const SUMS: [&str; 7] = ["total", "subtotal", "grandtotal", "合計", "小計", "総計", "計"];
const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

pub fn label(field: &str, cell: String) -> Result<String> {
    let numbers_seats = matches!(field, "row" | "seat");
    Err(faulty(if cell == sheets::DATE || numbers_seats && is_date(&cell) {
        msg!("cell-became-a-date", field)
    } else if is_exponent(&cell) {
        msg!("cell-became-a-number", field, cell)
    } else if NO_VALUES.contains(&cell.as_str()) {
        msg!("cell-has-no-value", field, cell)
    } else if field != "category" && SUMS.contains(&text::search_key(&cell).as_str()) {
        msg!("cell-is-a-sum", cell)
    } else if cell.contains('\n') && cell.contains([',', ';', '\t']) {
        msg!("label-runs-on", field)
    } else {
        return Ok(cell);
    }))
}

/// What "1-2" becomes in a CSV file that Excel has saved: "2-Jan", "Jan-02" or "1月2日".
fn is_date(cell: &str) -> bool {
    let english =
        |(a, b): (&str, &str)| [(a, b), (b, a)].iter().any(|(day, month)| is_digits(day) && MONTHS.contains(month));
    let japanese = cell.strip_suffix('日').and_then(|date| date.split_once('月'));
    cell.split_once('-').is_some_and(english) || japanese.is_some_and(|(month, day)| is_digits(month) && is_digits(day))
}

/// What "1E2" becomes: "1.00E+02".
fn is_exponent(cell: &str) -> bool {
    cell.contains("E+") && cell.parse::<f64>().is_ok()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
