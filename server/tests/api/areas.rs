//! Unreserved areas through the API, and through the plain forms of customers and staff.

use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    season::{NEW_HALL, Season},
    site::Site,
    visitor::{Visitor, each},
};

fn hall(capacity: i64) -> Value {
    json!({ "areas": [{ "name": "Floor", "category": "Standing", "capacity": capacity }] })
}

pub async fn club(operator: &Visitor, capacity: i64) -> Season {
    let hall = operator.post(NEW_HALL, hall(capacity)).await.id();
    let show = operator.post("/api/v1/shows", json!({ "title": "Live" })).await.id();
    Season::of(operator, hall, show).await.on(json!({ "prices": { "Standing": 3000 } })).await
}

async fn floor(season: &Season) -> Value {
    season.operator.get(&season.path("seats")).await.expect(200).json()["areas"][0].clone()
}

#[sqlx::test(migrations = "../migrations")]
async fn a_program_makes_an_unreserved_hall_and_books_places_by_its_name(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, aki) = (site.staff("operator").await, site.customer("aki").await);
    assert_eq!(operator.post(NEW_HALL, hall(5001)).await.problem(422, "invalid")["field"], "capacity");
    operator.post(NEW_HALL, json!({ "areas": [], "rows": 1 })).await.expect(422).says("rows");
    let season = club(&operator, 3).await;
    let order = |tickets: Value| json!({ "performance_id": season.performance, "tickets": tickets });
    let two = order(json!([{ "area": "Floor" }, { "area": "Floor" }]));

    let booking = aki.order_under("first", two.clone()).await.expect(201).json();
    assert_eq!(each(&booking["tickets"], "entry_number"), [1, 2]);
    assert_eq!(each(&booking["tickets"], "seat_id"), [Value::Null, Value::Null]);
    assert_eq!(each(&booking["tickets"], "number"), ["", ""]);
    assert_eq!(aki.order_under("first", two.clone()).await.expect(201).json()["id"], booking["id"]);
    aki.order(two.clone()).await.problem(409, "sold_out");
    assert_eq!(aki.order(order(json!([{ "area": "Pit" }]))).await.problem(422, "invalid")["field"], "area");
    for unclear in [json!([{}]), json!([{ "area": "Floor", "seat_id": 1 }])] {
        assert_eq!(aki.order(order(unclear)).await.problem(422, "invalid")["field"], "tickets");
    }

    aki.cancel(&booking).await;
    assert_eq!(each(&aki.order(two).await.expect(201).json()["tickets"], "entry_number"), [3, 4]);
    assert!(season.seats.is_empty());
    assert_eq!(floor(&season).await["capacity"], 3);
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_desk_sells_blocks_and_allocates_places_by_their_count(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let season = club(&operator, 10).await;
    let form =
        async |page: &str, count: usize| operator.form(&season.admin(page), "Floor").await.set("places:Floor", count);
    let stock = async |state: &str| site.count(&format!("stock where state = '{state}'")).await;

    form("/blocks", 3).await.send().await.redirect();
    form("/blocks", 1).await.set("do", "release").send().await.redirect();
    let allocation = form("/allocations", 3).await.set("seller", "Pia").set("commission", 10).send().await.redirect();
    let returns = operator.form(&allocation, "Floor").await;
    returns.clone().set("places:Floor", 4).send().await.says("at most 3 can be chosen");
    returns.set("places:Floor", 1).send().await.expect(200).says("Floor × 1");

    let booking = form("/sell", 4).await.set("name", "Cho").send().await.redirect();
    operator.get(&booking).await.says("Floor · No. 4");
    form("/sell", 4).await.set("name", "Dai").send().await.says("Floor has only 3 places left");
    assert_eq!([stock("blocked").await, stock("allocated").await, stock("booked").await], [2, 3, 4]);

    let areas = operator.form(&format!("/admin/halls/{}/areas", season.hall), "Capacity").await.set("area", "Floor");
    areas.clone().set("capacity", 8).send().await.says("cannot be smaller than 9");
    areas.set("capacity", 9).send().await.redirect();
    let floor = floor(&season).await;
    assert_eq!((&floor["category"], &floor["free"]), (&json!("Standing"), &json!(0)));
    assert_eq!(site.check().0, 0);
}
