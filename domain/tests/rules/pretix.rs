//! Reading pretix plans as they are found, and saying what is wrong with the rest.

use base::messages::Language;
use serde_json::{Value, json};
use ticketing::{
    halls::{Plan, Point},
    plan_files::{import::Format, pretix},
};

fn seat(number: impl Into<Value>, x: i32) -> Value {
    json!({"seat_guid": "same", "seat_number": number.into(), "position": {"x": x, "y": 0}})
}

fn row(number: impl Into<Value>, seats: &[Value]) -> Value {
    json!({"row_number": number.into(), "seats": seats})
}

fn stalls(rows: &[Value]) -> String {
    json!({"zones": [{"name": "Stalls", "rows": rows}]}).to_string()
}

fn places(plan: &Plan) -> Vec<String> {
    plan.seats().iter().map(|seat| format!("{}-{}", seat.place.row, seat.place.number)).collect()
}

fn complaint(file: &str) -> String {
    match pretix::read(file) {
        Err(error @ base::Error::Invalid { field: "plan", .. }) => error.to_string(),
        other => panic!("expected a faulty plan, got {other:?}"),
    }
}

#[test]
fn a_seat_is_its_zone_row_and_number_whatever_its_guid() {
    let rows = [row("A", &[seat("1", 0), seat("2", 30)])];
    let file = json!({"zones": [{"name": "Stalls", "rows": rows}, {"name": "Box", "rows": rows}]});

    let plan = pretix::read(&file.to_string()).unwrap();
    assert_eq!(places(&plan), ["A-1", "A-2", "A-1", "A-2"]);
    assert_eq!(plan.seats()[2].place.zone, "Box");
}

#[test]
fn rows_10_2_1_are_read_as_1_2_10() {
    let file = stalls(&["10", "2", "1"].map(|number| row(number, &[seat("1", 0)])));
    assert_eq!(places(&pretix::read(&file).unwrap()), ["1-1", "2-1", "10-1"]);
}

#[test]
fn a_row_spread_over_several_objects_is_one_row() {
    let file =
        stalls(&[row("A", &[seat("10", 90), seat("9", 60)]), row("B", &[seat("1", 0)]), row("A", &[seat("1", 0)])]);
    assert_eq!(places(&pretix::read(&file).unwrap()), ["A-1", "A-9", "A-10", "B-1"]);
}

#[test]
fn the_positions_of_zone_row_and_seat_add_up() {
    let file = json!({"zones": [{
        "position": {"x": 100, "y": 200},
        "rows": [{
            "row_number": "A",
            "position": {"x": 10, "y": -20},
            "seats": [{"seat_number": "1", "position": {"x": 1.5, "y": 2}}],
        }],
    }]});
    assert_eq!(pretix::read(&file.to_string()).unwrap().seats()[0].at, Point { x: 111.5, y: 182.0 });
}

#[test]
fn numbers_may_be_numeric() {
    let numeric = pretix::read(&stalls(&[row(3, &[seat(12, 0)])])).unwrap();
    assert_eq!(numeric, pretix::read(&stalls(&[row("3", &[seat("12", 0)])])).unwrap());
}

#[test]
fn a_zone_and_a_category_without_a_name_get_one() {
    let file = json!({"categories": null, "zones": [{"name": null, "rows": [row(1, &[seat(1, 0)])]}]});
    let plan = pretix::read(&file.to_string()).unwrap();
    assert_eq!(plan.seats()[0].place.zone, "Main");
    assert_eq!(plan.categories()[0].name, "Standard");
}

#[test]
fn a_byte_order_mark_is_passed_over() {
    let file = stalls(&[row("A", &[seat("1", 0)])]);
    assert_eq!(places(&pretix::read(&format!("\u{feff}{file}")).unwrap()), ["A-1"]);
}

#[test]
fn a_seat_that_is_there_twice_is_named() {
    let file = stalls(&[row("C", &[seat("12", 0)]), row("C ", &[seat(12, 30)])]);
    assert_eq!(complaint(&file), "Stalls, row C, seat 12 is in the plan twice.");
}

#[test]
fn an_empty_file_and_an_empty_plan_say_so() {
    assert_eq!(complaint(""), "The file is empty.");
    assert_eq!(complaint(" \r\n"), "The file is empty.");
    assert_eq!(complaint(r#"{"zones": []}"#), "The plan has no seats.");
    assert_eq!(complaint(&stalls(&[row("A", &[])])), "The plan has no seats.");
}

#[test]
fn a_broken_file_is_not_a_plan() {
    let sound = stalls(&[row("A", &[seat("1", 0)])]);
    let (cut_short, doubled) = (&sound[..sound.len() - 5], sound.repeat(2));
    for file in ["row,seat\nA,1", "null", "[]", "{}", cut_short, &doubled] {
        assert!(complaint(file).starts_with("This is not a pretix plan: "), "{file}");
    }
}

#[test]
fn a_faulty_seat_is_pointed_out() {
    let adrift = stalls(&[row("A", &[seat("1", 0), json!({"seat_number": "2"})])]);
    assert!(complaint(&adrift).contains("zones[0].rows[0].seats[1]: missing field `position`"));

    let far_out = stalls(&[row("A", &[seat("1", i32::MAX)])]);
    assert!(complaint(&far_out).starts_with("Stalls, row A, seat 1: "));
}

#[test]
fn labels_that_tickets_will_not_show_get_a_warning() {
    let warnings = |row_label: Value, seat_label: &str| {
        let row = json!({"row_number": "1", "row_label": row_label, "seat_label": seat_label, "seats": [seat("1", 0)]});
        Language::english().sentences(crate::seat_lists::read(stalls(&[row]), Format::Pretix, "").unwrap().warnings)
    };
    assert!(warnings("Box %s".into(), "Chair %s").contains("These labels were not read: “Box %s”"));
    assert!(!warnings("Row %s".into(), "Seat %s").contains("labels"));
    assert!(!warnings(Value::Null, "%s").contains("labels"));
}
