//! CSV files as people save them: the same hall, or a message that names the line and the cause.

use base::{Error, Result, messages::Language, sheets::Encoding};
use ticketing::{
    halls::{Mark, Plan, Point, Seating},
    plan_files::{Imported, import, import::Format},
};

pub const CLEAN: &str = "zone,row,seat,category\n1階,A,1,S席\n1階,A,2,S席\n1階,B,10,A席\n";

pub fn japanese() -> Language {
    Language::find("ja").unwrap()
}

pub fn read(file: impl Into<Vec<u8>>, format: Format, encoding: &str) -> Result<Imported> {
    read_in(Language::english(), file, format, encoding)
}

fn read_in(language: Language, file: impl Into<Vec<u8>>, format: Format, encoding: &str) -> Result<Imported> {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    runtime.block_on(import::read(file.into(), format, Encoding::parse(encoding)?, language))
}

#[track_caller]
pub fn plan(csv: impl Into<Vec<u8>>) -> Plan {
    read(csv, Format::Csv, "").unwrap().plan
}

#[track_caller]
pub fn complaint(result: Result<Imported>) -> String {
    match result {
        Err(error @ Error::Invalid { .. }) => error.to_string(),
        other => {
            panic!("expected a faulty file, got {:?}", other.map(|read| read.plan.seats().len()))
        }
    }
}

#[track_caller]
fn assert_refused(csv: &str, start: &str) {
    let message = complaint(read(csv, Format::Csv, ""));
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn an_untidy_sheet_is_the_same_hall_as_the_clean_one() {
    assert_eq!(places(CLEAN), ["1階 A · 1", "1階 A · 2", "1階 B · 10"]);

    let header = |names| CLEAN.replace("zone,row,seat,category", names);
    for untidy in [
        format!("Small Hall, seats by row\n\n,,,\n{CLEAN}"),
        format!("sep=;\n\"Small Hall\n2027, spring\";;;\n{}", CLEAN.replace(',', ";")),
        CLEAN.replace('\n', "\n\n,,,\n"),
        CLEAN.replace('\n', ",,\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " ,\u{3000}"),
        header("Zone,Row,Seat No.,Category"),
        header("ZONE ,ROW ,SEAT ,CATEGORY"),
        header("エリア,列,番号,席種"),
        CLEAN.replace('1', "１").replace('0', "０").replace('A', "Ａ"),
        CLEAN.replace(",10,", ",10.0,"),
        CLEAN.replace("1階,B", "\u{feff}Zone,Row,Seat,Category\n1階,B"),
        "seat,category,row,zone\n2,S席,A,1階\n10,A席,B,1階\n1,S席,A,1階".to_owned(),
    ] {
        assert_eq!(plan(untidy.clone()), plan(CLEAN), "{untidy}");
    }
}

#[test]
fn a_byte_order_mark_overrules_the_option() {
    let marked = format!("\u{feff}{CLEAN}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    for file in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        for option in ["", "shift_jis"] {
            assert_eq!(read(file.clone(), Format::Csv, option).unwrap().plan, plan(CLEAN));
        }
    }
}

#[test]
fn shift_jis_is_read_with_the_option_and_names_it_without() {
    let file = encoding_rs::SHIFT_JIS.encode(CLEAN).0;
    assert_eq!(read(file.clone(), Format::Csv, "shift_jis").unwrap().plan, plan(CLEAN));

    let message = complaint(read(file, Format::Csv, ""));
    assert!(message.starts_with("Line 2 is not UTF-8 text. Set the encoding option"), "{message}");
    assert!(message.contains("shift_jis"), "{message}");
}

#[test]
fn an_error_names_the_line_as_an_editor_counts_it() {
    let sheet = "Small Hall\r\n\r\nrow,seat,note\r\nA,1,\"two\r\nlines\"\r\n\r\n";
    assert_refused(&format!("{sheet}A,,"), "Line 7: The seat number is missing.");
    assert_refused(&format!("{sheet}Ａ,１,"), "Line 7: Main, row A, seat 1 is already on line 4.");
}

#[test]
fn a_sheet_without_one_clear_header_or_without_seats_says_so() {
    assert_refused(" \n", "The file is empty.");
    assert_refused("A,1\nA,2", "No header was found.");
    assert_refused("row,seat\n", "The plan has no seats.");
    assert_refused("row,seat,number\nA,1,1", "Line 1: “seat” and “number” could each be");
}

#[test]
fn a_stray_separator_or_quotation_mark_does_not_shift_or_swallow_seats() {
    assert_refused("zone,row,seat\nStalls, left,A,1", "Line 2: “1” stands beyond the last heading.");
    assert_refused("row,seat,x,y\nA,1,10,5,20", "Line 2: “20” stands beyond the last heading.");
    assert_refused("row,seat,note\nA,1,\"by the door\nA,2,\n", "Line 2: A cell runs on");
}

#[test]
fn what_a_spreadsheet_leaves_in_a_cell_does_not_become_a_seat() {
    for (line, cause) in [
        ("A,#REF!", "The seat is “#REF!”"),
        ("NaN,1", "The row is “NaN”"),
        ("A,2-Jan", "Excel has made a date of the seat."),
        ("A,1月2日", "Excel has made a date of the seat."),
        ("A,1.00E+02", "Excel has made the number"),
        ("Total,120", "“Total” is a sum"),
        ("合計,120", "“合計” is a sum"),
    ] {
        assert_refused(&format!("row,seat\nA,1\n{line}"), &format!("Line 3: {cause}"));
    }
}

#[test]
fn positions_take_a_decimal_comma_unless_it_is_ambiguous() {
    let placed = plan("row;seat;x;y;属性\nA;1;−10,5;２０;車いす");
    let seat = &placed.seats()[0];
    assert_eq!((seat.at, seat.mark), (Point { x: -10.5, y: 20.0 }, Some(Mark::Wheelchair)));

    assert_refused("row;seat;x;y\nA;1;1,200;0", "Line 2: The x “1,200” could have");
    assert_refused("row;seat;x;y\nA;1;0;0\nA;2;;", "Line 3: The x is missing.");
}

#[test]
fn what_was_assumed_or_not_read_is_a_warning() {
    assert_eq!(
        warnings("row,seat,category,price\nA,1,Box,1\nA,2,BOX,1"),
        [
            "There is no zone column, so every seat is in “Main”.",
            "These columns were not read: price. If one marks wheelchair places, name it mark or 属性.",
            "“Box” and “BOX” are two categories. If they are meant as one, spell them alike.",
        ]
    );
}

#[test]
fn what_a_sheet_leaves_unnamed_is_named_in_the_importers_language() {
    let Imported { plan, warnings } = read_in(japanese(), "列,番号\nA,1", Format::Csv, "").unwrap();

    assert_eq!(japanese().say(&plan.seats()[0].place), "客席 A列 1番");
    assert_eq!(plan.categories()[0].name, "指定席");
    assert_eq!(plan.shapes()[0].caption.as_ref().unwrap().text, "舞台");
    assert_eq!(Language::english().say(&warnings[0]), "There is no zone column, so every seat is in “客席”.");
}

#[test]
fn a_fault_is_worded_for_its_reader_and_its_line_is_not_grouped() {
    let sheet = format!("エリア,列,番号{}1階,A,1\n1階,A,1", "\n".repeat(1000));
    let fault = read(sheet, Format::Csv, "").unwrap_err().message();
    assert_eq!(japanese().say(fault), "1002行目：1階 A列 1番は1001行目と重複しています。");
}

fn warnings(csv: &str) -> Vec<String> {
    read(csv, Format::Csv, "").unwrap().warnings.iter().map(|warning| Language::english().say(warning)).collect()
}

fn places(csv: &str) -> Vec<String> {
    plan(csv).seats().iter().map(|seat| Language::english().say(seat.place.short())).collect()
}

#[test]
fn a_floor_and_a_block_together_name_a_zone() {
    let sheet = "階,ブロック,列,番号\n1階,L,A,1\n1階,R,A,1\n2,L,A,1\n3階,,A,1";
    assert_eq!(places(sheet), ["1階 L A · 1", "1階 R A · 1", "2階 L A · 1", "3階 A · 1"]);
    assert_eq!(places("Section,Level,Row,Seat\n101,1,A,1"), ["Level 1 Section 101 A · 1"]);
    assert_refused("階,ブロック,列,番号\n1階,L,A,1\n,L,A,2", "Line 3: “階” is filled in for some seats and not");
}

#[test]
fn a_refusal_for_a_repeated_seat_names_the_columns_that_were_not_read() {
    let start = "Line 3: Main, row A, seat 1 is already on line 2. These columns were not read: side.";
    assert_refused("side,row,seat\nL,A,1\nR,A,1", start);
}

#[test]
fn rows_that_do_not_count_are_drawn_in_the_files_order() {
    for rows in [&["一", "二", "三", "七", "九", "十"][..], &["XA", "XB", "A", "B"]] {
        let lines: String = rows.iter().map(|row| format!("{row},1\n")).collect();
        let plan = plan(format!("row,seat\n{lines}"));
        assert_eq!(plan.seats().iter().map(|seat| &seat.place.row).collect::<Vec<_>>(), rows);
        assert!(plan.seats().is_sorted_by(|a, b| a.at.y < b.at.y));
    }
}

/// A zone whose rows have these seat numbers.
fn numbered(rows: &[&[u32]]) -> Plan {
    let lines = ('A'..).zip(rows).flat_map(|(row, seats)| seats.iter().map(move |seat| format!("{row},{seat}\n")));
    plan(format!("row,seat\n{}", lines.collect::<String>()))
}

#[test]
fn seats_whose_numbers_skip_are_not_together() {
    let benches = |rows: &[&[u32]]| Seating::of(&numbered(rows)).benches.iter().map(Vec::len).collect::<Vec<_>>();
    let (full, broken) = (Vec::from_iter(1..=12), [1, 2, 3, 10, 11, 12]);
    assert_eq!(benches(&[&full, &full, &broken]), [12, 12, 3, 3]);
    assert_eq!(benches(&[&broken]), [3, 3]);
    assert_eq!(benches(&[&[1, 3, 5, 7], &[1, 3, 7]]), [4, 2, 1]);

    let plan = numbered(&[&full, &broken]);
    assert_eq!(plan.seats()[9].at.x, plan.seats()[15].at.x);
}

#[test]
fn rows_and_seats_that_differ_only_in_case_or_zeros_get_a_warning() {
    let sheet = "zone,row,seat,category\nPit,A,1,S\nPit,a,2,S\nPit,A,01,S\nPit,B,1-12,S\nPit,B,11-2,S\nBox,b,1,S";
    assert_eq!(
        warnings(sheet),
        [
            "“A” and “a” in Pit are two rows. If they are meant as one, spell them alike.",
            "“01” and “1” in Pit, row A, are two seats. If they are meant as one, spell them alike.",
        ]
    );
}

#[test]
fn a_line_without_end_is_refused_by_its_number() {
    assert_refused(&",".repeat(300_000), "Line 1 is longer than 256 KB.");
    assert_refused(&format!("row,seat\rA,1\r{}", "\"\n\",".repeat(100_000)), "Line 3 is longer than 256 KB.");
}
