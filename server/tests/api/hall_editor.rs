//! What the hall editor's page answers to the editor.

use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    season::Season,
    site::Site,
    visitor::{Visitor, text},
};

fn after<'a>(html: &'a str, start: &str) -> &'a str {
    html.split_once(start).unwrap().1.split('"').next().unwrap()
}

async fn open(operator: &Visitor, path: &str) -> Value {
    let page = operator.get(path).await.expect(200);
    serde_json::from_str(&after(&page.text, "data-setup=\"").replace("&quot;", "\"")).unwrap()
}

#[sqlx::test(migrations = "../migrations")]
async fn a_draft_is_reviewed_again_if_another_saves_first_and_never_takes_a_sold_seat(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let (operator, path) = (&season.operator, format!("/admin/halls/{}/draw", season.hall));
    let send = async |draft: &Value, review: Option<&str>| {
        let form = review.map(|html| json!([["approval", after(html, "name=\"approval\" value=\"")]]));
        operator.post(&path, json!({ "draft": draft, "form": form })).await
    };
    let review =
        async |draft: &Value, earlier: Option<&str>| text(&send(draft, earlier).await.json()["review"]).to_owned();
    season.book(&site.customer("aki").await, &[0]).await;
    let setup = open(operator, &path).await;
    let (mut mine, mut theirs) = (setup["draft"].clone(), setup["draft"].clone());
    assert_eq!(setup["sold"], json!([mine["seats"][0]["was"]]));

    mine["seats"][0]["number"] = "９".into();
    let problem = send(&mine, None).await.problem(409, "seats_sold");
    assert!(text(&problem["detail"]).contains("Stalls, row 1, seat 1"));

    (mine["seats"][0]["number"], mine["seats"][1]["number"]) = ("1".into(), "９".into());
    let first = review(&mine, None).await;
    assert!(first.contains("adds 0 seats, changes 1 seat and removes 0 seats") && !first.contains("Someone else"));
    theirs["seats"][3]["mark"] = "companion".into();
    send(&theirs, Some(&review(&theirs, None).await)).await.expect(200);

    let second = review(&mine, Some(&first)).await;
    assert!(second.contains("Someone else has saved this plan"));
    assert_eq!(site.count("seat where mark = 'companion'").await, 1);
    for _ in 0..2 {
        assert_eq!(send(&mine, Some(&second)).await.json()["saved"], format!("/admin/halls/{}", season.hall));
    }
    assert_eq!(site.count("seat where number = '9' and removed_at is null").await, 1);
    assert_eq!(site.count("hall where revision = 3").await, 1);

    // A seat is sold after its removal was reviewed.
    let mut without = open(operator, &path).await["draft"].clone();
    let seats = without["seats"].as_array_mut().unwrap();
    seats.retain(|seat| seat["was"] != setup["draft"]["seats"][2]["was"]);
    let approved = review(&without, None).await;
    season.book(&site.customer("ben").await, &[2]).await;
    send(&without, Some(&approved)).await.problem(409, "seats_sold");
    assert_eq!(site.count("hall where revision = 3").await, 1);
}
