//! A job is sent until it is finished, done once, and given up on where staff can see it.

use base::{
    Error,
    ids::JobId,
    outbox,
    outbox::{Failure, Job, Lease, Priority, RETRY_LIMIT, dead_letters},
};
use site::status;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::scene::Scene;

const LATER: &str = "update job set run_at = run_at - interval '2 hours', relay_at = relay_at - interval '2 hours'";

/// The job that booking a seat leaves behind.
async fn job(scene: &Scene, seat: usize) -> JobId {
    let [aki] = scene.customers().await;
    scene.book(aki, &[seat]).await.unwrap();
    sqlx::query_scalar("select max(id) from job").fetch_one(&scene.db).await.unwrap()
}

async fn relayed(scene: &Scene, most: i64) -> Vec<JobId> {
    let mut sent = Vec::new();
    let send = |parcels: Vec<Vec<JobId>>| {
        assert!(parcels.iter().all(|parcel| parcel.len() == 1), "each mail goes by itself");
        sent = parcels.concat();
        async { Ok(()) }
    };
    let count = outbox::relay(&scene.db, Priority::Normal, most, send).await.unwrap();
    assert_eq!(count, sent.len());
    sent
}

async fn lease(scene: &Scene, id: JobId) -> Option<Lease> {
    outbox::lease(&scene.db, &[id]).await.unwrap().pop()
}

async fn fail(scene: &Scene, id: JobId, failure: Failure) {
    lease(scene, id).await.unwrap().failed(&scene.db, &failure).await.unwrap();
}

#[sqlx::test(migrations = "../../migrations")]
async fn due_jobs_are_sent_and_unfinished_ones_are_sent_again(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [done, lost, crashed] = [job(&scene, 1).await, job(&scene, 2).await, job(&scene, 3).await];

    assert_eq!(relayed(&scene, 2).await, [done, lost]);
    assert_eq!(relayed(&scene, 2).await, [crashed]);
    assert_eq!(scene.count("job where relay_at > created_at + interval '10 seconds'").await, 3);

    outbox::done(&scene.db, &[lease(&scene, done).await.unwrap()]).await.unwrap();
    lease(&scene, crashed).await.unwrap();
    scene.sql(LATER).await;
    assert_eq!(relayed(&scene, 10).await, [lost, crashed]);
    assert!(lease(&scene, crashed).await.is_some());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_failed_send_leaves_jobs_due(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let id = job(&scene, 1).await;

    let down = |_| async { Err(Error::Unavailable("the queue is down".into())) };
    assert!(matches!(outbox::relay(&scene.db, Priority::Normal, 10, down).await, Err(Error::Unavailable(_))));

    // The rollback is sent as the connection goes back to the pool, and this waits for it.
    scene.sql("select from job for update").await;
    assert_eq!(relayed(&scene, 10).await, [id]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_second_delivery_does_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let id = job(&scene, 1).await;

    let deliveries = scene.at_once_on("job", [(); 4].map(|()| lease(&scene, id))).await;
    let leases: Vec<_> = deliveries.into_iter().flatten().collect();
    assert_eq!(leases.len(), 1);
    assert!(matches!(leases[0].job(), Ok(Job::BookingConfirmed { .. })));

    outbox::done(&scene.db, &leases).await.unwrap();
    scene.sql(LATER).await;
    assert!(lease(&scene, id).await.is_none());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn failures_back_off_with_jitter_until_the_job_is_a_dead_letter(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let id = job(&scene, 1).await;
    // Notes each wait by the clock of the statement that set it.
    scene
        .sql(
            "create table wait (seconds float8);
             create function note() returns trigger language plpgsql as $$ begin
                 insert into wait values (extract(epoch from new.run_at - now()));
                 return null;
             end $$;
             create trigger note after update of last_error on job
             for each row when (new.relay_at = new.run_at) execute function note()",
        )
        .await;

    let mut shares = Vec::new();
    for attempt in 1..=RETRY_LIMIT {
        assert_eq!(relayed(&scene, 10).await, [id], "attempt {attempt}");
        fail(&scene, id, Failure::Own("try\r\nlater".into())).await;
        let noted = sqlx::query_scalar("delete from wait returning seconds");
        let wait: f64 = noted.fetch_one(&scene.db).await.unwrap();
        shares.push(wait / 2_f64.powi(attempt).min(3600.0));
        scene.sql(LATER).await;
    }
    assert!(shares.iter().all(|share| (0.75..=1.25).contains(share)), "{shares:?}");
    assert!(shares.iter().any(|share| (share - shares[0]).abs() > 0.01), "{shares:?}");

    assert_eq!(relayed(&scene, 10).await, []);
    assert!(lease(&scene, id).await.is_none());
    let dead = dead_letters::list(&scene.db, scene.operator, None).await.unwrap().items;
    assert_eq!((dead[0].id, dead[0].attempts), (id, RETRY_LIMIT));
    assert_eq!(dead[0].last_error.as_deref(), Some("try later"));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_job_that_is_backing_off_is_neither_sent_nor_leased(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let id = job(&scene, 1).await;
    scene.sql("update job set attempts = 10").await;

    fail(&scene, id, Failure::Passing("try later".into())).await;
    assert_eq!(relayed(&scene, 10).await, []);
    assert!(lease(&scene, id).await.is_none());
    assert_eq!(scene.count("job where dead_at is not null").await, 0);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_lasting_failure_is_dead_at_once_and_staff_can_retry_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let (db, id) = (&scene.db, job(&scene, 1).await);
    fail(&scene, id, Failure::Lasting("no such mailbox".into())).await;
    assert_eq!(dead_letters::list(db, scene.operator, None).await.unwrap().items.len(), 1);

    assert!(matches!(dead_letters::list(db, aki, None).await, Err(Error::Forbidden)));
    assert!(matches!(dead_letters::retry(db, aki, id).await, Err(Error::Forbidden)));
    for was_dead in [true, false] {
        assert_eq!(dead_letters::retry(db, scene.operator, id).await.unwrap(), was_dead);
    }

    assert_eq!(scene.count("audit_entry where action = 'retried-dead-letter'").await, 1);
    assert_eq!(scene.count("job where dead_at is null and attempts = 0").await, 1);
    assert_eq!(relayed(&scene, 10).await, [id]);
    assert!(lease(&scene, id).await.is_some());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_worker_whose_lease_ran_out_cannot_fail_the_next_attempt(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let id = job(&scene, 1).await;
    let slow = lease(&scene, id).await.unwrap();
    scene.sql(LATER).await;
    lease(&scene, id).await.unwrap();

    slow.failed(&scene.db, &Failure::Lasting("too late".into())).await.unwrap();
    assert_eq!(scene.count("job where dead_at is null and last_error is null").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_kind_from_a_newer_version_is_worth_trying_again(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let id = job(&scene, 1).await;
    scene.sql(r#"update job set payload = '{"kind": "booking_confirmed.v99"}'"#).await;

    assert!(matches!(lease(&scene, id).await.unwrap().job(), Err(Failure::Unknown(_))));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_mass_mailing_is_late_only_when_it_has_stopped_moving(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [first, _] = [job(&scene, 1).await, job(&scene, 2).await];
    scene.sql("update job set bulk = true, created_at = now() - interval '1 day'").await;
    let is_late = async || status::backlog(&scene.db).await.unwrap().oldest_wait_seconds > 3600.0;
    assert_eq!(relayed(&scene, 10).await, []);
    assert!(is_late().await);

    outbox::done(&scene.db, &[lease(&scene, first).await.unwrap()]).await.unwrap();

    assert!(!is_late().await);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn taking_a_job_does_not_read_a_backlog_that_came_suddenly(_: PgPoolOptions, options: PgConnectOptions) {
    let db = base::database::pool(options, 1);
    assert!(outbox::lease(&db, &[JobId(1)]).await.unwrap().is_empty());
    let rush = "insert into job (key, payload) select step, '{}' from generate_series(1, 1000) as step";
    sqlx::query(rush).execute(&db).await.unwrap();

    assert_eq!(outbox::lease(&db, &[JobId(1)]).await.unwrap().len(), 1);

    sqlx::query("select pg_stat_force_next_flush()").execute(&db).await.unwrap();
    let read = sqlx::query_scalar("select sum(idx_tup_read)::bigint from pg_stat_user_indexes where relname = 'job'");
    assert_eq!(read.fetch_one(&db).await.ok(), Some(1_i64));
    db.close().await;
}
