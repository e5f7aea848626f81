//! Each staff operation refuses the role below its own, and lets its own role in.

use accounts::{SignUp, api_token, staff};
use base::{
    Error,
    actor::{Actor, Role},
    audit,
    ids::{ApiTokenId, ChannelId},
    site_settings,
    site_settings::Settings,
};
use site::{channels, publishing, publishing::Amendment};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::{audience, door, hall_details},
    halls::{Details, PlanEdit, hall},
    plan_files::{import::Imported, upload},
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

/// Runs each operation with `$actor` one role too low, and then as `$role`.
macro_rules! assert_needs {
    ($scene:ident, $role:expr, |$actor:ident| [$($operation:expr),+ $(,)?]) => {$(
        for role in [Role::ALL[$role as usize - 1], $role] {
            let $actor = Actor { role, ..$scene.operator };
            let forbidden = matches!(Box::pin($operation).await, Err(Error::Forbidden));
            assert_eq!(forbidden, role < $role, "{role:?}: {}", stringify!($operation));
        }
    )+};
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_customer_cannot_work_the_door(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, id) = (&scene.db, scene.performance.id);
    let ben = scene.sell("Ben", &[1]).await.unwrap();
    let tickets = ticket_ids(&ben);

    assert_needs!(scene, Role::Door, |actor| [
        door::scan(db, actor, scene.door(), &ben.tickets[0].secret),
        door::undo(db, actor, ben.id, &tickets),
        door::admit(db, actor, scene.door(), ben.id, &tickets),
        box_office::booking(db, actor, ben.id),
        box_office::search(db, actor, "Ben", Some(id), None),
        DoorList::of(db, actor, id, DoorOrder::Name),
        reports::attendance(db, actor, id),
        reports::sales(db, actor, Period::Coming, 0),
    ]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn door_staff_cannot_work_the_desk(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, id) = (&scene.db, scene.performance.id);
    let ben = scene.sell("Ben", &[1]).await.unwrap();
    let (sale, order) = (scene.sale(contact("Cho", ""), &[2]), scene.move_of(&ben, &[3]));

    assert_needs!(scene, Role::Operator, |actor| [
        box_office::sell(db, actor, &sale),
        box_office::reseat(db, actor, &order),
        box_office::search(db, actor, "Ben", None, None),
        box_office::booking_in_seat(db, actor, id, scene.seat(1)),
        box_office::change_contact(db, actor, ben.id, None, contact("Dai", "")),
        box_office::resend(db, actor, ben.id, Uuid::now_v7()),
        box_office::cancel(db, actor, ben.id, &order.tickets, None, false),
        reports::dashboard(db, actor, id),
        reports::sales_of_show(db, actor, scene.performance.show_id),
        audit::search(db, actor, "", None),
        audit::history(db, actor, ben.id.0),
    ]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn door_staff_cannot_change_the_inventory(_: PgPoolOptions, options: PgConnectOptions) {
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
    let channel = (id, ChannelId(1));
    let imported = Imported { plan: plan.clone(), warnings: Vec::new() };
    let kept = upload::keep(db, scene.operator, &imported).await.unwrap();

    assert_needs!(scene, Role::Operator, |actor| [
        hall::create(db, actor, "Annex", "UTC", plan),
        hall_details::correct(db, actor, hall, None, &annex),
        upload::saved_as(db, actor, kept),
        upload::save(db, actor, kept, None, &annex),
        hall::get(db, actor, hall),
        hall::list(db, actor),
        upload::keep(db, actor, &imported),
        upload::get(db, actor, kept),
        show::create(db, actor, "Hamlet", ""),
        show::edit(db, actor, run[0].show, None, &"Hamlet".into(), &"".into()),
        publishing::schedule(db, &scene.mint, actor, &run[0]),
        publishing::schedule_run(db, &scene.mint, actor, &run, None),
        publishing::set_status(db, &scene.mint, actor, id, None, Status::Paused),
        blocks::block(db, actor, Dates::Only(id), &seats, "house"),
        blocks::names(db, actor, id),
        box_office::unblock(db, actor, Dates::RunOf(id), &seats, "house"),
        box_office::consequences(db, actor, hall, PlanEdit::Remove { seats: seats.clone() }),
        box_office::replan(db, actor, hall, PlanEdit::Remove { seats: seats.clone() }, None),
        publishing::amend(db, &scene.mint, actor, id, None, |_| Ok(Amendment {
            starts_at,
            terms: Terms::default(),
            status: None
        })),
        audience::count(db, actor, id),
        audience::list(db, actor, id, 0),
        calendar::overlaps(db, actor),
        box_office::cancel_performance(db, actor, id, ""),
        channels::get(db, actor, channel),
        channels::rename(db, actor, channel, None, "radio"),
        channels::remove(db, actor, channel),
        publishing::removal(db, actor, Subject::Date(id)),
        publishing::remove(db, actor, Subject::Date(id), None),
    ]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_operator_cannot_manage_staff_tokens_or_settings(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sql("update account set role = 'admin'").await;
    let [ben] = scene.customers().await;
    let (db, token) = (&scene.db, ApiTokenId(Uuid::now_v7()));

    assert_needs!(scene, Role::Admin, |actor| [
        staff::list(db, actor, "", None),
        staff::invite(db, actor, "Cho", "cho@example.com", Role::Door),
        staff::appoint(db, actor, SignUp { name: "Dai", email: "dai@example.com", password: "a password" }, Role::Door),
        staff::set_role(db, actor, ben.id, None, Role::Door),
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
