//! A block that releases itself.

use base::{Result, ids::PerformanceId};
use chrono::TimeDelta;
use futures::future::join_all;
use site::publishing;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office, orders,
    programme::Terms,
    scheduling::NewPerformance,
    stock::{blocks, blocks::Dates, release_time, release_time::ReleaseTime},
    waiting_list,
};

use crate::scene::{Scene, invalid_field, plan};

const A_DAY_BEFORE: ReleaseTime = ReleaseTime::HoursBefore(24);

impl Scene {
    async fn block_until(&self, dates: fn(PerformanceId) -> Dates, seats: &[usize], time: ReleaseTime) -> Result<()> {
        let dates = dates(self.performance.id);
        blocks::block_until(&self.db, self.operator, dates, &self.seats(seats), "press", Some(time)).await.map(drop)
    }

    async fn release_hours_before(&self) -> Option<i64> {
        let times = release_time::of(&self.db, self.operator, &self.performance).await.unwrap();
        times.get("press").map(|time| (self.performance.starts_at.utc() - time.utc()).num_hours())
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_block_follows_its_date_and_goes_to_the_waiting_list_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSSS")).await;
    let (Scene { db, performance, .. }, [aki]) = (&scene, scene.customers().await);
    let at = |hours| ReleaseTime::At((performance.starts_at.utc() - TimeDelta::hours(hours)).into());
    for hours in [-1, 24 * 60] {
        assert_eq!(invalid_field(scene.block_until(Dates::Only, &[1], at(hours)).await), "release_at");
    }
    scene.block_until(Dates::Only, &[1, 2, 3, 4], at(24)).await.unwrap();
    scene.block(&[3]).await.unwrap();
    scene.hand(&[4], "").await.unwrap();
    waiting_list::join(db, aki, performance.id, &orders::party(2, "", false).unwrap()).await.unwrap();

    for change in [
        "update performance set starts_at = now() + interval '25 hours'",
        "update performance set starts_at = now() + interval '23 hours', status = 'postponed'",
    ] {
        scene.sql(change).await;
        assert_eq!(box_office::release_due_blocks(db).await.unwrap(), []);
    }
    scene.sql("update performance set status = 'published'").await;
    let workers = join_all([(); 3].map(|()| Box::pin(box_office::release_due_blocks(db)))).await;

    assert_eq!(Vec::from_iter(workers.into_iter().flat_map(Result::unwrap)), [performance.id]);
    assert_eq!(scene.map().await, "hhxx");
    assert_eq!(scene.count("audit_entry where action = 'released-block-by-itself' and actor_id is null").await, 1);
    assert_eq!(scene.count("stock where state = 'allocated' and covered_blocks = '{}'").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_runs_time_is_for_later_dates_too_and_ends_with_its_block(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (Scene { db, links, operator, performance, .. }, second) = (&scene, scene.another_date().await);
    let (run, only) = (Dates::RunOf(performance.id), Dates::Only(performance.id));
    let add_date = async |days| {
        let new = NewPerformance {
            show: performance.show_id,
            hall: performance.hall.id,
            starts_at: (performance.starts_at.utc() + TimeDelta::days(days)).into(),
            published: true,
            terms: Terms::default(),
            currency: None,
        };
        Scene { performance: publishing::schedule(db, links, *operator, &new).await.unwrap(), ..scene.clone() }
    };
    assert_eq!(invalid_field(release_time::set(db, *operator, run, "press", Some(A_DAY_BEFORE)).await), "name");

    scene.block_until(Dates::RunOf, &[1], A_DAY_BEFORE).await.unwrap();
    assert!(!release_time::set(db, *operator, run, "press", Some(A_DAY_BEFORE)).await.unwrap());
    assert!(release_time::set(db, *operator, only, "press", None).await.unwrap());
    let dates = [scene.clone(), second, add_date(10).await];
    assert_eq!(join_all(dates.iter().map(Scene::release_hours_before)).await, [None, Some(24), Some(24)]);

    box_office::unblock(db, *operator, run, &scene.seats(&[1]), "press").await.unwrap();
    blocks::block(db, *operator, run, &scene.seats(&[2]), "press").await.unwrap();
    assert_eq!([dates[1].release_hours_before().await, add_date(11).await.release_hours_before().await], [None; 2]);
    scene.finish().await;
}
