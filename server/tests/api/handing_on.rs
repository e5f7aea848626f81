//! Handing a ticket on, and a door that was cut off meanwhile, in the JSON API.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    season::Season,
    site::Site,
    visitor::{each, text},
};

#[sqlx::test(migrations = "../migrations")]
async fn a_friend_sees_one_ticket_and_its_buyer_sees_no_code(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 2).await;
    let aki = site.customer("aki").await;
    let booking = season.book(&aki, &[0, 1]).await;
    let (id, [first, second]) = (text(&booking["id"]), [0, 1].map(|index| &booking["tickets"][index]));
    let path = format!("/api/v1/bookings/{id}/tickets/{}/handover", text(&first["id"]));

    aki.post(&path, json!({ "name": "x".repeat(101) })).await.problem(422, "invalid");
    let handover = aki.post(&path, json!({ "name": "Ben" })).await.expect(201).json();

    aki.post(&path, json!({ "name": "Cho" })).await.problem(409, "handed_on");
    assert_eq!(aki.get(&path).await.expect(200).json(), handover);
    let offer = text(&handover["token"]);
    let offered = format!("/tickets/handed?token={offer}");
    let once = site.guest.get(&offered).await.expect(200).input("once");
    let accepted = site.guest.submit("/tickets/handed", &[("token", offer), ("once", once.as_str())]).await;
    let kept = accepted.cookies().find(|pair| pair.starts_with("zaseki_handed_")).unwrap();
    let friends_page = site.guest.with("cookie", kept).get(&offered).await.redirect();
    assert_eq!(friends_page, accepted.header("location"));
    aki.post("/api/v1/handed-ticket", json!({ "token": offer })).await.problem(409, "handed_on");
    let token = friends_page.split_once("token=").unwrap().1;
    let open = async || site.guest.get(&format!("/api/v1/handed-ticket?token={token}")).await.expect(200).json();
    let theirs = open().await;
    let page = site.guest.get(&friends_page).await.expect(200);
    page.says(text(&theirs["secret"]));
    for private in [id, text(&booking["reference"]), text(&second["secret"]), "¥", "aki@"] {
        assert!(!page.text.contains(private), "{private}");
    }
    for own in [
        format!("/bookings/{id}"),
        format!("/api/v1/bookings/{id}"),
        format!("/tickets/hand-on?booking={id}&ticket={}", text(&first["id"])),
        format!("/api/v1/handed-ticket?token={offer}"),
        offered,
        path.clone(),
    ] {
        let own = aki.get(&own).await.expect(200).text;
        assert!(!own.contains(token) && !own.contains(text(&theirs["secret"])), "{own}");
    }
    aki.get(&format!("/bookings/{id}")).await.says("Handed on to Ben");
    season.operator.get(&season.path("door-list.csv")).await.says("Ben (from aki)");
    let old = json!({ "performance_id": season.performance, "secret": first["secret"], "any_day": true });
    season.operator.post("/api/v1/check-ins", old).await.problem(409, "code_replaced");

    assert!(aki.delete(&path).await.expect(200).json()["tickets"][0]["secret"].is_string());
    let taken_back = open().await;
    assert_eq!((text(&taken_back["status"]), taken_back["secret"].is_null()), ("taken_back", true));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_door_keeps_a_list_without_codes_and_sends_its_scans_late(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 3).await;
    let (aki, door) = (site.customer("aki").await, site.staff("door").await);
    let (booking, ben) = (season.book(&aki, &[0, 1]).await, site.customer("benjamin").await);
    ben.cancel(&season.book(&ben, &[2]).await).await;

    let list = door.get(&season.path("kept-list")).await.expect(200);

    for private in [text(&booking["tickets"][0]["secret"]), "aki@", "benjamin"] {
        assert!(!list.text.contains(private), "{private}");
    }
    let party = &list.json()["parties"][0];
    assert_eq!((text(&party["name"]), &party["due"]), ("aki", &booking["due"]));
    let handover =
        format!("/api/v1/bookings/{}/tickets/{}/handover", text(&booking["id"]), text(&party["tickets"][1]["id"]));
    aki.post(&handover, json!({ "name": "Cho" })).await.expect(201);
    let refreshed = door.get(&season.path("kept-list")).await.expect(200).json();
    let (before, after) = (&party["tickets"][1], &refreshed["parties"][0]["tickets"][1]);
    assert_eq!(after["void_hashes"], json!([before["hash"]]));
    assert_ne!(after["hash"], before["hash"]);
    let scan = |index: usize, at: &str| {
        let ticket = &party["tickets"][index];
        json!({ "id": uuid::Uuid::new_v4(), "ticket_id": ticket["id"], "hash": ticket["hash"], "at": at })
    };
    let (path, now) = (season.path("late-scans"), chrono::Utc::now().to_rfc3339());

    door.post(&path, json!({ "scans": [scan(0, &now), scan(1, "at seven")] })).await.problem(422, "invalid");
    let sent = door.post(&path, json!({ "scans": [scan(0, &now), scan(0, &now), scan(1, &now)] })).await;

    assert_eq!(sent.expect(200).json()["outcomes"], json!(["admitted", "admitted_twice", "code_replaced"]));
    assert_eq!(each(&door.get(&path).await.expect(200).json()["items"], "outcome")[2], "admitted");
    door.get(&format!("/door/{}", season.performance)).await.says("Offline scans that clash: 2");
}

#[sqlx::test(migrations = "../migrations")]
async fn checking_in_a_whole_party_leaves_out_a_friend_who_comes_separately(db: PgPool) {
    let site = Site::start(db).await;
    let (season, aki) = (Season::open(&site.staff("operator").await, 3).await, site.customer("aki").await);
    let booking = season.book(&aki, &[0, 1, 2]).await;
    let (id, ticket) = (text(&booking["id"]), text(&booking["tickets"][0]["id"]));
    aki.post(&format!("/api/v1/bookings/{id}/tickets/{ticket}/handover"), json!({ "name": "Ben" })).await.expect(201);

    let party = season.operator.get(&format!("/door/{}?booking={id}", season.performance)).await.expect(200);

    party.says("Check in all 2");
    assert_eq!(party.text.matches(&format!(r#"value="{ticket}""#)).count(), 1, "only its own button has it");
}
