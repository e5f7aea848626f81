//! Opening an account, proving its address, and changing its password.

use accounts::{Account, Email, Extras, NewAddress, SignUp, link_token, link_token::Purpose, staff};
use base::{
    Error, Result,
    actor::{Actor, Role},
    error::Refusal,
    messages::Language,
    site_settings,
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{box_office, orders::Which};

use crate::{
    scene::{Scene, invalid_field, refusal},
    staff_scene::contact,
};

const EMAIL: &str = "aki@example.com";
const PASSWORD: &str = "the first password";
const NEW_PASSWORD: &str = "the second password";

fn details(email: &str) -> SignUp<'_> {
    SignUp { name: "Aki", email, password: PASSWORD }
}

async fn resume(scene: &Scene, account: &Account) -> Option<Account> {
    accounts::resume(&scene.db, account.login()).await.unwrap()
}

async fn reset_token(scene: &Scene) -> String {
    accounts::request_reset(&scene.db, EMAIL, None).await.unwrap();
    scene.mailed_token().await
}

#[sqlx::test(migrations = "../../migrations")]
async fn every_spelling_of_an_address_is_one_account(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let aki = accounts::sign_up(&scene.db, details("Aki@Example.com ")).await.unwrap();

    for email in [EMAIL, "ａｋｉ＠example.com"] {
        assert_eq!(refusal(accounts::sign_up(&scene.db, details(email)).await), Refusal::EmailTaken);
        assert_eq!(accounts::sign_in(&scene.db, email, PASSWORD).await.unwrap().id, aki.id);
    }
    assert_eq!(scene.count("job").await, 1);
    assert_eq!(scene.count("account where password_hash like '$argon2id$%'").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_wrong_password_an_unknown_address_and_a_disabled_account_are_told_alike(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let aki = accounts::sign_up(&scene.db, details(EMAIL)).await.unwrap();
    let is_refused = async |email, password| {
        matches!(accounts::sign_in(&scene.db, email, password).await, Err(Error::WrongCredentials))
    };

    assert!(is_refused(EMAIL, NEW_PASSWORD).await);
    assert!(is_refused("ben@example.com", PASSWORD).await);
    scene.sql("update account set disabled_at = now()").await;
    assert!(is_refused(EMAIL, PASSWORD).await);
    assert!(resume(&scene, &aki).await.is_none());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_mailed_link_confirms_the_address_and_does_nothing_else(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let aki = accounts::sign_up(&scene.db, details(EMAIL)).await.unwrap();
    let token = scene.mailed_token().await;

    assert_eq!(invalid_field(accounts::confirm_address(&scene.db, "WRONG").await), "token");
    assert_eq!(invalid_field(accounts::reset_password(&scene.db, &token, NEW_PASSWORD).await), "token");
    assert!(!resume(&scene, &aki).await.unwrap().confirmed);

    for is_news in [true, false] {
        assert_eq!(accounts::confirm_address(&scene.db, &token).await.unwrap(), is_news);
    }
    assert!(resume(&scene, &aki).await.unwrap().confirmed);
    assert!(scene.last_letter().await.is_none(), "nothing is left to confirm");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_reset_link_works_once_even_when_used_twice_at_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let aki = accounts::sign_up(&scene.db, details(EMAIL)).await.unwrap();
    let (earlier, token) = (reset_token(&scene).await, reset_token(&scene).await);
    let reset = |password| accounts::reset_password(&scene.db, &token, password);
    assert_eq!(invalid_field(reset("short").await), "password");

    let results = scene.at_once_on("link_token", [reset(NEW_PASSWORD), reset(NEW_PASSWORD)]).await;

    let lost: Vec<_> = results.into_iter().filter(Result::is_err).map(invalid_field).collect();
    assert_eq!(lost, ["token"]);
    assert_eq!(invalid_field(reset(PASSWORD).await), "token");
    assert_eq!(invalid_field(accounts::check_reset_link(&scene.db, &earlier).await), "token");
    assert!(resume(&scene, &aki).await.is_none());
    accounts::sign_in(&scene.db, EMAIL, NEW_PASSWORD).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_reset_link_ends_after_an_hour(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    accounts::sign_up(&scene.db, details(EMAIL)).await.unwrap();
    let token = reset_token(&scene).await;
    accounts::check_reset_link(&scene.db, &token).await.unwrap();

    scene.sql("update link_token set expires_at = expires_at - interval '1 hour'").await;
    assert_eq!(invalid_field(accounts::reset_password(&scene.db, &token, NEW_PASSWORD).await), "token");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_reset_for_an_unknown_address_is_accepted_and_sends_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;

    accounts::request_reset(&scene.db, EMAIL, None).await.unwrap();
    assert_eq!(scene.count("job").await, 0);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_password_change_ends_other_logins_and_reset_links(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let elsewhere = accounts::sign_up(&scene.db, details(EMAIL)).await.unwrap();
    let token = reset_token(&scene).await;
    let change = |current| accounts::change_password(&scene.db, elsewhere.actor(), current, NEW_PASSWORD);

    assert_eq!(invalid_field(change("a guess").await), "current_password");
    assert!(resume(&scene, &elsewhere).await.is_some());

    let here = change(PASSWORD).await.unwrap();
    assert!(resume(&scene, &here).await.is_some());
    assert!(resume(&scene, &elsewhere).await.is_none());
    assert_eq!(invalid_field(accounts::check_reset_link(&scene.db, &token).await), "token");
    let old = accounts::sign_in(&scene.db, EMAIL, PASSWORD).await;
    assert!(matches!(old, Err(Error::WrongCredentials)));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_first_admin_link_works_once_however_many_were_printed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let db = &scene.db;
    let first = accounts::first_admin_token(db).await.unwrap().unwrap();
    let second = accounts::first_admin_token(db).await.unwrap().unwrap();
    let japanese = Language::parse("ja").unwrap();
    let create = |token, email| accounts::create_first_admin(db, token, details(email), Extras::default(), japanese);
    assert_eq!(invalid_field(create("WRONG", EMAIL).await), "token");

    let both = [create(&first, EMAIL), create(&second, "ben@example.com")];
    let results = scene.at_once_on("link_token", both).await;

    let roles: Vec<_> = results.into_iter().flatten().map(|account| account.role).collect();
    assert_eq!(roles, [Role::Admin]);
    assert_eq!(site_settings::load(db).await.unwrap().language, japanese);
    for token in [&first, &second] {
        assert_eq!(invalid_field(create(token, "chie@example.com").await), "token");
    }
    assert_eq!(accounts::first_admin_token(db).await.unwrap(), None);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn new_details_reach_ones_bookings_unless_staff_have_corrected_them(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, [aki]) = (&scene.db, scene.customers().await);
    let (follows, corrected) = (scene.book(aki, &[1]).await.unwrap(), scene.book(aki, &[2]).await.unwrap());
    box_office::change_contact(db, scene.operator, corrected.id, None, contact("Ben", "")).await.unwrap();

    let extras = Extras {
        reading: "やまだ　あき", phone: "＋８１ ９０ー００００ー０１２３", language: None
    };
    for is_changed in [true, false] {
        assert_eq!(accounts::change_profile(db, aki, "山田 秋", extras).await.unwrap(), is_changed);
    }

    for query in ["山田", "ﾔﾏﾀﾞ", "09000000123", "+81 90-0000-0123"] {
        let found = box_office::search(db, scene.operator, query, None, None).await.unwrap().items;
        let found =
            Vec::from_iter(found.iter().map(|booking| (booking.id, &*booking.name, booking.reading.as_deref())));
        assert_eq!(found, [(follows.id, "山田 秋", Some("ヤマダ アキ"))], "{query}");
    }
    assert_eq!(scene.count("booking where name = 'Ben' and reading is null").await, 1);
    assert_eq!(invalid_field(accounts::change_profile(db, aki, " ", extras).await), "name");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_mailed_link_leads_back_only_to_one_of_our_pages(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    accounts::sign_up(&scene.db, details(EMAIL)).await.unwrap();

    for (next, is_kept) in [
        ("/performances/7?seats=1.2", true),
        ("/flyer", false),
        ("/shows/../flyer", false),
        ("/lang/en?next=/flyer", false),
        ("//elsewhere.example/shows", false),
    ] {
        accounts::request_reset(&scene.db, EMAIL, Some(next)).await.unwrap();
        assert_eq!(scene.last_letter().await.unwrap().text().contains("?next=%2F"), is_kept, "{next}");
    }
    scene.finish().await;
}

async fn readdress(scene: &Scene, account: &Account, email: &str) -> Result<Option<NewAddress>> {
    accounts::change_address(&scene.db, account.actor(), PASSWORD, email, None).await
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_new_address_needs_the_password_and_must_be_free(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let aki = accounts::sign_up(&scene.db, details(EMAIL)).await.unwrap();
    accounts::sign_up(&scene.db, details("ben@example.com")).await.unwrap();

    let guessed = accounts::change_address(&scene.db, aki.actor(), "a guess", "new@example.com", None).await;
    assert_eq!(invalid_field(guessed), "current_password");
    assert_eq!(refusal(readdress(&scene, &aki, "Ben@example.com").await), Refusal::EmailTaken);
    assert!(readdress(&scene, &aki, "AKI@example.com").await.unwrap().is_none());
    assert_eq!(scene.count("job").await, 2);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn no_link_to_the_old_address_works_for_the_new_one(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let aki = accounts::sign_up(&scene.db, details(EMAIL)).await.unwrap();
    let (welcome, reset) = (scene.mailed_token().await, reset_token(&scene).await);

    readdress(&scene, &aki, "new@example.com").await.unwrap();

    // The worker had read the account before the change.
    let late = link_token::issue(&scene.db, Purpose::ConfirmAddress, Some(&aki), 1).await.unwrap();
    for token in [welcome, late] {
        assert_eq!(invalid_field(accounts::confirm_address(&scene.db, &token).await), "token");
    }
    assert_eq!(invalid_field(accounts::check_reset_link(&scene.db, &reset).await), "token");
    assert_eq!(scene.count("job where key like 'address-changed.%'").await, 0, "it was never confirmed");
    assert!(accounts::confirm_address(&scene.db, &scene.mailed_token().await).await.unwrap());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn bookings_follow_a_new_address_and_are_mailed_once_it_is_confirmed(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let (db, aki) = (&scene.db, accounts::sign_up(&scene.db, details(EMAIL)).await.unwrap());
    let book = async |seats| scene.book(aki.actor(), seats).await.unwrap();
    let (kept, cancelled, given_away) = (book(&[1, 2]).await, book(&[3]).await, book(&[4]).await);
    scene.cancel(aki.actor(), &cancelled, Which::All).await.unwrap();
    let ben = box_office::Contact { name: "Ben", email: "ben@example.com", ..Default::default() };
    box_office::change_contact(db, scene.operator, given_away.id, None, ben).await.unwrap();
    let jobs = scene.count("job").await;

    assert_eq!(readdress(&scene, &aki, "new@example.com").await.unwrap().unwrap().reissued, 2);

    assert_eq!(scene.count("booking where email = 'new@example.com'").await, 2);
    assert_eq!(scene.count("job").await, jobs + 1);
    accounts::confirm_address(db, &scene.mailed_token().await).await.unwrap();
    assert_eq!(scene.count("job").await, jobs + 2);
    let letter = scene.last_letter().await.unwrap().text();
    assert!(letter.contains(&kept.reference) && kept.tickets.iter().all(|old| !letter.contains(&old.secret)));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn changing_the_address_does_not_get_round_the_limits_on_mail(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let aki = accounts::sign_up(&scene.db, details(EMAIL)).await.unwrap();
    scene
        .sql(
            "insert into unconfirmed_mail select kind || n, sha256((kind || '@example.com')::bytea), kind, false
             from generate_series(1, 6) as n, unnest(array['welcome', 'offer']) as kind;
             insert into waiting_party (id, performance_id, customer_id, size, wheelchair)
             select gen_random_uuid(), performance.id, account.id, 9, false
             from performance, account where email = 'aki@example.com'",
        )
        .await;

    for has_had_enough in ["welcome@example.com", "offer@example.com"] {
        assert_eq!(invalid_field(readdress(&scene, &aki, has_had_enough).await), "email");
    }
    for number in 1..=4 {
        readdress(&scene, &aki, &format!("{number}@example.com")).await.unwrap();
    }
    assert_eq!(invalid_field(readdress(&scene, &aki, "5@example.com").await), "email");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_new_address_cannot_catch_an_invitation_meant_for_the_old(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sql("update account set role = 'admin'").await;
    let admin = Actor { role: Role::Admin, ..scene.operator };
    let aki = accounts::sign_up(&scene.db, details(EMAIL)).await.unwrap();
    let invite = |email| {
        let seen = staff::Seen { role: Role::Customer, email: Some(email) };
        staff::set_role(&scene.db, admin, aki.id, Some(seen), Role::Admin)
    };

    readdress(&scene, &aki, "new@example.com").await.unwrap();
    assert!(matches!(invite(EMAIL).await, Err(Error::Stale(_))));

    let (invited, changed) = scene.in_turn(invite("new@example.com"), readdress(&scene, &aki, "own@example.com")).await;
    assert!(invited.is_ok() && matches!(changed, Err(Error::SignedOut)));
    scene.finish().await;
}

#[test]
fn only_an_address_that_a_letter_can_carry_is_accepted() {
    for typed in ["o'hara+1@example.com", "aki@xn--wgv71a119e.jp"] {
        assert_eq!(Email::parse(typed).unwrap().as_str(), typed);
    }
    for typed in [r#""aki"@example.com"#, r#""a<b"@example.com"#, "a@[127.0.0.1]", "a<b@example.com", "秋@example.com"]
    {
        assert_eq!(invalid_field(Email::parse(typed)), "email", "{typed}");
    }
}
