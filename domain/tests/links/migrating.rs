//! What 0009_links.sql makes of a site that the release before it has run.

use sqlx::PgPool;

const MIGRATION: &str = include_str!("../../../migrations/0009_links.sql");

/// A test's database may come from a template that has every migration.
const EMPTY: &str = "drop schema public cascade; create schema public;";

const SITE: &str = r#"
    insert into account (id, email, name, role)
    values ('00000000-0000-0000-0000-000000000001', 'owner@example.com', 'Owner', 'customer'),
           ('00000000-0000-0000-0000-000000000002', 'admin@example.com', 'Admin', 'admin');
    create function pg_temp.audit(actor text, action text, subject text, field text, old text, new text, day int)
    returns void language sql as $$
        insert into audit_entry (at, actor_id, action, subject_id, subject, changes)
        select make_date(2026, 1, day), id, action, id, subject,
               jsonb_build_array(jsonb_build_object('field', field, 'from', old, 'to', new))
        from account where name = actor $$;
    create function pg_temp.link(name text, status link_status, version int, host_key text)
    returns void language sql as $$
        insert into link values (lower(name), name, 'https://now.example/', host_key, status, false, false, null, version,
                                 '00000000-0000-0000-0000-000000000001', '', '{}', 0, now()) $$;"#;

/// Runs `history` on the schema before the migration, then the migration, and answers `question`.
async fn after(db: &PgPool, history: &str, question: &'static str) -> Vec<String> {
    let mut tx = db.begin().await.unwrap();
    let all = sqlx::migrate!("../../migrations");
    let earlier: String = all.iter().filter(|step| step.version < 9).map(|step| step.sql.as_str()).collect();
    let script = [EMPTY, earlier.as_str(), SITE, history, MIGRATION].join("\n");
    sqlx::raw_sql(sqlx::AssertSqlSafe(script)).execute(&mut *tx).await.unwrap();
    let answer = sqlx::query_scalar(question).persistent(false).fetch_all(&mut *tx).await.unwrap();
    tx.rollback().await.unwrap();
    answer
}

#[sqlx::test(migrations = false)]
async fn only_staff_make_links_unless_an_admin_has_chosen_otherwise(db: PgPool) {
    let chose = |field, from, to| {
        format!(
            "select pg_temp.audit('Admin', 'Changed the link settings', 'Short links', '{field}', '{from}', '{to}', 1);"
        )
    };
    for (history, makers) in [
        (String::new(), "staff"),
        (chose("Count clicks", "true", "false"), "staff"),
        (chose("Who may make links", "staff", "confirmed"), "confirmed"),
        (chose("Who may make links", "confirmed", "anyone") + "update link_policy set makers = 'anyone';", "anyone"),
    ] {
        assert_eq!(after(&db, &history, "select makers::text from link_policy").await, [makers], "{history}");
    }
}

#[sqlx::test(migrations = false)]
async fn the_audit_log_tells_who_stopped_each_link(db: PgPool) {
    let history = "
        insert into host_rule values ('deny', 'dab.', true);
        select pg_temp.link('ByOwner', 'disabled', 2, 'ko.'), pg_temp.link('ByStaff', 'disabled', 2, 'ko.'),
               pg_temp.link('Imported', 'malicious', 1, 'dab.'), pg_temp.link('Marked', 'malicious', 2, 'dab.'),
               pg_temp.link('Swept', 'malicious', 2, 'dab.www.'), pg_temp.link('SweptOff', 'malicious', 3, 'dab.');
        select pg_temp.audit('Owner', 'Changed a link', 'ByOwner', 'Status', 'active', 'disabled', 1),
               pg_temp.audit('Admin', 'Changed a link', 'ByStaff', 'Status', 'active', 'disabled', 1),
               pg_temp.audit('Admin', 'Changed a link', 'Marked', 'Status', 'active', 'malicious', 1),
               pg_temp.audit('Admin', 'Changed a link', 'SweptOff', 'Status', 'active', 'disabled', 1);";
    let question =
        "select concat_ws(' ', code, status, disabled_by_staff, status_before_denial) from link order by code";

    assert_eq!(
        after(&db, history, question).await,
        [
            "byowner disabled f",
            "bystaff disabled t",
            "imported malicious f",
            "marked malicious f",
            "swept malicious f active",
            "sweptoff malicious t disabled"
        ]
    );
}

#[sqlx::test(migrations = false)]
async fn a_waiting_report_gets_the_target_of_its_day(db: PgPool) {
    let history = "
        select pg_temp.link('Tour', 'active', 2, 'ko.');
        select pg_temp.audit('Owner', 'Changed a link', 'Tour', 'Target', 'https://then.example/', 'https://now.example/', 5);
        insert into link_report values ('tour', 'Early', '2026-01-02'), ('tour', 'Late', '2026-01-09');";

    let reports = after(&db, history, "select reason || ' ' || target from link_report order by reason").await;

    assert_eq!(reports, ["Early https://then.example/", "Late https://now.example/"]);
}

#[sqlx::test(migrations = false)]
async fn a_channels_link_learns_its_channel(db: PgPool) {
    let history = "
        select pg_temp.link('Flyer', 'active', 1, 'ko.'), pg_temp.link('Tour', 'active', 1, 'ko.');
        alter table channel drop constraint channel_performance_id_fkey;
        insert into channel (performance_id, name, code) values (gen_random_uuid(), 'flyer', 'flyer');";

    let links = after(&db, history, "select concat_ws(' ', code, site_query) from link order by code").await;

    assert_eq!(links, ["flyer via=1", "tour"]);
}
