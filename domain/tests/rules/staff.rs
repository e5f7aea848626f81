//! Invitations, roles, disabled accounts, API tokens and the audit log.

use accounts::{Extras, SignUp, api_token, show_limit, staff, staff::RoleChange};
use base::{
    Error,
    actor::{Actor, Role, Shows},
    audit,
    error::Refusal,
    ids::ApiTokenId,
    messages::Language,
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::programme::show;
use uuid::Uuid;

use crate::scene::{Scene, invalid_field, refusal};

const PASSWORD: &str = "a long password";

async fn admins<const N: usize>(scene: &Scene) -> [Actor; N] {
    let people = scene.customers::<N>().await;
    scene.sql("update account set role = 'admin' where role = 'customer'").await;
    people.map(|person| Actor { role: Role::Admin, ..person })
}

async fn sign_up(scene: &Scene) -> accounts::Account {
    accounts::sign_up(&scene.db, SignUp { name: "Ben", email: "ben@example.com", password: PASSWORD }).await.unwrap()
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_invitation_lets_its_reader_choose_a_password(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [admin] = admins(&scene).await;
    let invite = |role| staff::invite(&scene.db, admin, "Ben", "Ben@Example.com", role, Shows::ALL);

    for is_sent in [true, false] {
        assert_eq!(invite(Role::Door).await.unwrap(), is_sent);
    }
    let ben = accounts::reset_password(&scene.db, &scene.mailed_token().await, PASSWORD).await.unwrap();

    assert_eq!((ben.role, ben.confirmed), (Role::Door, true));
    assert_eq!(refusal(invite(Role::Admin).await), Refusal::EmailTaken);
    assert_eq!(staff::list(&scene.db, admin, "BEN@", None).await.unwrap().items[0].role, Role::Door);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn whoever_signed_up_with_a_colleagues_address_does_not_get_the_role(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let (db, [admin]) = (&scene.db, admins(&scene).await);

    for (email, from_the_list) in [("ben@example.com", false), ("cho@example.com", true)] {
        let squatter = accounts::sign_up(db, SignUp { name: "Mallory", email, password: PASSWORD }).await.unwrap();
        accounts::confirm_address(db, &scene.mailed_token().await).await.unwrap();
        let token = api_token::issue(db, admin, ApiTokenId(Uuid::now_v7()), Uuid::new_v4(), "Script", squatter.id)
            .await
            .unwrap();

        if from_the_list {
            let change = staff::set_role(db, admin, squatter.id, None, Role::Operator).await.unwrap();
            assert_eq!(change, RoleChange::Invited);
        } else {
            staff::invite(db, admin, "Ben", email, Role::Operator, Shows::ALL).await.unwrap();
        }

        assert!(accounts::resume(db, squatter.login()).await.unwrap().is_none());
        assert!(api_token::authenticate(db, &token).await.unwrap().is_none());
        assert!(matches!(accounts::sign_in(db, email, PASSWORD).await, Err(Error::WrongCredentials)));
        let owner = accounts::reset_password(db, &scene.mailed_token().await, "the owner's password").await.unwrap();
        assert_eq!((owner.id, owner.role), (squatter.id, Role::Operator));
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_password_change_in_flight_does_not_outlive_an_invitation(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, [admin]) = (&scene.db, admins(&scene).await);
    let squatter = sign_up(&scene).await;

    let change = accounts::change_password(db, squatter.actor(), PASSWORD, "another long password");
    let (invited, changed) = scene.in_turn(staff::set_role(db, admin, squatter.id, None, Role::Admin), change).await;

    assert_eq!(invited.unwrap(), RoleChange::Invited);
    assert_eq!(invalid_field(changed), "current_password");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_invitation_needs_a_staff_role_and_an_enabled_account(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, [admin]) = (&scene.db, admins(&scene).await);
    let ben = sign_up(&scene).await;

    assert_eq!(
        invalid_field(staff::invite(db, admin, "Ben", "ben@example.com", Role::Customer, Shows::ALL).await),
        "role"
    );
    staff::set_disabled(db, admin, ben.id, true).await.unwrap();
    assert_eq!(invalid_field(staff::set_role(db, admin, ben.id, None, Role::Door).await), "role");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_session_and_a_token_follow_their_accounts_role_and_end_when_it_is_disabled(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let [admin] = admins(&scene).await;
    let ben = sign_up(&scene).await;
    // Like the demo's staff: with a password, and not confirmed.
    scene.sql("update account set role = 'door' where role = 'customer'").await;
    let token =
        api_token::issue(&scene.db, admin, ApiTokenId(Uuid::now_v7()), Uuid::new_v4(), "Kiosk", ben.id).await.unwrap();
    let roles = async || {
        let session = accounts::resume(&scene.db, ben.login()).await.unwrap();
        let bearer = api_token::authenticate(&scene.db, &token).await.unwrap();
        (session.map(|account| account.role), bearer.map(|account| account.role))
    };

    for change in [RoleChange::Made, RoleChange::None] {
        assert_eq!(staff::set_role(&scene.db, admin, ben.id, None, Role::Operator).await.unwrap(), change);
    }
    assert_eq!(roles().await, (Some(Role::Operator), Some(Role::Operator)));
    accounts::sign_in(&scene.db, "ben@example.com", PASSWORD).await.unwrap();
    staff::set_disabled(&scene.db, admin, ben.id, true).await.unwrap();
    assert_eq!(roles().await, (None, None));
    staff::set_disabled(&scene.db, admin, ben.id, false).await.unwrap();
    assert_eq!(roles().await, (None, Some(Role::Operator)));
    assert_eq!(
        scene.history(ben.id.0).await,
        ["Changed a role, Role: door > operator", "Disabled an account", "Enabled an account"]
    );
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_token_is_issued_once_never_logged_and_dead_when_revoked(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [admin] = admins(&scene).await;
    let (id, seed) = (ApiTokenId(Uuid::now_v7()), Uuid::new_v4());
    let issue = || api_token::issue(&scene.db, admin, id, seed, "Kiosk", scene.operator.id);
    let token = issue().await.unwrap();
    assert_eq!(issue().await.unwrap(), token);
    let redrawn =
        api_token::issue(&scene.db, admin, ApiTokenId(Uuid::now_v7()), Uuid::new_v4(), "Kiosk", scene.operator.id);
    assert_eq!(redrawn.await.unwrap_err().code(), "stale");
    assert_eq!(api_token::list(&scene.db, admin).await.unwrap().len(), 1);

    for was_there in [true, false] {
        assert_eq!(api_token::revoke(&scene.db, admin, id).await.unwrap(), was_there);
    }
    assert_eq!(issue().await.unwrap_err().code(), "idempotency_key_reused");

    assert!(api_token::authenticate(&scene.db, &token).await.unwrap().is_none());
    assert_eq!(scene.history(id.0).await, ["Issued an API token, Acts as:  > Aki", "Revoked an API token"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn people_are_listed_by_reading_or_else_by_name_a_page_at_a_time(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let people = admins::<51>(&scene).await;
    for (actor, (name, reading)) in people.into_iter().zip([("阿波", "わなみ"), ("かとう", ""), ("渡", "アタリ")])
    {
        accounts::change_profile(&scene.db, actor, name, Extras { reading, ..Extras::default() }).await.unwrap();
    }

    let first = staff::list(&scene.db, people[0], "", None).await.unwrap();
    let rest = staff::list(&scene.db, people[0], "", first.next).await.unwrap();

    let names = Vec::from_iter(first.items.iter().chain(&rest.items).map(|account| &*account.name));
    assert_eq!(names[48..], ["Aki", "渡", "かとう", "阿波"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn two_admins_who_demote_or_disable_each_other_leave_one(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben, cho] = admins(&scene).await;
    let demote = |actor, other: Actor| staff::set_role(&scene.db, actor, other.id, None, Role::Door);
    let disable = |actor, other: Actor| staff::set_disabled(&scene.db, actor, other.id, true);

    let results = scene.in_turn(demote(aki, ben), demote(ben, aki)).await;
    assert!(matches!(results, (Ok(RoleChange::Made), Err(Error::Forbidden))), "{results:?}");
    let results = scene.in_turn(disable(cho, aki), disable(aki, cho)).await;
    assert!(matches!(results, (Ok(true), Err(Error::Forbidden))), "{results:?}");

    assert_eq!(invalid_field(demote(cho, cho).await), "account");
    assert_eq!(scene.count("account where role = 'admin' and disabled_at is null").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_limit_binds_tokens_outlasts_a_change_of_role_and_leaves_an_admin(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let (db, [aki, ben]) = (&scene.db, admins(&scene).await);
    let shows = show_limit::only(db, &[scene.performance.show_id]).await.unwrap();
    let issue = |acts_as| api_token::issue(db, ben, ApiTokenId(Uuid::now_v7()), Uuid::new_v4(), "Kiosk", acts_as);
    let (own, for_another) = (issue(ben.id).await.unwrap(), issue(aki.id).await.unwrap());
    let limit_of = async |token| api_token::authenticate(db, token).await.unwrap().map(|account| account.shows);
    let limit = |actor, other: Actor| show_limit::set(db, actor, other.id, None, shows);

    let results = scene.in_turn(limit(aki, ben), limit(ben, aki)).await;

    assert!(matches!(results, (Ok(true), Err(Error::Forbidden))), "{results:?}");
    assert_eq!(invalid_field(limit(aki, aki).await), "account");
    assert_eq!((limit_of(&own).await, limit_of(&for_another).await), (Some(shows), None));
    assert_eq!(scene.history(ben.id.0).await, ["Changed someone’s shows, Shows: Every show > The Tempest"]);
    for (role, left) in [(Role::Seller, shows), (Role::Customer, Shows::ALL)] {
        staff::set_role(db, aki, ben.id, None, role).await.unwrap();
        assert_eq!(limit_of(&own).await, Some(left));
    }
    assert_eq!(limit(aki, ben).await.unwrap_err().code(), "stale");

    let mut many = Vec::new();
    for _ in 0..=Shows::MOST {
        many.push(show::create(db, aki, "Hamlet", "").await.unwrap().id);
    }
    show_limit::only(db, &many[1..]).await.unwrap();
    for chosen in [&many[..], &[]] {
        assert_eq!(invalid_field(show_limit::only(db, chosen).await), "show");
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_log_is_searched_by_who_what_and_values_a_page_at_a_time(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let search = async |query, after| {
        audit::search(&scene.db, scene.operator, &audit::Filter { words: query, ..Default::default() }, after)
            .await
            .unwrap()
    };
    scene.block(&[1]).await.unwrap();
    for _ in 0..51 {
        scene.block_run(&[1]).await.unwrap();
        let dates = ticketing::stock::blocks::Dates::Only(scene.performance.id);
        ticketing::box_office::unblock(&scene.db, scene.operator, dates, &scene.seats(&[1]), "camera").await.unwrap();
    }

    for (query, found) in
        [("aki SMALL hall", 1), ("scheduled tempest 6000", 1), ("camera small", 0), ("%", 0), ("_", 0)]
    {
        assert_eq!(search(query, None).await.items.len(), found, "{query}");
    }
    let first = search("blocked", None).await;
    let rest = search("blocked", first.next).await;
    assert_eq!((first.items.len(), rest.items.len(), rest.next), (50, 2, None));
    assert_eq!(Language::english().say(&rest.items[1].changes[0].from), "on sale");
    scene.finish().await;
}
