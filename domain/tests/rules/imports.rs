//! Bringing in bookings from a sheet.

use base::{Error, Result, messages::Language, sheets::Encoding};
use futures::future::join_all;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    halls::{Area, Place},
    imports::{self, Options, Plan, Sheet},
    reports::cash_up::{self, Till},
};

use crate::{
    scene::{Scene, invalid_field, plan},
    xlsx,
};

const SKIPPING: Options = Options { sends_mail: false, skips_refused: true, seen: None };
const SEASON: &str = "reference,date,seats,area,category,count,name,email,price,paid
007,DATE,\"1-1, 2\",,,,Aki,aki@example.com,,yes
8,DATE,,,B,3,Ben,ben@example.com,2500,1000
8,DATE,1-6,,,,,,0,
9,DATE,,Floor,,2,Aki,aki@example.com,,no";

/// Row 1 is S at ¥6,000. Row 2 is B, and the area "Floor" has three places, all at ¥3,000.
async fn scene(options: PgConnectOptions) -> Scene {
    let floor = Area::new("Floor", "Standing", 3).unwrap();
    let scene = Scene::with_plan(options, &plan("SSSSSS\nBBBB").with_area(&floor).unwrap()).await;
    scene.sql("update performance set starts_at = '2099-04-05 19:00+09', order_fee = 300").await;
    scene.reloaded().await
}

async fn sheet(csv: &str) -> Sheet {
    Sheet::read(csv.replace("DATE", "2099-04-05 19:00"), Encoding::parse("").unwrap()).await.unwrap()
}

async fn import(scene: &Scene, csv: &str, options: Options<'_>) -> Result<Plan> {
    Ok(Box::pin(imports::import(&scene.db, scene.operator, None, sheet(csv).await, options)).await?.record)
}

async fn preview(scene: &Scene, sheet: Sheet) -> Plan {
    imports::preview(&scene.db, scene.operator, sheet).await.unwrap()
}

/// Its new bookings, and then its refused lines.
fn told(plan: &Plan) -> Vec<String> {
    let english = Language::english();
    let new = plan.new.iter().map(|new| {
        let named = |Place { zone, row, number, .. }: &Place| match row.as_str() {
            "" => zone.clone(),
            row => format!("{row}-{number}"),
        };
        let seats = Vec::from_iter(new.tickets.iter().map(|ticket| named(&ticket.place))).join(" ");
        format!("{}: {seats} {} {}", new.name(), new.total, new.paid)
    });
    new.chain(plan.refused.iter().map(|each| format!("{}: {}", each.line, english.say(&each.cause)))).collect()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_season_comes_in_once_quietly_and_into_no_till(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = scene(options).await;
    let shown = preview(&scene, sheet(SEASON).await).await;
    assert_eq!((shown.new.len(), scene.count("booking").await), (3, 0), "{:?}", told(&shown));

    let edition = shown.edition();
    let as_shown = Options { seen: Some(&edition), ..Options::default() };
    let plans = join_all((0..3).map(|_| import(&scene, SEASON, as_shown))).await;
    let mut plans: Vec<_> = plans.into_iter().map(Result::unwrap).collect();
    plans.sort_by_key(|plan| plan.new.len());
    assert_eq!(Vec::from_iter(plans.iter().map(|plan| (plan.new.len(), plan.known.len()))), [(0, 3), (0, 3), (3, 0)]);

    let mut made = Vec::new();
    for new in &plans[2].new {
        let booking = box_office::booking(&scene.db, scene.operator, new.id.unwrap()).await.unwrap();
        let numbers = Vec::from_iter(booking.tickets.iter().filter_map(|ticket| ticket.place.entry_number));
        made.push((booking.tickets.len(), booking.total().minor, booking.due().minor, numbers.len()));
    }
    assert_eq!(made, [(2, 12_000, 0, 0), (4, 7_500, 6_500, 0), (2, 6_000, 6_000, 2)]);
    assert_eq!((scene.count("job").await, scene.count("customer where not has_account").await), (0, 2));
    assert_eq!(scene.count("booking where note like '%007'").await, 1);
    let till = Till::parse(&scene.db, scene.operator, "", None).await.unwrap();
    assert!(cash_up::of(&scene.db, scene.operator, till).await.unwrap().open.unwrap().entries.is_empty());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_corrected_sheet_makes_no_booking_twice(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = scene(options).await;
    let later = scene.another_date().await.performance.starts_at.format("%F %R");
    let first = "reference,date,category,count,name,phone
1,DATE,S,1,Aki,\n2,DATE,S,1,Ben,\n,DATE,S,1,Cho,\n,DATE,S,1,Dia,090-0000-0123\n5,DATE,S,1,Emi,\n5,DATE,X,1,Emi,";
    assert_eq!(import(&scene, first, SKIPPING).await.unwrap().new.len(), 4);

    let corrected = format!(
        "reference,date,category,count,name,phone
1.0,DATE,S,1,Aki Ito,\n2,{later},S,1,Ben,\n3,DATE,S,1,Cho,\n,DATE,S,1,Dai,9000000123\n5,DATE,S,1,Emi,\n5,DATE,B,1,Emi,
1,{later},S,1,Fay,"
    );
    assert_eq!(invalid_field(import(&scene, &corrected, Options::default()).await), "file");
    assert!(matches!(
        import(&scene, &corrected, Options { seen: Some("old"), ..SKIPPING }).await,
        Err(Error::Stale(_))
    ));
    assert_eq!(scene.count("booking").await, 4);

    let plan = import(&scene, &corrected, SKIPPING).await.unwrap();
    assert_eq!(Vec::from_iter(plan.new.iter().map(|new| (new.name(), new.tickets.len()))), [("Emi", 2), ("Fay", 1)]);
    assert_eq!(Vec::from_iter(plan.known.iter().map(|known| known.lines[0])), [4]);
    let refused = Vec::from_iter(plan.refused.iter().map(|each| (each.line, each.cause.id())));
    assert_eq!(refused, [2, 3, 5].map(|line| (line, "booking-import-differs")));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_line_that_differs_only_in_punctuation_is_not_taken_as_imported(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = scene(options).await;
    let sheet =
        |seats, email, paid| format!("reference,date,seats,name,email,paid\n1,DATE,\"{seats}\",Aki,{email},{paid}");
    assert_eq!(import(&scene, &sheet("1-1, 3", "a.b@example.com", "1000"), SKIPPING).await.unwrap().new.len(), 1);

    for (seats, email, paid, is_the_same) in [
        ("１-1,3", "A.B@example.com", "1000.00", true),
        ("1-1~3", "a.b@example.com", "1000", false),
        ("1-1, 3", "ab@example.com", "1000", false),
        ("1-1, 3", "a.b@example.com", "10.0", false),
    ] {
        let plan = import(&scene, &sheet(seats, email, paid), SKIPPING).await.unwrap();
        assert_eq!((plan.new.len(), plan.known.len()), (0, usize::from(is_the_same)), "{seats} {email} {paid}");
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn every_refused_line_has_its_cause(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = scene(options).await;
    let [customer] = scene.customers().await;
    let at = |row: &str, number: &str| {
        let mut seats = scene.layout.plan.seats().iter();
        1 + seats.position(|seat| (&*seat.place.row, &*seat.place.number) == (row, number)).unwrap()
    };
    scene.sell("Early", &[at("1", "1")]).await.unwrap();
    scene.hold(customer, &[at("1", "2")]).await.unwrap();
    scene.block(&[at("1", "3")]).await.unwrap();
    let lines = [
        ("DATE,1-3,,,A,,,,,", ""),
        ("DATE,1-3,,,B,,,,,", "seat-repeated"),
        ("DATE,1-1,,,C,,,,,", "booking-import-seat-sold"),
        ("DATE,1-2,,,D,,,,,", "booking-import-seat-held"),
        ("DATE,1-9,,,E,,,,,", "booking-import-no-such-seat"),
        ("DATE,2-Jan,,,F,,,,,", "cell-became-a-date"),
        ("DATE,1-4,,2,G,,,,,", "booking-import-count-differs"),
        ("DATE,,,2,H,,,,,", "booking-import-which-kind"),
        ("DATE,,Standing,4,I,,,,,", "too-few-left"),
        ("DATE,,S,3,J,,,,,", "too-few-left"),
        ("DATE,,B,,K,,,,,", "booking-import-no-seats"),
        ("4/5/2099 19:00,,B,1,L,,,,,", "cell-day-or-month"),
        ("2099-04-05 14:00,,B,1,M,,,,,m", "booking-import-no-such-date"),
        ("DATE,,B,1,M,,,,,m", "booking-import-goes-with"),
        ("DATE,,B,1,,,,,,nameless", "text-missing"),
        ("DATE,,B,1,N,Child,,,,", "booking-import-none-known"),
        ("DATE,,B,1,O,,6.000,,,", "booking-import-bad-amount"),
        ("DATE,,B,1,P,,,1,,", "booking-import-bad-paid"),
        ("DATE,,B,1,Q,,,3001,,", "booking-import-overpaid"),
        ("DATE,,B,1,R,,,,キャンセル済,", "booking-import-has-ended"),
        ("DATE,,B,1,S,,,,,s", "booking-import-two-names"),
        ("DATE,,B,1,T,,,,,s", "booking-import-goes-with"),
        ("DATE,,B,1,U,,,,払戻済,", "booking-import-has-ended"),
        ("DATE,,B,1,V,,,yes,,v", "booking-import-goes-with"),
        ("DATE,,B,1,V,,,,,v", "booking-import-paid-in-part"),
        ("DATE,,B,1,W,,,,,w,6000", "booking-import-total-unclear"),
        ("DATE,,B,1,W,,,,,w,6000", "booking-import-goes-with"),
        ("DATE,,B,2,X,,6000,,,", "booking-import-price-unclear"),
        ("DATE,2-1,,,Y,,,yes,,y,6000", "booking-import-goes-with"),
        (",2-2,,,,,,,,", "booking-import-may-continue"),
    ];
    let csv = format!(
        "date,seats,category,count,name,type,price,paid,status,ref,total\n{}",
        lines.map(|line| line.0).join("\n")
    );

    let plan = import(&scene, &csv, SKIPPING).await.unwrap();
    let refused = Vec::from_iter(plan.refused.iter().map(|each| (each.line, each.cause.id())));
    assert_eq!(refused, Vec::from_iter((2..).zip(lines.map(|line| line.1)).skip(1)), "{:#?}", told(&plan));
    assert!(plan.new[0].tickets[0].was_blocked);
    assert_eq!(scene.count("booking").await, 2);

    let by_line = "ref,date,category,count,name,total,status\nx,DATE,B,1,X,3000,入金済み\nx,DATE,B,1,X,3000,入金済み";
    let plan = import(&scene, by_line, Options::default()).await.unwrap();
    assert_eq!((plan.new[0].total.minor, plan.new[0].paid.minor), (6_000, 6_000));
    let saved_again = by_line.replace("status", "paid").replace("3000,入金済み", "3000円,TRUE");
    assert_eq!(preview(&scene, sheet(&saved_again).await).await.known.len(), 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sheet_is_read_alike_however_it_was_saved(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = scene(options).await;
    let japanese = "予約一覧\r\n\r\n公演日\t開演\t座席\t氏名\t券種\t単価\t入金\r\n\t\t\r\n\
                    ２０９９年４月５日（日）\t１９時\t１列２番〜４番\tAki\t一般\t￥５，０００\t済\r\n";
    let template = String::from_utf8(imports::template(Language::parse("ja").unwrap()).unwrap()).unwrap();
    let files: [(Vec<u8>, &str); 7] = [
        ("date,seats,name,price,paid\n2099-04-05T10:00:00Z,\"Stalls, row 1, seat 2; 3 4\",Aki,5000,yes".into(), ""),
        ("DATE AND TIME;Row;Seat;NAME;Total;Paid\n72780,7916667;01;2-4;Aki;15000.0;TRUE\n;;;;;".into(), ""),
        ("date,time,seats,name,price,paid\n\"Sun 5 Apr 2099\",0.7916667,1-2 1-3 1-4,Aki,\"5,000\",15000".into(), ""),
        (format!("{template},4月5日,\"1-2, 3~4\",stalls,,3枚,Aki,,,,Standard,5000円,○,,").into_bytes(), ""),
        (encoding_rs::SHIFT_JIS.encode(&japanese.replace('〜', "～")).0.into_owned(), "shift_jis"),
        (japanese.into(), ""),
        (xlsx::workbook(&[&xlsx::rows("date,row,seats,name,price,paid\n72780,1,2~4,Aki,5000.000000000001,15000")]), ""),
    ];
    for (number, (file, encoding)) in files.into_iter().enumerate() {
        let plan = preview(&scene, Sheet::read(file, Encoding::parse(encoding).unwrap()).await.unwrap()).await;
        assert_eq!(told(&plan), ["Aki: 1-2 1-3 1-4 ¥15,000 ¥15,000"], "file {number}");
        assert!(plan.ignored.is_empty(), "file {number}");
    }
    for language in Language::all() {
        let file = [imports::template(language).unwrap(), b",soon".to_vec()].concat();
        assert!(
            preview(&scene, Sheet::read(file, Encoding::parse("").unwrap()).await.unwrap()).await.ignored.is_empty()
        );
    }
    let long = format!("date,name{}", "\nsoon,Aki".repeat(imports::MAX_LINES + 1));
    assert_eq!(invalid_field(Sheet::read(long, Encoding::parse("").unwrap()).await), "file");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn only_those_whom_staff_ask_for_are_mailed_and_reminded(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = scene(options).await;
    for (name, sends_mail) in [("aki", false), ("ben", true)] {
        let csv = format!("date,category,count,name,email\nDATE,S,1,{name},{name}@example.com");
        import(&scene, &csv, Options { sends_mail, ..Options::default() }).await.unwrap();
    }
    let confirmed = scene.letters("booking-confirmed.").await;
    assert_eq!(Vec::from_iter(confirmed.iter().map(|(to, _)| to)), ["ben@example.com"]);

    scene.sql("update booking set created_at = now() - interval '3 days'").await;
    scene.at_local_hour(12, 30).await;
    assert_eq!(scene.reminded().await, ["ben@example.com"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sum_that_is_merged_over_lines_is_not_counted_for_each(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = scene(options).await;
    let rows = xlsx::rows(
        "date,name,seats,price,total,paid\n72780,Aki,1-1,,12000,yes\n,,1-2,,,\n72780,Ben,1-3,5000,,yes\n,,1-4,,,",
    );
    let merges = ["B2:B3", "C2:C3", "F2:F3", "G2:G3", "B4:B5", "C4:C5", "E4:E5", "F4:F5", "G4:G5"];
    let merges = String::from_iter(merges.map(|range| format!(r#"<mergeCell ref="{range}"/>"#)));
    let file = xlsx::workbook(&[&format!("{rows}<mergeCells>{merges}</mergeCells>")]);

    let plan = preview(&scene, Sheet::read(file, Encoding::parse("").unwrap()).await.unwrap()).await;

    let refused = Vec::from_iter(plan.refused.iter().map(|each| (each.line, each.cause.id())));
    assert_eq!(refused, [2, 3].map(|line| (line, "booking-import-merged-sum")));
    assert_eq!(told(&plan)[..2], ["Ben: 1-3 ¥5,000 ¥5,000", "Ben: 1-4 ¥5,000 ¥5,000"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_seats_of_a_refused_line_are_not_chosen_for_another(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = scene(options).await;
    let csv = "ref,date,seats,category,count,name
1,soon,1-2~3,,,Aki\n1,DATE,1-4,,,Aki\n2,DATE,\"1-5, 1-66\",,,Ben\n3,DATE,,S,2,Cho";

    assert_eq!(told(&preview(&scene, sheet(csv).await).await)[0], "Cho: 1-1 1-6 ¥12,000 ¥0");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_booking_that_the_other_system_has_cancelled_since_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = scene(options).await;
    let export =
        |status| format!("ref,date,seats,name,Status,Order status\n1,DATE,1-1,Aki,paid,{status}\n2,DATE,1-2,Ben,void,");
    assert_eq!(import(&scene, &export("confirmed"), SKIPPING).await.unwrap().new.len(), 1);

    let plan = preview(&scene, sheet(&export("cancelled")).await).await;

    let causes = Vec::from_iter(plan.refused.iter().map(|each| each.cause.id()));
    assert_eq!(causes, ["booking-import-ended-but-live", "booking-import-has-ended"]);
    scene.finish().await;
}
