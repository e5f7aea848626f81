//! What a sheet would bring in, and importing it. Afterwards the same page shows what is still left out.

use base::messages::some_of;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    halls::Place,
    imports::{self, NewBooking, Options, Plan, Refused, upload},
};

use crate::{
    components::{Checkbox, Form, Heading, Hidden, Notice, Table, Tone, back},
    request::{Fields, Flash, Reply, Tick, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct ImportForm {
    edition: Option<String>,
    mail: Tick,
}

pub async fn page(paths::BookingUpload(id): paths::BookingUpload, visit: Visit, fields: Fields) -> Reply {
    let (db, actor) = (visit.db(), visit.actor()?);
    let plan = match imports::preview(db, actor, upload::get(db, actor, id).await?).await {
        Ok(plan) => plan,
        Err(error) => return super::upload::page(paths::ImportBookings, visit, fields.refused(error)?).await,
    };
    let problem = fields.problem().filter(|_| plan.new.is_empty()).map(|problem| problem.detail.clone());
    visit.form(t!("booking-import-preview"), fields, move || {
        let (form, Plan { new, known, refused, ignored }) = (form(&plan), plan);
        let figures = [
            (t!("booking-import-new"), new.len()),
            (t!("booking-import-known"), known.len()),
            (t!("booking-import-refused"), refused.len()),
        ];
        let figures = figures.map(|(label, count)| view! { <div><dt>{label}</dt><dd>{say(count)}</dd></div> });
        let ignored = (!ignored.is_empty()).then(|| t!("columns-unread", columns = some_of(ignored)));
        let way_back = back(paths::ImportBookings, t!("booking-import-another"));
        view! {
            <Heading title=t!("booking-import-preview") back=way_back>
                <a class="button" href=paths::DeskBookings>{t!("bookings")}</a>
            </Heading>
            <div class="form">
                {problem.map(|problem| view! { <Notice tone=Tone::Bad>{problem}</Notice> })}
                <dl class="figures roomy">{figures}</dl>
                {ignored.map(|ignored| view! { <Notice>{ignored}</Notice> })}
                {form}
                {refused_lines(refused)}
                {new_bookings(&new)}
            </div>
        }
    })
}

/// None if nothing is left to import.
fn form(plan: &Plan) -> Option<AnyView> {
    let (edition, count, refused) = (plan.edition(), plan.new.len(), plan.refused.len());
    let unnumbered = plan.new.iter().filter(|new| !new.has_reference()).count();
    (count > 0).then(|| {
        view! {
            <Form class="card form measure">
                <Hidden name="edition" value=edition />
                <p>{t!("booking-import-nothing-yet")}</p>
                {(refused > 0).then(|| view! { <p>{t!("booking-import-leaves-out", count = refused)}</p> })}
                {(unnumbered > 0).then(|| view! { <p>{t!("booking-import-unnumbered", count = unnumbered)}</p> })}
                <Checkbox name="mail" label=t!("booking-import-mail") />
                <div class="actions"><button class="button primary">{t!("booking-import-submit", count)}</button></div>
            </Form>
        }
        .into_any()
    })
}

fn refused_lines(refused: Vec<Refused>) -> Option<AnyView> {
    let rows = Vec::from_iter(refused.into_iter().map(|Refused { line, cause }| {
        view! { <tr><td data-label=t!("import-line")>{line}</td><td class="own-line">{say(cause)}</td></tr> }
    }));
    (!rows.is_empty()).then(|| {
        view! {
            <h2>{t!("booking-import-refused")}</h2>
            <Table label=t!("booking-import-refused") columns=[t!("import-line"), t!("import-why")]>{rows}</Table>
        }
        .into_any()
    })
}

fn new_bookings(new: &[NewBooking]) -> Option<AnyView> {
    let rows = Vec::from_iter(new.iter().map(|new| {
        let lines = say(some_of(new.lines.iter().map(u64::to_string)));
        let details = Vec::from_iter([new.reading(), new.phone(), new.email()].into_iter().flatten()).join(" · ");
        let seats = say(Place::list(new.tickets.iter().map(|ticket| &ticket.place)));
        let blocked = new.tickets.iter().any(|ticket| ticket.was_blocked).then(|| t!("booking-import-from-a-block"));
        view! {
            <tr>
                <td data-label=t!("import-line")>{lines}</td>
                <td class="own-line">{new.name().to_owned()}<small>{details}</small></td>
                <td class="own-line">{say(&new.performance)}</td>
                <td class="own-line">{seats}{blocked.map(|blocked| view! { <small>{blocked}</small> })}</td>
                <td data-label=t!("till-total")>{say(new.total)}</td>
                <td data-label=t!("booking-import-paid")>{say(new.paid)}</td>
            </tr>
        }
        .into_any()
    }));
    let columns = [
        t!("import-line"),
        t!("desk-customer"),
        t!("desk-performance"),
        t!("seats"),
        t!("till-total"),
        t!("booking-import-paid"),
    ];
    (!rows.is_empty()).then(|| {
        view! {
            <h2>{t!("booking-import-new")}</h2>
            <Table label=t!("booking-import-new") columns>{rows}</Table>
        }
        .into_any()
    })
}

pub async fn submit(paths::BookingUpload(id): paths::BookingUpload, visit: Visit, fields: Fields) -> Reply {
    let (db, actor, form) = (visit.db(), visit.actor()?, fields.read::<ImportForm>()?);
    let options = Options { sends_mail: *form.mail, skips_refused: true, seen: form.edition.as_deref() };
    let imported = imports::import(db, actor, None, upload::get(db, actor, id).await?, options).await;
    match imported.map(|imported| imported.record.new.len()) {
        Ok(0) => Flash::info(t!("booking-import-nothing-new")).see(paths::BookingUpload(id)),
        Ok(count) => Flash::good(t!("booking-import-done", count)).see(paths::BookingUpload(id)),
        Err(error) => page(paths::BookingUpload(id), visit, fields.refused(error)?).await,
    }
}
