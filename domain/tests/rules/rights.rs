//! Each staff operation refuses the role below its own, and lets its own role in, within the shows that it is for.

use accounts::{SignUp, api_token, show_limit, staff};
use base::{
    Error,
    actor::{Actor, Role, Shows},
    audit,
    ids::{ApiTokenId, ChannelId},
    site_settings,
    site_settings::Settings,
};
use site::{channels, channels::Owner, publishing, publishing::Amendment};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::{audience, door, hall_details},
    customers,
    halls::{Details, PlanEdit, hall},
    payments::{concerns, progress},
    plan_files::{Imported, upload},
    programme::{Status, Terms, calendar, show},
    reports,
    reports::{DoorList, DoorOrder, Period},
    scheduling::{NewPerformance, removal::Subject},
    stock::{blocks, blocks::Dates},
};
use uuid::Uuid;

use crate::{
    scene::Scene,
    staff_scene::{contact, ticket_ids},
};

/// What someone who is limited to some shows needs.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    AnyShow,
    Show,
    /// It is closed to them.
    Site,
}

/// Runs each operation with `$actor` one role too low, then as `$role` for another show, for the scene's, and for all.
macro_rules! assert_needs {
    ($scene:ident, $role:expr, $reach:expr, |$actor:ident| [$($operation:expr),+ $(,)?]) => {$(
        let [other, own] = [Uuid::nil(), $scene.performance.show_id.0].map(|show| Shows::from(Some(vec![show])));
        for (role, shows, is_allowed) in [
            (Role::ALL.into_iter().rfind(|lower| *lower < $role).unwrap(), Shows::ALL, false),
            ($role, other, $reach == Reach::AnyShow),
            ($role, own, $reach != Reach::Site),
            ($role, Shows::ALL, true),
        ] {
            let $actor = Actor { role, shows, ..$scene.operator };
            let is_forbidden = matches!(Box::pin($operation).await, Err(Error::Forbidden));
            assert_ne!(is_forbidden, is_allowed, "{role:?} for {shows:?}: {}", stringify!($operation));
        }
    )+};
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_customer_cannot_work_the_door(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, id) = (&scene.db, scene.performance.id);
    let ben = scene.sell("Ben", &[1]).await.unwrap();
    let tickets = ticket_ids(&ben);

    assert_needs!(scene, Role::Door, Reach::Show, |actor| [
        door::scan(db, actor, scene.door(), &ben.tickets[0].secret),
        door::undo(db, actor, ben.id, &tickets),
        door::admit(db, actor, None, scene.door(), ben.id, &tickets),
        box_office::booking(db, actor, ben.id),
        box_office::search(db, actor, "Ben", Some(id), None),
        DoorList::of(db, actor, id, DoorOrder::Name),
        reports::attendance(db, actor, id),
    ]);
    assert_needs!(scene, Role::Door, Reach::AnyShow, |actor| [reports::sales(db, actor, Period::Coming, 0)]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn door_staff_cannot_work_the_desk(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, id) = (&scene.db, scene.performance.id);
    let ben = scene.sell("Ben", &[1]).await.unwrap();
    let (sale, order) = (scene.sale(contact("Cho", ""), &[2]), scene.move_of(&ben, &[3]));

    assert_needs!(scene, Role::Seller, Reach::Show, |actor| [
        box_office::sell(db, actor, &sale),
        box_office::reseat(db, actor, &order),
        box_office::booking_in_seat(db, actor, id, scene.seat(1)),
        box_office::change_contact(db, actor, ben.id, None, contact("Dai", "")),
        box_office::resend(db, actor, ben.id, Uuid::now_v7()),
        box_office::cancel(db, actor, ben.id, &order.tickets, None, false),
        box_office::history(db, actor, ben.id),
        reports::sales_of_show(db, actor, scene.performance.show_id),
        reports::destinations(db, actor, &scene.performance),
        reports::tally(db, actor, id),
        blocks::names(db, actor, id),
    ]);
    assert_needs!(scene, Role::Seller, Reach::Site, |actor| [
        box_office::search(db, actor, "Ben", None, None),
        customers::find(db, actor, "Ben"),
    ]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_seller_cannot_change_the_programme_or_read_reports(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, id, hall) = (&scene.db, scene.performance.id, scene.layout.key.hall);
    let (seats, plan) = (scene.seats(&[1]), &scene.layout.plan);
    let starts_at = scene.performance.starts_at.utc().into();
    let run = [NewPerformance {
        currency: None,
        show: scene.performance.show_id,
        hall,
        starts_at,
        published: true,
        terms: Terms::default(),
    }];
    let annex = Details::parse("Annex", "UTC").unwrap();
    let channel = (Owner::Date(id), ChannelId(1));
    let imported = Imported { plan: plan.clone(), warnings: Vec::new() };
    let kept = upload::keep(db, scene.operator, &imported).await.unwrap();
    let everything = audit::Filter::default();

    assert_needs!(scene, Role::Operator, Reach::AnyShow, |actor| [
        hall::get(db, actor, hall),
        hall::list(db, actor),
        show::list(db, actor),
        concerns::list(db, actor, 0),
    ]);
    assert_needs!(scene, Role::Operator, Reach::Site, |actor| [
        hall::create(db, actor, "Annex", "UTC", plan),
        hall_details::correct(db, actor, hall, None, &annex),
        upload::saved_as(db, actor, kept),
        upload::save(db, actor, kept, None, &annex),
        upload::keep(db, actor, &imported),
        upload::get(db, actor, kept),
        show::create(db, actor, "Hamlet", ""),
        box_office::consequences(db, actor, hall, PlanEdit::Remove { seats: seats.clone() }),
        box_office::replan(db, actor, hall, PlanEdit::Remove { seats: seats.clone() }, None),
        calendar::overlaps(db, actor),
        audit::search(db, actor, &everything, None),
    ]);
    assert_needs!(scene, Role::Operator, Reach::Show, |actor| [
        reports::dashboard(db, actor, id),
        progress::of(db, actor, id),
        show::get(db, actor, run[0].show),
        show::edit(db, actor, run[0].show, None, &show::Words::titled("Hamlet")),
        publishing::schedule(db, &scene.links, actor, &run[0]),
        publishing::schedule_run(db, &scene.links, actor, &run, None),
        publishing::set_status(db, &scene.links, actor, id, None, Status::Paused),
        blocks::block(db, actor, Dates::Only(id), &seats, "house"),
        box_office::unblock(db, actor, Dates::RunOf(id), &seats, "house"),
        publishing::amend(db, &scene.links, actor, id, None, |_| Ok(Amendment {
            starts_at,
            terms: Terms::default(),
            status: None
        })),
        audience::count(db, actor, id),
        audience::list(db, actor, id, 0),
        box_office::cancel_performance(db, actor, id, ""),
        channels::get(db, &scene.links, actor, channel),
        channels::rename(db, actor, channel, None, "radio"),
        channels::remove(db, &scene.links, actor, channel),
        publishing::removal(db, actor, Subject::Date(id)),
        publishing::remove(db, &scene.links, actor, Subject::Date(id), None),
    ]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_operator_cannot_manage_staff_tokens_or_settings(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sql("update account set role = 'admin'").await;
    let [ben] = scene.customers().await;
    let (db, token) = (&scene.db, ApiTokenId(Uuid::now_v7()));

    assert_needs!(scene, Role::Admin, Reach::Site, |actor| [
        staff::list(db, actor, "", None),
        staff::invite(db, actor, "Cho", "cho@example.com", Role::Door, Shows::ALL),
        staff::appoint(db, actor, SignUp { name: "Dai", email: "dai@example.com", password: "a password" }, Role::Door),
        staff::set_role(db, actor, ben.id, None, Role::Door),
        show_limit::member(db, actor, ben.id),
        show_limit::set(db, actor, ben.id, None, Shows::ALL),
        staff::set_disabled(db, actor, ben.id, true),
        api_token::issue(db, actor, token, Uuid::new_v4(), "Kiosk", ben.id),
        api_token::list(db, actor),
        api_token::revoke(db, actor, token),
        site_settings::change(
            db,
            actor,
            Settings { name: "Globe", currency: "GBP", contact: "", ..Settings::default() }
        ),
    ]);
    scene.finish().await;
}
