//! Every POST that creates something can be sent again under its key.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    season::{NEW_HALL, Season, evening},
    site::{PASSWORD, Site},
    visitor::Visitor,
};

#[sqlx::test(migrations = "../migrations")]
async fn a_resend_gets_the_first_answer_and_another_request_under_its_key_is_refused(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let secret = season.book(&site.customer("aki").await, &[1, 2]).await["tickets"].clone();
    let plan = |seat| json!({ "zones": [{ "rows": [{ "row_number": 1, "seats": [{ "seat_number": seat, "position": { "x": 0, "y": 0 } }] }] }] });
    let date = |days| json!({ "show_id": season.show, "hall_id": season.hall, "starts_at": evening(days) });
    let scan = |ticket: usize| json!({ "performance_id": season.performance, "secret": secret[ticket]["secret"], "any_day": true });
    let account = |name| json!({ "name": name, "email": "ben@example.com", "password": PASSWORD });

    for (path, request, another) in [
        (NEW_HALL, plan(1), plan(2)),
        ("/api/v1/shows", json!({ "title": "Lear" }), json!({ "title": "Othello" })),
        ("/api/v1/performances", date(40), date(41)),
        ("/api/v1/check-ins", scan(0), scan(1)),
        (&season.path("waiting-list"), json!({ "count": 2 }), json!({ "count": 3 })),
        ("/api/v1/accounts", account("Ben"), account("Cho")),
    ] {
        let caller: &Visitor = if path.ends_with("accounts") { &site.guest } else { &season.operator };
        let caller = caller.with("idempotency-key", path);
        let send = || caller.post(path, request.clone());

        let (first, twin) = futures::join!(send(), send());

        let mut replays = [first.header("idempotent-replayed"), twin.header("idempotent-replayed")];
        replays.sort_unstable();
        assert_eq!(replays, ["", "true"], "{path}");
        assert_eq!(first.expect(201).json(), twin.expect(201).json());
        caller.post(path, another).await.problem(422, "idempotency_key_reused");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn the_key_of_a_sign_up_signs_nobody_in_without_the_password(db: PgPool) {
    let site = Site::start(db).await;
    let sign_up = async |password| {
        let account = json!({ "name": "Ben", "email": "ben@example.com", "password": password });
        site.guest.with("idempotency-key", "one").post("/api/v1/accounts", account).await
    };
    sign_up("short").await.problem(422, "invalid");
    sign_up(PASSWORD).await.expect(201);

    let stranger = sign_up("another password").await;

    stranger.problem(422, "idempotency_key_reused");
    assert_eq!(stranger.header("set-cookie"), "");
}
