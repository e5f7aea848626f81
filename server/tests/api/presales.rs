//! Presales by API, and what a browser with a code is shown.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    season::{Season, evening},
    site::Site,
    viewer::Viewer,
    visitor::{each, text},
};

#[sqlx::test(migrations = "../migrations")]
async fn a_dates_codes_are_among_its_terms_and_only_operators_see_them(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, aki) = (site.staff("operator").await, site.customer("aki").await);
    let code = |code: &str, max_uses: i32| json!({ "code": code, "opens_at": evening(-2), "max_uses": max_uses });
    let terms = json!({ "sale_opens_at": evening(9), "presales": [code("EARLY", 1)] });
    let season = Season::open(&operator, 4).await.on(terms).await;
    let path = format!("/api/v1/performances/{}", season.performance);
    let order = async |seat: usize, code: &str| {
        let mut order = season.order(&[seat]);
        order["code"] = code.into();
        aki.order(order).await
    };

    assert!(aki.get(&path).await.json().get("presales").is_none());
    aki.order(season.order(&[0])).await.problem(409, "not_on_sale");
    assert_eq!(order(0, "LATE").await.problem(422, "invalid")["field"], "code");
    order(0, "early").await.expect(201);
    assert_eq!(order(1, "early").await.problem(422, "invalid")["field"], "code");

    let read = operator.get(&path).await;
    assert_eq!([&read.json()["guests"], &read.json()["allows_handing_on"]], [true, true]);
    let same = operator.patch(&path, json!({ "presales": read.json()["presales"] })).await.expect(200);
    assert_eq!(same.header("etag"), read.header("etag"));
    let faulty = json!({ "guests": false, "presales": [code("TWICE", 1), code("twice", 1)] });
    assert_eq!(operator.patch(&path, faulty).await.problem(422, "invalid")["field"], "presales");
    let raised = operator.patch(&path, json!({ "presales": [code("EARLY", 2)] })).await.expect(200);
    assert_ne!(raised.header("etag"), read.header("etag"));
    assert_eq!(raised.json()["guests"], true);
    order(1, "early").await.expect(201);
    order(2, "early").await.problem(422, "invalid");

    let run = json!({ "guests": false, "allows_handing_on": false, "presales": [code("OTHER", 5)] });
    let changed = operator.patch(&format!("/api/v1/shows/{}/performances", season.show), run).await.expect(200);
    assert_eq!(changed.json()["changed"], 2);
    let now = operator.get(&path).await.json();
    assert_eq!([&now["guests"], &now["allows_handing_on"]], [false, false]);
    assert_eq!(each(&now["presales"], "code"), ["OTHER"]);
    operator.get("/admin/audit").await.says("Handing tickets on");
    assert_eq!(season.schedule(json!({ "waiting_room": { "shoppers": 5 } })).await.json()["guests"], false);
}

#[sqlx::test(migrations = "../migrations")]
async fn only_a_browser_with_the_code_sees_the_block_and_skips_the_waiting_room(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, aki) = (site.staff("operator").await, site.customer("aki").await);
    let terms = json!({ "sale_opens_at": evening(9), "waiting_room": { "shoppers": 1 } });
    let season = Season::open(&operator, 3).await.on(terms).await;
    operator.post(&season.path("blocks"), json!({ "seat_ids": season.seats[..2], "name": "fans" })).await.expect(200);
    let new = json!({
        "name": "Fan club", "performance_ids": [season.performance], "opens_at": evening(-2),
        "single_use_codes": 2, "block": "fans",
    });
    let id = operator.post(&format!("/api/v1/shows/{}/presales", season.show), new).await.id();
    let file = operator.get(&format!("/api/v1/presales/{id}/codes.csv")).await.expect(200).text;
    let code = file.lines().nth(1).unwrap().split(',').next().unwrap();
    let (map, link) = (format!("/performances/{}", season.performance), format!("/shows/{}/presale", season.show));
    assert!(file.contains(&format!("{link}?code={code},0")), "{file}");

    let entered = aki.get(&format!("{link}?code={code}")).await;
    let cookies = [aki.headers["cookie"].to_str().unwrap(), entered.cookie("zaseki_presale").unwrap()].join("; ");
    let fan = aki.with("cookie", &cookies);
    assert_eq!(entered.redirect(), map);
    fan.get(&map).await.expect(200).says("Your code: Fan club");
    aki.page_after(&aki.get(&map).await).await.says("Do you have a presale code? Then you need not wait here.");
    let seats = site.guest.get(&season.path(&format!("seats?code={code}"))).await.json();
    assert_eq!(each(&seats["seats"], "status"), ["free"; 3]);

    let (mut own, mut public) = (Viewer::of(&season, &fan).await, Viewer::of(&season, &aki).await);
    assert_eq!([&own.letters, &public.letters], ["...", "xx."]);
    assert!(own.stage.ends_with("-open") && public.stage.ends_with("-shut"));
    season.hold(&fan, 0).await;
    own.until_it_shows("h..").await;
    season.hold(&fan, 2).await;
    public.until_it_shows("xxh").await;

    let off = operator.patch(&format!("/api/v1/presales/{id}"), json!({ "active": false })).await.expect(200);
    assert_eq!(text(&off.json()["name"]), "Fan club");
    fan.get(&map).await.says("The sale opens on");

    for _ in 0..10 {
        aki.get(&format!("{link}?code=WRONG")).await.expect(422).says("That presale code is not valid");
    }
    aki.get(&format!("{link}?code=WRONG")).await.expect(429);
}
