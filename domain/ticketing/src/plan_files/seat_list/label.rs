//! Telling a name from what a spreadsheet has left in its place.

use base::{Result, sheets, text};

use crate::halls::plan::faulty;

const NO_VALUES: [&str; 12] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "NaN", "inf", "n/a", "null"];
const SUMS: [&str; 7] = ["total", "subtotal", "grandtotal", "合計", "小計", "総計", "計"];
const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

pub fn label(column: &str, cell: String) -> Result<String> {
    let numbers_seats = matches!(column, "row" | "seat");
    let retype = "Format that column as text and type it again.";
    Err(faulty(if cell == sheets::DATE || numbers_seats && is_date(&cell) {
        format!("Excel has made a date of the {column}. {retype}")
    } else if is_exponent(&cell) {
        format!("Excel has made the number “{cell}” of the {column}. {retype}")
    } else if NO_VALUES.contains(&cell.as_str()) {
        format!("The {column} is “{cell}”, which stands for a missing value.")
    } else if column != "category" && SUMS.contains(&text::search_key(&cell).as_str()) {
        format!("“{cell}” is a sum and not a seat. Delete that line.")
    } else if cell.contains('\n') && cell.contains([',', ';', '\t']) {
        format!("The {column} runs on into the next lines. Is a closing quotation mark missing?")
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
