//! Who may make a link, and what happens when requests meet or repeat.

use base::{Error, actor::Role, error::Refusal, idempotency_key::IdempotencyKey, limits::Limiter};
use chrono::{TimeZone, Utc};
use futures::future::join_all;
use links::{Changes, NewLink, policy, policy::Makers};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::{
    hall::{invalid_field, refusal},
    scene::{E, Scene, account, caller, code},
};

fn plain() -> NewLink<'static> {
    NewLink { url: E, ..NewLink::default() }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_japanese_alias_works(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let link = scene.shorten("春公演", E).await.unwrap();

    let short_url = scene.links.generator.addresses.short_url(&link.code);
    assert_eq!(short_url, "https://go.example.org/%E6%98%A5%E5%85%AC%E6%BC%94");
    let found = scene.links.resolver.resolve(&code("春公演")).await.unwrap();
    assert_eq!(found.unwrap().target, "https://example.com/");
}

#[sqlx::test(migrations = "../../migrations")]
async fn of_parallel_claims_of_one_alias_in_any_case_one_wins(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let claims = ["tour", "Tour", "TOUR", "ｔｏｕｒ", "touR", "tOur"]
        .map(async |alias| scene.shorten(alias, &format!("{E}/{alias}")).await);

    let (mut won, lost): (Vec<_>, _) = join_all(claims).await.into_iter().partition(Result::is_ok);

    assert_eq!(lost.into_iter().map(refusal).collect::<Vec<_>>(), [Refusal::AliasTaken; 5]);
    assert_eq!(scene.get("tour").await.target, won.pop().unwrap().unwrap().target);
}

#[sqlx::test(migrations = "../../migrations")]
async fn parallel_requests_under_one_key_make_one_link(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (key, new, owner) = (IdempotencyKey::generate(), plain(), caller(Some(scene.owner)));

    let sends = (0..6).map(|_| scene.links.shorten(&scene.limiter, owner, Some(&key), &new));
    let answers: Vec<_> = join_all(sends).await.into_iter().map(Result::unwrap).collect();

    assert_eq!(answers.iter().filter(|answer| !answer.replayed).count(), 1);
    assert!(answers.iter().all(|answer| answer.link.code.key() == answers[0].link.code.key()));
    assert_eq!(scene.all_links().await.len(), 1);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_key_belongs_to_its_caller_and_to_the_request_that_succeeded(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let key = IdempotencyKey::generate();
    let send = async |actor, url| {
        let new = NewLink { url, ..plain() };
        scene.links.shorten(&scene.limiter, caller(Some(actor)), Some(&key), &new).await
    };

    assert_eq!(invalid_field(send(scene.owner, "nonsense").await), "url");
    assert!(!send(scene.owner, E).await.unwrap().replayed);
    assert!(send(scene.owner, E).await.unwrap().replayed);
    assert!(matches!(send(scene.owner, "https://example.net").await, Err(Error::KeyReused)));
    assert!(!send(scene.stranger, E).await.unwrap().replayed);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_setting_says_who_may_make_links(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let unconfirm = sqlx::query("update account set confirmed_at = null where id = $1");
    unconfirm.bind(scene.stranger.id.0).execute(&scene.db).await.unwrap();
    let door = account(&scene.db, Role::Door).await;

    for (makers, expected) in [
        (Makers::Staff, ["SignedOut", "Forbidden", "Forbidden", "made"]),
        (Makers::Confirmed, ["SignedOut", "Unconfirmed", "made", "made"]),
        (Makers::Anyone, ["made"; 4]),
    ] {
        assert!(matches!(policy::change(&scene.db, door, None, makers).await, Err(Error::Forbidden)));
        policy::change(&scene.db, scene.admin, None, makers).await.unwrap();
        let outcomes = [None, Some(scene.stranger), Some(scene.owner), Some(door)].map(async |actor| {
            let made = scene.make(actor, plain()).await;
            made.map_or_else(|error| format!("{error:?}"), |_| "made".to_owned())
        });
        assert_eq!(join_all(outcomes).await, expected);
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn making_links_is_rate_limited(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    // A burst of one, and the next after a quarter of an hour.
    let limiter = Limiter::new(scene.valkey.client.clone(), uuid::Uuid::nil(), 0.001);
    let send = async || scene.links.shorten(&limiter, caller(Some(scene.owner)), None, &plain()).await;

    send().await.unwrap();

    assert!(matches!(send().await, Err(Error::RateLimited { .. })));
    assert_eq!(scene.all_links().await.len(), 1);
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_expiry_in_the_past_or_beyond_the_calendar_is_refused(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let year = |year| Utc.with_ymd_and_hms(year, 1, 1, 0, 0, 0).single();
    for expires_at in [year(2020), year(10_000)] {
        let made = scene.make(Some(scene.owner), NewLink { expires_at, ..plain() }).await;
        assert_eq!(invalid_field(made), "expires_at");
    }

    let link = scene.shorten("", E).await.unwrap();
    let changes = Changes { expires_at: Some(year(-5_000)), ..Changes::default() };
    let edited = scene.links.edit(scene.owner, &link.code, &changes).await;
    assert_eq!(invalid_field(edited), "expires_at");
}
