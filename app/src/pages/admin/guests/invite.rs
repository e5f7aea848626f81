//! Writing the invitation, seeing it as a guest will, and sending it.

use base::{Error, Result, actor::Role, messages::Language, msg, secret};
use leptos::prelude::*;
use serde::Deserialize;
use site::mail;
use ticketing::{
    guest_list,
    guest_list::{MAX_WORDS, Mailing},
    programme::performance,
};

use crate::{
    components::{Form, Heading, Hidden, Select, TextArea, back, options},
    request::{Fields, Flash, Number, Reply, Tick, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct InviteForm {
    words: String,
    language: String,
    /// The digest of what the preview showed.
    previewed: String,
    count: Number<usize>,
    send: Tick,
}

impl InviteForm {
    fn mailing(&self) -> Result<Mailing<'_>> {
        Ok(Mailing { words: &self.words, language: Language::parse(&self.language)?, count_seen: *self.count })
    }

    /// A browser sends each line break as two characters.
    fn digest(&self) -> String {
        secret::digest(&format!("{} {}", self.language, self.words.trim().replace("\r\n", "\n")))
    }
}

pub async fn page(paths::InviteGuests(id): paths::InviteGuests, visit: Visit, fields: Fields) -> Reply {
    let (actor, form): (_, InviteForm) = (visit.actor()?, fields.read()?);
    let guests = guest_list::list(visit.db(), actor, id).await?;
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    actor.require_for(Role::Operator, performance.show_id)?;
    let readers: Vec<_> = guests.iter().filter(|guest| guest.is_to_be_invited(&performance)).collect();
    let Some(first) = readers.first() else {
        return Flash::info(t!("guests-none-to-invite")).see(paths::GuestList(id));
    };
    if let Some(obstacle) = guest_list::obstacle_to_inviting(&performance) {
        return Flash::bad(say(obstacle)).see(paths::GuestList(id));
    }

    let prove = |mailing| {
        mail::invitation_proof(&visit.site, &visit.links().generator.addresses.site, &performance, first, mailing)
    };
    let (proof, fields) = match fields.has("language").then(|| form.mailing().and_then(prove)).transpose() {
        Ok(proof) => (proof.flatten(), fields),
        Err(error) => (None, fields.refused(error)?),
    };
    let last = guests.iter().rfind(|guest| guest.words.is_some());
    let fields = (fields.or("words", last.and_then(|guest| guest.words.as_deref()).unwrap_or_default()))
        .or("language", last.and_then(|guest| guest.language).unwrap_or(visit.site.language).code());
    let (count, previewed, lead) = (readers.len(), form.digest(), say(&performance));

    visit.form(t!("guests-invite"), fields, move || {
        let languages = options(Language::all().map(|language| (language.code(), language.name())));
        let class = if proof.is_some() { "button" } else { "button primary" };
        let proof = proof.map(|proof| {
            let seen = count.to_string();
            view! {
                <Hidden name="previewed" value=previewed />
                <Hidden name="count" value=seen />
                <section class="card form" lang=proof.language.code()>
                    <h2>{proof.subject}</h2>
                    <p class="prose letter">{proof.text}</p>
                </section>
                <button class="button primary" name="send" value="yes">{t!("guests-send", count)}</button>
            }
        });
        view! {
            <div class="medium">
                <Heading title=t!("guests-invite") lead back=back(paths::GuestList(id), t!("guests-back")) />
                <Form action=paths::InviteGuests(id)>
                    <p>{t!("guests-to-invite", count)}</p>
                    <TextArea name="words" label=t!("guests-words") hint=t!("guests-words-hint", most = MAX_WORDS) />
                    <Select name="language" label=t!("desk-language") options=languages />
                    <button class=class>{t!("guests-preview")}</button>
                    {proof}
                </Form>
            </div>
        }
    })
}

pub async fn submit(paths::InviteGuests(id): paths::InviteGuests, visit: Visit, fields: Fields) -> Reply {
    let form: InviteForm = fields.read()?;
    if !*form.send {
        return page(paths::InviteGuests(id), visit, fields).await;
    }
    let outcome = async {
        if form.previewed != form.digest() {
            return Err(Error::Stale(msg!("guests-words-changed")));
        }
        guest_list::invite(visit.db(), visit.actor()?, id, form.mailing()?).await
    };
    match outcome.await {
        Ok(0) => Flash::info(t!("guests-none-to-invite")).see(paths::GuestList(id)),
        Ok(count) => Flash::good(t!("guests-done-invited", count)).see(paths::GuestList(id)),
        Err(error) => page(paths::InviteGuests(id), visit, fields.refused(error)?).await,
    }
}
