//! An export imports again to the same hall, up to the largest there can be.

use base::{
    Error,
    actor::{Actor, Role},
    messages::Language,
    sheets::Encoding,
};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::Value;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    halls::{
        Mark, Place, Plan, Point, Seat, blueprint,
        blueprint::{RowLabels, Zone},
    },
    plan_files::{import, import::Format, pretix, seat_list, upload},
};

use crate::{
    scene::Scene,
    seat_lists::{complaint, japanese, plan, read},
};

/// A seat list has no place for shapes, and lists categories as its seats come.
#[track_caller]
fn assert_exports_read_back(original: &Plan) {
    assert_eq!(&read(pretix::write("Hall", original), Format::Pretix, "").unwrap().plan, original);

    for language in Language::all() {
        let listed = plan(seat_list::write(original, language).unwrap());
        assert_eq!(listed.seats(), original.seats());
        assert!(original.categories().iter().all(|category| listed.categories().contains(category)));
    }
}

fn awkward_name() -> impl Strategy<Value = String> {
    let pieces = [
        "=1+1", "'", "-", "@", "\"", ",", ";", "|", " ", "\n", "\\", "𠮷", "髙", "い", "ろ", "Ａ", "\u{301}", "1",
        "01", ".0", "1.0", "AA", "row", "</b>",
    ];
    vec(select(pieces.to_vec()), 1..4).prop_map(|pieces| pieces.concat())
}

fn awkward_plan() -> impl Strategy<Value = Plan> {
    let names = [(); 4].map(|()| awkward_name());
    let seat = (names, option::of(select(Mark::ALL.to_vec())), -1e5..1e5, -1e5..1e5).prop_map(
        |([zone, row, number, category], mark, x, y)| Seat {
            place: Place::new(zone, row, number),
            category,
            mark,
            at: Point { x, y },
        },
    );
    vec(seat, 1..6).prop_filter_map("not a plan", |seats| Plan::new(seats, &[], Vec::new()).ok())
}

#[test]
fn a_curved_hall_with_kana_rows_reads_back_from_both_exports() {
    let zone = |name: &str, row_labels| Zone {
        name: name.into(),
        category: name.into(),
        rows: 28,
        seats_per_row: 6,
        widening: 2,
        aisles: vec![3],
        curve: 40,
        row_labels,
        ..Zone::default()
    };
    let zones = [zone("Stalls", RowLabels::Letters), zone("二階", RowLabels::Iroha)];
    assert_exports_read_back(&blueprint::build(&zones, japanese()).unwrap());
}

#[test]
fn awkward_names_read_back_from_both_exports() {
    let config = Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&awkward_plan(), |plan| {
        assert_exports_read_back(&plan);
        Ok(())
    });
    outcome.unwrap();
}

const MARKED: &str =
    "row,seat,x,y,mark\nA,1,0,0,wheelchair\nA,2,30.7,0,companion\nA,3,61.4,0,restricted view\nA,4,92.1,0,";

#[test]
fn an_export_has_only_the_fields_and_the_whole_numbers_that_pretix_allows() {
    let original = plan(MARKED);
    let export = pretix::write("Hall", &original);

    let zone = &serde_json::from_str::<Value>(&export).unwrap()["zones"][0];
    for seat in zone["rows"][0]["seats"].as_array().unwrap() {
        let fields: std::collections::BTreeSet<_> = seat.as_object().unwrap().keys().map(String::as_str).collect();
        assert_eq!(fields, ["category", "position", "seat_guid", "seat_number"].into());
    }
    let stage = &zone["areas"][0];
    assert!(stage["text"]["size"].is_u64() && stage["rectangle"].is_null(), "{stage}");

    let read_back = pretix::read(&export).unwrap();
    assert_eq!((read_back.seats(), &read_back.shapes()[0].outline), (original.seats(), &original.shapes()[0].outline));
    assert!(pretix::write("Hall", &plan("row,seat\nA,1")).contains(r#""width":150}"#));
}

#[test]
fn a_seat_list_has_its_headings_and_marks_in_the_language_asked_for() {
    let export = |language| String::from_utf8(seat_list::write(&plan(MARKED), language).unwrap()).unwrap();
    let (english, japanese) = (export(Language::english()), export(japanese()));

    assert!(english.starts_with("\u{feff}zone,row,seat,category,x,y,mark,color\r\n"), "{english}");
    assert!(english.contains(",restricted_view,"), "{english}");
    assert!(japanese.starts_with("\u{feff}エリア,列,番号,席種,X座標,Y座標,属性,色\r\n"), "{japanese}");
    assert!(japanese.contains(",見切れ席,"), "{japanese}");
}

#[test]
fn an_older_export_keeps_its_marks() {
    let seat = r#"{"seat_guid":"seat-1","seat_number":"1","position":{"x":0.0,"y":0.0},"mark":"restricted_view"}"#;
    let plan = pretix::read(&format!(r#"{{"zones":[{{"rows":[{{"row_number":"A","seats":[{seat}]}}]}}]}}"#)).unwrap();
    assert_eq!(plan.seats()[0].mark, Some(Mark::RestrictedView));
}

#[test]
fn a_formula_in_a_seat_list_export_stays_text() {
    let export = seat_list::write(&plan("zone,row,seat,x,y\n=1+1,A,1,-5,0"), Language::english()).unwrap();
    let export = String::from_utf8(export).unwrap();
    assert!(export.starts_with('\u{feff}') && export.contains("\r\n'=1+1,A,1,Standard,-5,0,"), "{export}");
}

#[test]
fn a_hall_of_50_000_seats_is_read_and_one_more_is_refused() {
    let seats = (0..50_000).map(|seat| format!("{},{}\n", seat / 250, seat % 250));
    let csv = format!("row,seat\n{}", seats.collect::<String>());
    let largest = plan(csv.clone());
    let json = pretix::write("Arena", &largest);
    assert_eq!(read(json.clone(), Format::Pretix, "").unwrap().plan.seats().len(), 50_000);

    let one_more = r#""seats":[{"seat_number":"X","position":{"x":0,"y":0}},"#;
    for (file, format) in [(csv + "X,1", Format::Csv), (json.replacen(r#""seats":["#, one_more, 1), Format::Pretix)] {
        assert_eq!(complaint(read(file, format, "")), "A hall can have at most 50,000 seats.");
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_upload_waits_unchanged_for_its_uploader_alone(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let imported = import::read(MARKED, Format::Csv, Encoding::parse("").unwrap(), japanese()).await.unwrap();
    let [other] = scene.customers().await;

    let id = upload::keep(&scene.db, scene.operator, &imported).await.unwrap();

    let kept = upload::get(&scene.db, scene.operator, id).await.unwrap();
    assert_eq!((kept.plan, kept.warnings), (imported.plan, imported.warnings));
    let colleague = Actor { role: Role::Operator, ..other };
    assert!(matches!(upload::get(&scene.db, colleague, id).await, Err(Error::NotFound(_))));
    scene.finish().await;
}
