//! Seat lists in xlsx workbooks.

use std::io::{Cursor, Write};

use domain::inventory::import::Format;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::seat_lists::{CLEAN, complaint, plan, read};

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Style 1 is a date. Shared text 0 is "1階", with the reading that Excel in Japan keeps beside it.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: &str| {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let link = |id: &str, kind: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>"#)
    };
    let (mut names, mut links) = (String::new(), String::new());
    for (number, rows) in (1..).zip(sheets) {
        let part = format!("worksheets/sheet{number}.xml");
        names += &format!(r#"<sheet name="Sheet{number}" sheetId="{number}" r:id="s{number}"/>"#);
        links += &link(&format!("s{number}"), "worksheet", &part);
        add(&format!("xl/{part}"), &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"));
    }
    let root = link("w", "officeDocument", "xl/workbook.xml");
    add("_rels/.rels", &format!("<Relationships>{root}</Relationships>"));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    add("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{RELATIONSHIPS}"><sheets>{names}</sheets></workbook>"#));
    add("xl/styles.xml", r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#);
    add("xl/sharedStrings.xml", r#"<sst><si><t>1階</t><rPh sb="1" eb="2"><t>カイ</t></rPh></si></sst>"#);
    zip.finish().unwrap().into_inner()
}

/// The lines of `csv` as a sheet's rows, from column B on.
fn rows(csv: &str) -> String {
    let row = |(row, line): (u32, &str)| {
        let cells = ('B'..).zip(line.split(',')).map(|(column, text)| {
            let (kind, value) = match text {
                "" => ("", String::new()),
                "1階" => (r#"t="s""#, "<v>0</v>".to_owned()),
                "a date" => (r#"s="1""#, "<v>46024</v>".to_owned()),
                "#N/A" => (r#"t="e""#, format!("<v>{text}</v>")),
                _ if text.parse::<f64>().is_ok() => ("", format!("<v>{text}</v>")),
                _ => (r#"t="inlineStr""#, format!("<is><t>{text}</t></is>")),
            };
            format!(r#"<c r="{column}{row}" {kind}>{value}</c>"#)
        });
        format!(r#"<row r="{row}">{}</row>"#, cells.collect::<String>())
    };
    (1..).zip(csv.lines()).map(row).collect()
}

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
