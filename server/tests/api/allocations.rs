//! Allocations by API and on the pages, and a block that the worker releases.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    mailbox::Mailbox,
    process::until,
    season::{Season, evening},
    site::Site,
    visitor::{each, text},
};

#[sqlx::test(migrations = "../migrations")]
async fn a_program_hands_seats_over_and_settles_once_and_a_block_releases_itself(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let (operator, seats) = (&season.operator, &season.seats);
    let (path, new) =
        (season.path("allocations"), json!({ "seller": "Pia", "seat_ids": seats[..3], "commission": 10 }));
    let keyed = operator.with("idempotency-key", "handing");

    let id = keyed.post(&path, new.clone()).await.id();

    assert_eq!(keyed.post(&path, new.clone()).await.id(), id);
    assert_eq!(operator.post(&path, new).await.problem(409, "seat_taken")["seat_ids"], json!(seats[..3]));
    let greedy = json!({ "seller": "Pia", "seat_ids": [seats[3]], "commission": 101 });
    assert_eq!(operator.post(&path, greedy).await.problem(422, "invalid")["field"], "commission");
    let public = site.guest.get(&season.path("seats")).await.json();
    assert_eq!(each(&public["seats"], "status"), ["blocked", "blocked", "blocked", "free"]);

    let (path, returns) = (format!("/api/v1/allocations/{id}/settlement"), json!({ "returned_seat_ids": [seats[0]] }));
    let keyed = operator.with("idempotency-key", "settling");
    let settled = keyed.post(&path, returns.clone()).await.expect(200).json();
    assert_eq!([&settled["sold"], &settled["returned"]], [2, 1]);
    assert_eq!(keyed.post(&path, returns.clone()).await.expect(200).json(), settled);
    operator.post(&path, returns).await.problem(409, "already_settled");
    let payments = format!("/api/v1/bookings/{}/payments", text(&settled["booking_id"]));
    let paid = operator.post(&payments, json!({ "method": "transfer", "amount": 13_050 })).await;
    assert_eq!(paid.expect(201).json()["due"], 0);

    let block = json!({ "seat_ids": [seats[3]], "release_at": evening(28) });
    operator.post(&season.path("blocks"), block).await.expect(200);
    operator.get(&season.admin("/blocks")).await.says("Goes on sale by itself on");
    let timing = operator.form(&season.admin("/blocks"), "Save this time").await.set("do", "time");
    let timing = timing.set(
        "name",
        sqlx::query_scalar::<_, String>("select name from block_release").fetch_one(&site.db).await.unwrap(),
    );
    site.sql("update block_release set seconds_before = 3600").await;
    timing.set("release_hours", 2).send().await.says("has been set to go on sale on");
    assert_eq!(site.count("block_release where seconds_before = 3600").await, 1);
    site.sql("update block_release set seconds_before = 40 * 86400").await;
    let _worker = site.worker(&Mailbox::down());
    let is_released = async || (season.seats("status").await == ["free", "booked", "booked", "free"]).then_some(());
    until("the block has released itself", is_released).await;
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn staff_hand_seats_over_and_take_some_back_on_the_map_and_the_rest_from_a_sheet(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let (operator, seats) = (&season.operator, &season.seats);
    operator.post(&season.path("blocks"), json!({ "seat_ids": seats[1..], "name": "No. 1" })).await.expect(200);
    let form = operator.form(&season.admin("/allocations"), "Hand over these seats").await;

    let form = form.add("seat[]", seats[0]).set("block", "No. 1").set("seller", "Pia").set("commission", "１０％");
    let page = form.send().await.redirect();

    operator.get(&season.admin("/sell")).await.says("allocated to Pia");
    assert_eq!(operator.get(&season.admin(&format!("/seats/{}", seats[0]))).await.redirect(), page);
    let export = operator.get(&format!("{page}/seats.csv")).await.expect(200);
    export.says("date,zone,row,number,category,price,returned\r\n");
    export.says(",Stalls,1,2,S,9000,\r\n");

    let map = operator.form(&page, "Preview the returns").await.add("seat[]", seats[0]);
    let shown = map.send().await;
    let preview = map.again(&shown, "Settle for ¥18,000");
    for address in [page.clone(), format!("{page}/sheet")] {
        let drafted =
            operator.form(&format!("{address}?returned={}", shown.input("returned")), "Preview the returns").await;
        drafted.send().await.says("Settle for ¥18,000");
    }
    assert_eq!(
        preview.clone().set("early", "yes").send().await.flash(),
        Some(("Good".into(), "Took back 1 seat.".into()))
    );

    let sheet = [("lists", "returned"), ("file", "zone;row;seat\nBalcony;1;2\n")];
    let last = map.again(&operator.submit_parts(&format!("{page}/sheet"), &sheet).await, "Settle for ¥13,050");
    assert_eq!(last.send().await.flash(), Some(("Good".into(), "Settled: 2 sold and 2 returned.".into())));
    assert_eq!(preview.send().await.flash().unwrap().0, "Info");
    operator.get(&page).await.says("¥1,450");
    assert_eq!(season.seats("status").await, ["free", "booked", "booked", "blocked"]);
    assert_eq!(site.check().0, 0);
}
