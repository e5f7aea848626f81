//! Erasing people when their time is up or when they ask, and pruning what has served its purpose.

use accounts::{Extras, SignUp, api_token};
use base::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    ids::ApiTokenId,
    messages::Language,
};
use futures::{FutureExt, join};
use site::privacy;
use sqlx::{
    AssertSqlSafe,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use ticketing::{box_office, box_office::Contact, orders, orders::Which, reports, waiting_list};
use uuid::Uuid;

use crate::{
    receipts,
    scene::{Scene, invalid_field, plan},
    staff_scene::contact,
};

const PASSWORD: &str = "the first password";
const BOUNCE: &str = "update job set dead_at = now(), last_error = '550 no mailbox <zelda@example.com>'";

impl Scene {
    pub async fn zelda(&self) -> Actor {
        let details = SignUp { name: "Zelda", email: "zelda@example.com", password: PASSWORD };
        accounts::sign_up(&self.db, details).await.unwrap().actor()
    }

    pub async fn close(&self, customer: Actor) -> Result<()> {
        privacy::close_account(&self.db, customer, PASSWORD).await
    }

    pub async fn tables_that_say(&self, word: &str) -> Vec<String> {
        let select = sqlx::query_scalar::<_, String>(
            "select string_agg(format('select %L from %1$I t where t::text ~* %L', tablename, $1), ' union ')
             from pg_tables where schemaname = 'public'",
        );
        let select = AssertSqlSafe(select.bind(word).fetch_one(&self.db).await.unwrap() + " order by 1");
        sqlx::query_scalar(select).fetch_all(&self.db).await.unwrap()
    }

    async fn totals(&self) -> String {
        let totals = reports::dashboard(&self.db, self.operator, self.performance.id).await.unwrap();
        let takings: Vec<_> = totals.takings.iter().map(|each| (each.seats, each.sum)).collect();
        format!("{:?}", (totals.sales.tally, takings, totals.by_day))
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn old_bookings_are_erased_in_batches_and_their_totals_stay(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan(&format!("{}\n", "S".repeat(51)).repeat(10))).await;
    let (db, [aki]) = (&scene.db, scene.customers().await);
    let guest = Contact {
        reading: "Zelda's reading",
        phone: "zelda's phone",
        note: "Zelda is late",
        ..contact("Zelda", "zelda@example.com")
    };
    let at_the_desk = scene.sell_to(guest, &[1]).await.unwrap().id;
    box_office::resend(db, scene.operator, at_the_desk, Uuid::now_v7()).await.unwrap();
    box_office::change_contact(db, scene.operator, at_the_desk, None, contact("Zelda B", "")).await.unwrap();
    scene.sql("update account set name = 'Zelda' where role = 'customer'").await;
    for seat in 2..=502 {
        scene.book(aki, &[seat]).await.unwrap();
    }
    scene.sql(BOUNCE).await;
    let coming = scene.another_performance().await;
    coming.sell("Yuki", &[1]).await.unwrap();

    let age = sqlx::query("update performance set starts_at = now() - interval '364 days' where id = $1");
    age.bind(scene.performance.id.0).execute(db).await.unwrap();
    assert!(!privacy::erase_expired(db).await.unwrap());
    let totals = scene.totals().await;

    scene.sql("update site set keep_days = 363").await;
    assert!(privacy::erase_expired(db).await.unwrap());
    assert_eq!(scene.count("booking where erased_at is not null").await, 500);
    while privacy::erase_expired(db).await.unwrap() {}

    assert_eq!(scene.totals().await, totals);
    assert_eq!(scene.tables_that_say("zelda").await, ["account", "customer"]);
    assert_eq!(scene.tables_that_say(&aki.id.to_string()).await, ["account", "customer", "idempotency_key"]);
    assert_eq!(scene.tables_that_say("yuki").await, ["booking", "customer"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_erased_booking_takes_no_new_details(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let id = scene.sell("Zelda", &[1]).await.unwrap().id;
    scene.sql("update performance set starts_at = now() - interval '366 days'").await;
    while privacy::erase_expired(&scene.db).await.unwrap() {}

    let retyped = box_office::change_contact(&scene.db, scene.operator, id, None, contact("Zelda", "")).await;

    assert_eq!(invalid_field(retyped), "name");
    assert_eq!(scene.tables_that_say("zelda").await, [""; 0]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn erasing_takes_the_details_of_a_change_in_flight(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, id) = (&scene.db, scene.sell_to(contact("Zelda", "zelda@example.com"), &[1]).await.unwrap().id);
    scene.sql("update performance set starts_at = now() - interval '366 days'").await;

    let at_the_desk = box_office::change_contact(db, scene.operator, id, None, contact("Zelda B", ""));
    let (done, erased) = scene.in_turn(at_the_desk, privacy::erase_expired(db)).await;

    done.unwrap();
    assert!(erased.unwrap());
    while privacy::erase_expired(db).await.unwrap() {}
    assert_eq!(scene.tables_that_say("zelda").await, [""; 0]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn erasing_takes_the_address_of_a_resend_in_flight(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, id) = (&scene.db, scene.sell_to(contact("Zelda", "zelda@example.com"), &[1]).await.unwrap().id);
    scene.sql("update performance set starts_at = now() - interval '366 days'").await;

    let at_the_desk = box_office::resend(db, scene.operator, id, Uuid::now_v7());
    let (done, erased) = scene.in_turn(at_the_desk, privacy::erase_expired(db)).await;

    done.unwrap();
    assert!(erased.unwrap());
    while privacy::erase_expired(db).await.unwrap() {}
    assert_eq!(scene.tables_that_say("zelda").await, [""; 0]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn keys_and_finished_jobs_go_after_30_days_and_unfinished_jobs_stay(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    for seat in 1..=3 {
        scene.book(aki, &[seat]).await.unwrap();
    }
    scene.sql("update job set done_at = now() where id = 1; update job set dead_at = now() where id = 2").await;

    for (days, left) in [(29, [3, 3]), (2, [0, 2]), (365, [0, 1])] {
        let pass = sqlx::query(
            "with keys as (update idempotency_key set created_at = created_at - $1 * interval '1 day'),
                  bookings as (update booking set created_at = created_at - $1 * interval '1 day')
             update job set done_at = done_at - $1 * interval '1 day', dead_at = dead_at - $1 * interval '1 day'",
        );
        pass.bind(days).execute(&scene.db).await.unwrap();
        while privacy::prune(&scene.db).await.unwrap() {}
        assert_eq!([scene.count("idempotency_key").await, scene.count("job").await], left, "{days} days more");
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_deleted_account_leaves_no_trace_and_frees_its_address(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, zelda) = (&scene.db, scene.zelda().await);
    scene.book(zelda, &[1]).await.unwrap();
    let extras = Extras { reading: "Zelda's reading", phone: "zelda's phone", language: None };
    accounts::change_profile(db, zelda, "Zelda B", extras).await.unwrap();
    accounts::change_password(db, zelda, PASSWORD, PASSWORD).await.unwrap();
    scene.sql("update account set confirmed_at = now()").await;
    accounts::change_address(db, zelda, PASSWORD, "zelda.b@example.com", None).await.unwrap();
    api_token::issue(
        db,
        Actor { role: Role::Admin, ..scene.operator },
        ApiTokenId(Uuid::now_v7()),
        Uuid::new_v4(),
        "Script",
        zelda.id,
    )
    .await
    .unwrap();
    // From her time on the staff.
    Scene { operator: Actor { role: Role::Operator, ..zelda }, ..scene.clone() }.sell("Ben", &[2]).await.unwrap();
    scene.sql(BOUNCE).await;
    scene.sql("update performance set starts_at = now() - interval '1 day'").await;
    let totals = scene.totals().await;

    scene.close(zelda).await.unwrap();

    assert_eq!(scene.tables_that_say("zelda").await, [""; 0]);
    assert_eq!(scene.totals().await, totals);
    assert_eq!(scene.letters("").await, []);
    let history = audit::history(db, zelda.id.0).await.unwrap();
    assert_eq!(Language::parse("ja").unwrap().say(&history[0].subject), "削除されたアカウント");
    assert_ne!(scene.zelda().await.id, zelda.id);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn deleting_an_account_gives_up_the_seats_offered_to_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("S")).await;
    let (zelda, [aki]) = (scene.zelda().await, scene.customers().await);
    let booking = scene.book(aki, &[1]).await.unwrap();
    waiting_list::join(&scene.db, zelda, scene.performance.id, &orders::party(1, "", false).unwrap()).await.unwrap();
    scene.cancel(aki, &booking, Which::All).await.unwrap();
    assert_eq!(scene.map().await, "h");

    scene.close(zelda).await.unwrap();

    assert_eq!(scene.map().await, ".");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn deleting_needs_the_password_a_customer_and_no_booking_to_come(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let zelda = scene.zelda().await;

    assert_eq!(invalid_field(privacy::close_account(&scene.db, zelda, "a guess").await), "current_password");
    assert_eq!(invalid_field(scene.close(Actor { role: Role::Door, ..zelda }).await), "account");
    let booking = scene.book(zelda, &[1]).await.unwrap();
    scene.hold(zelda, &[2]).await.unwrap();
    assert_eq!(invalid_field(scene.close(zelda).await), "account");
    assert_eq!(scene.map().await, "Bh......");

    scene.cancel(zelda, &booking, Which::All).await.unwrap();
    scene.close(zelda).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_deletion_waits_for_a_booking_in_flight_and_is_refused(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let zelda = scene.zelda().await;
    let gate = scene.stall_commit_of(zelda).await;

    let (booked, closed, ()) = join!(
        scene.book(zelda, &[1]),
        scene.until_waiting(1).then(|()| scene.close(zelda)),
        scene.until_waiting(2).then(|()| gate.open()),
    );

    booked.unwrap();
    assert_eq!(invalid_field(closed), "account");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_booking_waits_for_a_deletion_in_flight_and_is_refused(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;

    for order in [scene.order(&[1]), scene.order_best(1)] {
        let zelda = scene.zelda().await;
        let (closed, booked) = scene.in_turn(scene.close(zelda), orders::book(&scene.db, zelda, &order)).await;

        closed.unwrap();
        assert!(matches!(booked, Err(Error::SignedOut)), "{booked:?}");
    }
    assert_eq!(scene.tables_that_say("zelda").await, [""; 0]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn closing_waits_until_money_is_settled_and_leaves_the_ledger(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, zelda) = (&scene.db, scene.zelda().await);
    let booking = scene.book(zelda, &[1]).await.unwrap();
    receipts::pay(&scene, booking.id, 6000).await;
    receipts::issue(&scene, zelda, booking.id, None, "Zelda Ltd").await.unwrap();
    scene.cancel(zelda, &booking, Which::All).await.unwrap();
    let obstacle = async || scene.close(zelda).await.unwrap_err().to_string();
    assert!(obstacle().await.contains("paid back"));

    receipts::refund(&scene, booking.id, 6000, "Zelda is ill").await;
    let checkout = "insert into checkout (id, booking_id, method, amount, currency, status, url)
                    select id, id, 'konbini', 6000, 'JPY', 'voucher', 'https://pay.example/zelda' from booking;
                    insert into second_factor select id, 'ZELDA', 0 from account where name = 'Zelda'";
    scene.sql(checkout).await;
    assert!(obstacle().await.contains("waiting for its payment"));
    scene.sql("update checkout set status = 'closed', check_at = null").await;

    let data: serde_json::Value =
        serde_json::from_str(&privacy::export(db, &scene.links, zelda).await.unwrap()).unwrap();
    let mine = &data["bookings"][0];
    assert_eq!(["payments", "refunds", "receipts"].map(|list| mine[list][0]["amount"].clone()), [6000; 3]);
    assert_eq!(mine["receipts"][0]["name"], "Zelda Ltd");
    let books = async || -> String {
        let all =
            "select (select jsonb_agg(ledger order by id) from ledger)::text || (select document::text from receipt)";
        sqlx::query_scalar(all).fetch_one(db).await.unwrap()
    };
    let before = books().await;

    scene.close(zelda).await.unwrap();

    assert_eq!(books().await, before);
    assert_eq!(scene.tables_that_say("zelda").await, [""; 0]);
    assert_eq!(invalid_field(receipts::issue(&scene, scene.operator, booking.id, None, "Zelda").await), "name");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_long_postponed_date_is_kept_for_the_period_after_it_is_cancelled(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    scene.sell("Zelda", &[1]).await.unwrap();
    scene.put_off(None).await.unwrap();
    scene.sql("update performance set starts_at = now() - interval '400 days'").await;
    scene.cancel_performance().await.unwrap();

    for erased in [0, 1] {
        scene.sql("update announcement set created_at = created_at - interval '364 days'").await;
        while privacy::erase_expired(&scene.db).await.unwrap() {}
        assert_eq!(scene.count("booking where erased_at is not null").await, erased);
    }
    scene.finish().await;
}
