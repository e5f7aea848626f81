//! Setting ticket types, fees and discount codes, by the API and by the forms.

use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{season::Season, site::Site, visitor::each};

#[sqlx::test(migrations = "../migrations")]
async fn bad_terms_about_money_are_refused_by_field_and_change_nothing(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let path = format!("/api/v1/performances/{}", Season::priced(&operator).await.performance);
    let student = |prices: Value| json!({ "name": "Student", "prices": prices });
    let before = site.contents().await;
    for (field, changes) in [
        ("ticket_types", json!({ "ticket_types": [student(json!({ "S": -1 }))] })),
        ("ticket_types", json!({ "ticket_types": [student(json!({ "Box": 1 }))] })),
        ("ticket_types", json!({ "ticket_types": [student(json!({}))] })),
        (
            "ticket_types",
            json!({ "ticket_types": [student(json!({ "S": 1 })), { "name": "ＳＴＵＤＥＮＴ", "prices": { "S": 1 } }] }),
        ),
        ("ticket_types", json!({ "ticket_types": [{ "name": "Standard", "prices": { "S": 1 } }] })),
        (
            "ticket_types",
            json!({ "ticket_types": Vec::from_iter((0..21).map(|n| json!({ "name": n.to_string(), "prices": { "S": 1 } }))) }),
        ),
        ("on_the_day", json!({ "on_the_day": { "Box": 1 } })),
        ("ticket_fee", json!({ "ticket_fee": -1 })),
        ("cancel_fee", json!({ "cancel_fee": -1 })),
        ("cancel_fee", json!({ "cancel_fee": 500, "refundable": false })),
        ("tax_rate", json!({ "tax_rate": 101 })),
        ("payment_methods", json!({ "payment_methods": [] })),
        ("payment_methods", json!({ "payment_methods": ["cheque"] })),
        ("payment_methods", json!({ "payment_methods": ["card"] })),
    ] {
        assert_eq!(operator.patch(&path, changes.clone()).await.problem(422, "invalid")["field"], field, "{changes}");
    }
    assert_eq!(site.contents().await, before);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_form_and_the_api_keep_each_others_terms(db: PgPool) {
    let site = Site::paying(db).await;
    let operator = site.staff("operator").await;
    let season = Season::priced(&operator).await;
    let path = format!("/api/v1/performances/{}", season.performance);
    let terms = json!({
        "ticket_types": [
            { "name": "Guest", "prices": { "S": 0, "A": 0 }, "on_the_day": {}, "max_tickets": 2, "desk_only": true, "door_note": "" },
            { "name": "Student", "prices": { "A": 2000 }, "on_the_day": { "A": 2500 }, "max_tickets": null, "desk_only": false, "door_note": "Check card" },
        ],
        "on_the_day": { "S": 9500 }, "ticket_fee": 110, "order_fee": 220, "tax_rate": 8.0, "fee_tax_rate": 10.0,
        "payment_methods": ["card", "door"], "cancel_fee": 500, "refundable": true,
    });
    site.sql("create table kept as table seller; delete from seller").await;
    operator.patch(&path, terms.clone()).await.expect(422).says("seller");
    site.sql("insert into seller table kept").await;
    operator.patch(&path, terms.clone()).await.expect(200);
    let shown = operator.patch(&path, json!({ "minutes": 90 })).await.expect(200).json();
    terms.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(&shown[name], value, "{name}"));
    assert_eq!(each(&site.guest.get(&path).await.json()["ticket_types"], "name"), ["Student"]);

    let (form, stale) = (season.edit_form().await, season.edit_form().await);
    assert_eq!(form.send().await.flash().unwrap().0, "Info");
    let price = |category| format!("price-{}.2", base::secret::digest(category));
    let added =
        form.set("type_name.2", "U-25").set(&price("S"), "３，０００").set("konbini", "yes").set("no_refund", "yes");
    added.send().await.expect(422).says("no meaning");
    let added = added.set("cancel_fee", "");
    assert_eq!(added.send().await.flash().unwrap().0, "Good");
    stale.set("order_fee", "0").send().await.expect(412).says("U-25");
    let shown = operator.get(&path).await.json();
    assert_eq!(each(&shown["ticket_types"], "name"), ["Guest", "Student", "U-25"]);
    assert_eq!(shown["ticket_types"][2]["prices"], json!({ "S": 3000 }));
    assert_eq!((&shown["payment_methods"], &shown["refundable"]), (&json!(["card", "konbini", "door"]), &json!(false)));
    operator.get("/admin/audit?q=U-25").await.says("S ¥3,000");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_code_is_made_once_limited_to_its_dates_and_switched_off(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, aki) = (site.staff("operator").await, site.customer("aki").await);
    let (season, other) = (Season::priced(&operator).await, Season::priced(&operator).await);
    let order = async |season: &Season, seat: usize| {
        let order = json!({ "performance_id": season.performance, "seat_ids": [season.seats[seat]], "code": "ｓｐｒｉｎｇ 27" });
        aki.with("idempotency-key", &uuid::Uuid::new_v4().to_string()).post("/api/v1/bookings", order).await
    };
    let form = operator.form("/admin/discounts/new", "max_uses").await.set("code", "Spring-27").set("amount", "1,000");
    form.clone().set("percent", 10).send().await.expect(422).says("not both");
    form.add("date", &season.performance).send().await.expect(303);
    for (field, new) in [
        ("code", json!({ "code": "SPRING27", "percent": 5 })),
        ("percent", json!({ "code": "ALL", "percent": 101 })),
        ("amount", json!({ "code": "ALL", "amount": -1 })),
        ("show_ids", json!({ "code": "ALL", "amount": 1, "show_ids": [season.performance] })),
    ] {
        assert_eq!(operator.post("/api/v1/discount-codes", new).await.problem(422, "invalid")["field"], field);
    }

    assert_eq!(order(&other, 2).await.problem(422, "invalid")["field"], "code");
    assert_eq!(order(&season, 2).await.expect(201).json()["total"], 4500);
    let id: uuid::Uuid = sqlx::query_scalar("select id from discount_code").fetch_one(&site.db).await.unwrap();
    let form = operator.form(&format!("/admin/discounts/{id}"), "max_uses").await;
    assert_eq!(form.send().await.flash().unwrap().0, "Info");
    assert_eq!(form.clone().set("is_off", "yes").send().await.flash().unwrap().0, "Good");
    form.set("max_uses", 5).send().await.expect(412);
    assert_eq!(order(&season, 3).await.problem(422, "invalid")["field"], "code");

    let new = json!({ "code": "PRESS", "percent": 100, "performance_ids": [other.performance] });
    operator.post("/api/v1/discount-codes", new).await.expect(201);
    operator.form(&other.admin("/remove"), "once").await.send().await.expect(303);
    assert_eq!(site.count("discount_code where is_active or code = 'PRESS' and performances <> '{}'").await, 0);
}
