//! Seat lists in xlsx workbooks.

use ticketing::plan_files::import::Format;

use crate::{
    seat_lists::{CLEAN, complaint, plan, read},
    xlsx::{rows, workbook},
};

fn complaint_about(sheets: &[&str]) -> String {
    complaint(read(workbook(sheets), Format::Xlsx, ""))
}

#[test]
fn a_workbook_with_a_cover_a_title_and_a_side_note_is_the_same_hall() {
    let list = format!("Small Hall\n\n{}", CLEAN.replace("A席\n", "A席,,ask Ben\n,,,\n"));
    let file = workbook(&[&rows("Read me first"), &rows(&list)]);
    assert_eq!(read(file, Format::Xlsx, "").unwrap().plan, plan(CLEAN));
}

#[test]
fn a_far_away_cell_costs_nothing() {
    let corner = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let file = workbook(&[&(rows(CLEAN) + corner)]);
    assert_eq!(read(file, Format::Xlsx, "").unwrap().plan, plan(CLEAN));
}

#[test]
fn a_date_or_an_error_in_a_cell_names_its_row() {
    for (seat, cause) in [("a date", "Excel has made a date of the seat."), ("#N/A", "The seat is “#N/A”")] {
        let message = complaint_about(&[&rows(&format!("row,seat\n\nA,{seat}"))]);
        assert!(message.starts_with(&format!("Line 3: {cause}")), "{message}");
    }
}

#[test]
fn a_second_sheet_of_seats_is_not_passed_over() {
    let message = complaint_about(&[&rows(CLEAN), &rows(CLEAN)]);
    assert!(message.starts_with("The sheets “Sheet1” and “Sheet2” both hold a list."), "{message}");
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused() {
    let padding = " ".repeat(33 * 1024 * 1024);
    assert_eq!(complaint_about(&[&padding, &padding]), "The workbook unpacks to more than 64 MB.");
}

#[test]
fn another_kind_of_file_or_half_a_workbook_is_refused() {
    let whole = workbook(&[&rows(CLEAN)]);
    for file in [CLEAN.as_bytes(), &whole[..whole.len() / 2], &[]] {
        let message = complaint(read(file, Format::Xlsx, ""));
        assert!(message.starts_with("The file is not an xlsx workbook"), "{message}");
    }
}

#[test]
fn a_cell_that_is_merged_down_stands_in_each_of_its_rows() {
    let sheet = rows("zone,row,seat,category\n1階,A,1,S席\n,,2,\n,,,\n,B,10,A席");
    let merged = |ranges: &[&str]| {
        let cells: String = ranges.iter().map(|range| format!(r#"<mergeCell ref="{range}"/>"#)).collect();
        read(workbook(&[&format!("{sheet}<mergeCells>{cells}</mergeCells>")]), Format::Xlsx, "")
    };
    assert_eq!(merged(&["B2:B5", "C2:C3", "E2:E3"]).unwrap().plan, plan(CLEAN));
    assert_eq!(complaint(merged(&["B2:B3", "C2:C3", "E2:E3"])), "Line 5: The zone is missing.");
}

#[test]
fn a_small_workbook_with_more_styles_than_memory_should_hold_is_refused() {
    let message = complaint_about(&[&"<xf/>".repeat(200_000)]);
    assert!(message.starts_with("The workbook has too many texts, styles or sheets"), "{message}");
}
