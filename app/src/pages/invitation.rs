//! Where a guest replies to their invitation. The link in their mail is all that they need.

use base::Result;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    guest_list::{Guest, State, reply},
    programme::Performance,
};

use crate::{
    components::{Form, Heading, Hidden, Select, options},
    request::{Fields, Flash, Number, Reply, Tick, Visit, WithParam, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct ReplyForm {
    token: String,
    seats: Number<i32>,
    no: Tick,
}

async fn take_turn(visit: &Visit) -> Result<()> {
    visit.limiter().take(reply::RATE, &visit.caller().key()).await
}

pub async fn page(_: paths::GuestReply, visit: Visit, fields: Fields) -> Reply {
    take_turn(&visit).await?;
    draw(&visit, fields).await
}

pub async fn submit(_: paths::GuestReply, visit: Visit, fields: Fields) -> Reply {
    take_turn(&visit).await?;
    let form: ReplyForm = fields.read()?;
    let seats = if *form.no { 0 } else { form.seats.unwrap_or(1) };
    let flash = match reply::by_link(visit.db(), &form.token, seats).await {
        Ok(true) => Flash::good(t!("reply-thanks")),
        Ok(false) => Flash::info(t!("reply-is-known")),
        Err(error) => return draw(&visit, fields.refused(error)?).await,
    };
    flash.see(paths::GuestReply.with_param("token", &form.token))
}

async fn draw(visit: &Visit, fields: Fields) -> Reply {
    let (guest, performance) = reply::open(visit.db(), fields.get("token")).await?;
    let fields = fields.or("seats", guest.standing_reply().filter(|&seats| seats > 0).unwrap_or(guest.allowance));
    visit.form(t!("reply-title"), fields, move || {
        let (title, lead) = (say(&performance.title), t!("reply-lead", name = guest.name));
        let when = [performance.when()].into_iter().chain(performance.particulars()).map(say);
        let (when, hall) = (Vec::from_iter(when).join(" · "), performance.hall.name.clone());
        let (status, is_open) = status_of(&guest, &performance);
        let most = guest.most_seats();
        let controls = move || {
            let counts = options((1..=most).map(|count| (count, t!("count-seats", count))));
            view! {
                <Hidden name="token" />
                {(most > 1).then(|| view! { <Select name="seats" label=t!("reply-seats") options=counts /> })}
                <div class="actions">
                    <button class="button primary">{t!("reply-yes")}</button>
                    <button class="button" name="no" value="yes">{t!("reply-no")}</button>
                </div>
            }
        };
        view! {
            <div class="narrow">
                <Heading title lead />
                <Form class="card form" action=paths::GuestReply>
                    <dl class="facts">
                        <dt>{t!("mail-when")}</dt>
                        <dd>{when}</dd>
                        <dt>{t!("mail-where")}</dt>
                        <dd>{hall}</dd>
                    </dl>
                    <p><strong>{status}</strong></p>
                    {is_open.then(controls)}
                </Form>
            </div>
        }
    })
}

/// In words, and whether they can still reply.
fn status_of(guest: &Guest, performance: &Performance) -> (String, bool) {
    match (reply::obstacle(performance), guest.state()) {
        (Some(obstacle), _) => (say(obstacle), false),
        (None, State::Seated(count)) => (t!("reply-stands-seated", count), false),
        (None, State::Accepted(count)) => (t!("reply-stands-yes", count), true),
        (None, State::Declined) => (t!("reply-stands-no"), true),
        (None, State::Cancelled) => (t!("reply-stands-cancelled"), true),
        (None, State::Listed | State::Invited) => (t!("reply-is-wanted"), true),
    }
}
