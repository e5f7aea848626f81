//! Changing many dates of a show at once.

use base::{
    Error, Result,
    actor::{Actor, Shows},
    error::Refusal,
    messages::Language,
};
use chrono::TimeDelta;
use site::publishing::{self, AmendedRun, Amendment};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    programme::{Performance, Status},
    scheduling::run::Selection,
};

use crate::scene::{Scene, invalid_field, refusal};

fn as_it_is(old: &Performance) -> Amendment {
    Amendment { starts_at: old.starts_at.utc().into(), terms: old.terms.shifted(TimeDelta::zero()), status: None }
}

fn price(amount: i64) -> impl Fn(&Performance) -> Result<Amendment> {
    move |old| {
        let mut amendment = as_it_is(old);
        amendment.terms.prices.insert("S".to_owned(), amount);
        Ok(amendment)
    }
}

fn whole(scene: &Scene) -> Selection<'static> {
    Selection { show: scene.performance.show_id, only: None }
}

async fn amend(
    scene: &Scene,
    selection: Selection<'_>,
    approval: Option<&str>,
    change: impl Fn(&Performance) -> Result<Amendment>,
) -> Result<AmendedRun> {
    publishing::amend_run(&scene.db, &scene.links, scene.operator, selection, approval, change).await
}

async fn preview(scene: &Scene, change: impl Fn(&Performance) -> Result<Amendment>) -> AmendedRun {
    publishing::preview_run(&scene.db, scene.operator, whole(scene), change).await.unwrap()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_preview_changes_nothing_and_holds_only_while_its_dates_stay_so(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let entries = scene.count("audit_entry").await;

    let seen = preview(&scene, price(6500)).await;

    let change = &seen.dates[1].changes[0];
    assert_eq!([&change.from, &change.to].map(|value| Language::english().say(value)), ["¥6,000", "¥6,500"]);
    assert_eq!((scene.count("price where amount = 6500").await, scene.count("audit_entry").await), (0, entries));
    assert!(matches!(amend(&scene, whole(&scene), Some(&seen.approval), price(7000)).await, Err(Error::Stale(_))));
    later.amend(0, Some(4)).await.unwrap();
    assert!(matches!(amend(&scene, whole(&scene), Some(&seen.approval), price(6500)).await, Err(Error::Stale(_))));

    let seen = preview(&scene, price(6500)).await;
    let send = || amend(&scene, whole(&scene), Some(&seen.approval), price(6500));
    let (first, second) = scene.in_turn(send(), send()).await;

    assert_eq!([first, second].map(|run| run.unwrap().dates.len()), [2, 0]);
    assert_eq!(scene.count("price where amount = 6500").await, 2);
    assert_eq!(later.reloaded().await.performance.terms.max_seats_per_customer, Some(4));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn one_refusal_names_its_date_and_leaves_the_others_as_they_were(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    later.sell("Ben", &[1]).await.unwrap();
    let withdraw = |old: &Performance| Ok(Amendment { status: Some(Status::Draft), ..price(1)(old)? });

    let error = amend(&scene, whole(&scene), None, withdraw).await.unwrap_err();

    assert!(error.to_string().starts_with(&later.performance.starts_at.to_string()), "{error}");
    assert_eq!(scene.reloaded().await.performance.edition(), scene.performance.edition());
    assert_eq!(scene.count("price where amount = 1").await, 0);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_date_that_is_played_or_off_is_left_out_and_refused_by_name(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (cancelled, postponed) = (scene.another_date().await, scene.another_date().await);
    let (played, stranger) = (scene.another_date().await, scene.another_performance().await);
    cancelled.cancel_performance().await.unwrap();
    for (date, update) in [
        (&postponed, "update performance set status = 'postponed' where id = $1"),
        (&played, "update performance set starts_at = now() - interval '1 hour' where id = $1"),
    ] {
        sqlx::query(update).bind(date.performance.id.0).execute(&scene.db).await.unwrap();
    }
    let with = async |other: &Scene| {
        let only = [scene.performance.id, other.performance.id];
        amend(&scene, Selection { only: Some(&only), ..whole(&scene) }, None, price(1)).await
    };

    assert_eq!(refusal(with(&cancelled).await), Refusal::PerformanceCancelled);
    for (other, field) in [(&postponed, "status"), (&played, "starts_at"), (&stranger, "only")] {
        assert_eq!(invalid_field(with(other).await), field);
    }
    amend(&scene, whole(&scene), None, price(6500)).await.unwrap();
    assert_eq!(scene.count("price where amount in (1, 6500)").await, 1);

    for (date, status) in [(&postponed, Status::Published), (&scene, Status::Postponed)] {
        let changed =
            publishing::set_status(&scene.db, &scene.links, scene.operator, date.performance.id, None, status);
        assert_eq!(invalid_field(changed.await), "status");
    }
    assert_eq!(invalid_field(postponed.amend(1, None).await), "status");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn new_times_for_a_run_make_one_list_to_ring(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    scene.sell("Ben", &[1]).await.unwrap();
    later.sell("Cho", &[1]).await.unwrap();
    let delay = |old: &Performance| {
        Ok(Amendment { starts_at: (old.starts_at.utc() + TimeDelta::minutes(30)).into(), ..as_it_is(old) })
    };

    amend(&scene, whole(&scene), None, price(6500)).await.unwrap();
    amend(&scene, whole(&scene), None, delay).await.unwrap();

    assert_eq!((scene.count("announcement").await, scene.count("announcement_booking where is_to_ring").await), (1, 2));
    scene.amend(2, None).await.unwrap();
    assert_eq!(scene.count("announcement").await, 2);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_limited_operator_changes_their_own_run_and_learns_of_no_other(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let other = scene.another_performance().await;
    let operator = Actor { shows: Shows::from(Some(vec![scene.performance.show_id.0])), ..scene.operator };
    let limited = Scene { operator, ..scene.clone() };

    assert_eq!(amend(&limited, whole(&scene), None, price(6500)).await.unwrap().dates.len(), 1);
    assert!(matches!(amend(&limited, whole(&other), None, price(6500)).await, Err(Error::Forbidden)));
    assert!(matches!(Scene { operator, ..other }.amend(0, Some(2)).await, Err(Error::Forbidden)));

    assert!(scene.amend(24, None).await.unwrap_err().to_string().contains("The Tempest"));
    let clash = limited.amend(24, None).await.unwrap_err();
    assert!(clash.code() == "hall_busy" && !clash.to_string().contains("The Tempest"), "{clash}");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_date_with_allocated_seats_does_not_go_back_to_draft(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let withdraw =
        || publishing::set_status(&scene.db, &scene.links, scene.operator, scene.performance.id, None, Status::Draft);

    scene.sql("update stock set state = 'allocated'").await;
    assert_eq!(invalid_field(withdraw().await), "status");

    scene.sql("update stock set state = 'free'").await;
    assert!(withdraw().await.unwrap());
    scene.finish().await;
}
