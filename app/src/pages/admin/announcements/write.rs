//! Writing to the ticket holders of some dates, after seeing the mail and how many get it.

use base::{
    Error, Result,
    ids::{PerformanceId, ShowId},
    messages::{Language, Translated},
    msg,
};
use leptos::prelude::*;
use serde::Deserialize;
use site::{mail, mail::MessageProof};
use ticketing::{
    announcements::{
        Audience, message,
        message::{Draft, MAX_TEXT},
    },
    programme::Performance,
};

use crate::{
    components::{Checkbox, Empty, Field, Form, Heading, Hidden, TextArea, back},
    request::{Fields, Flash, Reply, Visit, language, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct MessageForm {
    #[serde(rename = "do")]
    verb: String,
    date: Vec<PerformanceId>,
    /// Each stands for its coming dates.
    show: Vec<ShowId>,
    /// The digest of what was previewed.
    seen: String,
}

struct Proofs {
    digest: String,
    audience: Audience,
    sellers: Vec<String>,
    letters: Vec<MessageProof>,
}

/// The field for one text's translation, such as `subject-ja`.
fn field(text: &str, language: Language) -> String {
    format!("{text}-{}", language.code())
}

fn translated(fields: &Fields, text: &str) -> Translated {
    let given = Language::all().filter(|&language| fields.has(&field(text, language)));
    let given = given.map(|language| (language.code().to_owned(), fields.get(&field(text, language)).to_owned()));
    Translated { text: fields.get(text).to_owned(), translations: given.collect() }
}

/// The dates to offer, and the form with each chosen show's dates ticked in its place.
async fn offer(visit: &Visit, fields: Fields) -> Result<(Vec<Performance>, Fields)> {
    let form: MessageForm = fields.read()?;
    let dates = message::dates_to_offer(visit.db(), visit.actor()?, &form.date).await?;
    let of_shows = dates.iter().filter(|date| form.show.contains(&date.show_id) && !date.has_started());
    let fields = of_shows.fold(fields.with("show", ""), |fields, date| fields.and("date", date.id));
    Ok((dates, fields))
}

pub async fn page(_: paths::NewMessage, visit: Visit, fields: Fields) -> Reply {
    let (dates, fields) = offer(&visit, fields).await?;
    draw(visit, fields, dates, None)
}

pub async fn submit(_: paths::NewMessage, visit: Visit, fields: Fields) -> Reply {
    let (dates, mut fields) = offer(&visit, fields).await?;
    let MessageForm { verb, date, seen, .. } = fields.read()?;
    let draft = match Draft::parse(date, &translated(&fields, "subject"), &translated(&fields, "text")) {
        Ok(draft) => draft,
        Err(error) => return draw(visit, fields.refused(error)?, dates, None),
    };
    if verb == "send" {
        match send(&visit, &fields, &draft, &seen).await {
            Ok((flash, list)) => return flash.see(list),
            Err(error) => fields = fields.refused(error)?,
        }
    }
    match proofs(&visit, &draft).await {
        Ok(proofs) => draw(visit, fields, dates, Some(proofs)),
        Err(error) => draw(visit, fields.refused(error)?, dates, None),
    }
}

async fn proofs(visit: &Visit, draft: &Draft) -> Result<Proofs> {
    let preview = message::preview(visit.db(), visit.actor()?, draft).await?;
    let letters =
        mail::message_proofs(visit.db(), &visit.links().generator.addresses.site, draft.wording(), &preview).await?;
    Ok(Proofs { digest: draft.digest(), audience: preview.audience, sellers: preview.sellers, letters })
}

async fn send(visit: &Visit, fields: &Fields, draft: &Draft, seen: &str) -> Result<(Flash, paths::Announcement)> {
    if seen != draft.digest() {
        return Err(Error::Stale(msg!("message-not-previewed")));
    }
    let sent = message::send(visit.db(), visit.actor()?, Some(&fields.key()?), draft).await?;
    let Audience { addresses, without_address, .. } = sent.record.audience;
    let flash = match sent.replayed {
        true => Flash::info(t!("message-sent-already")),
        false => Flash::good(language::current().sentences([
            (addresses > 0).then(|| msg!("people-being-mailed", count = addresses)),
            (without_address > 0).then(|| msg!("called-off-without-address", count = without_address)),
        ])),
    };
    Ok((flash, paths::Announcement(sent.record.id)))
}

fn draw(visit: Visit, fields: Fields, dates: Vec<Performance>, proofs: Option<Proofs>) -> Reply {
    let is_translated = ["subject", "text"].iter().any(|text| !translated(&fields, text).translations.is_empty());
    visit.form(t!("message-title"), fields, move || {
        let content = match dates.is_empty() {
            true => {
                view! { <Empty title=t!("message-no-dates")><p>{t!("message-no-dates-hint")}</p></Empty> }.into_any()
            }
            false => form(dates, is_translated, proofs),
        };
        view! {
            <Heading title=t!("message-title") back=back(paths::Announcements, t!("announcements-title")) />
            {content}
        }
    })
}

fn form(dates: Vec<Performance>, is_translated: bool, proofs: Option<Proofs>) -> AnyView {
    let to_preview = format!("{}#preview", paths::NewMessage);
    let preview_class = if proofs.is_some() { "button" } else { "button primary" };
    view! {
        <Form class="form measure message" action=paths::NewMessage>
            <div class="card form">
                <h2>{t!("message-dates")}</h2>
                {by_show(dates)}
            </div>
            <div class="card form">
                <Field name="subject" label=t!("message-subject") required=true autocomplete="off" />
                <TextArea name="text" label=t!("message-text") hint=t!("message-text-hint", most = MAX_TEXT) />
                <details open=is_translated>
                    <summary>{t!("show-translations")}</summary>
                    <p class="hint">{t!("show-translations-hint")}</p>
                    {Vec::from_iter(Language::all().map(translation))}
                </details>
                <div class="actions">
                    <button class=preview_class name="do" value="preview" formaction=to_preview>
                        {t!("message-preview-button")}
                    </button>
                </div>
            </div>
            {proofs.map(preview)}
        </Form>
    }
    .into_any()
}

/// The shows come in order of their first date.
fn by_show(mut dates: Vec<Performance>) -> Vec<AnyView> {
    let mut shows = Vec::new();
    while let Some((show, title)) = dates.first().map(|date| (date.show_id, say(&date.title))) {
        let run;
        (run, dates) = dates.into_iter().partition::<Vec<_>, _>(|date| date.show_id == show);
        let all = (run.iter().filter(|date| !date.has_started()).count() > 1)
            .then(|| view! { <Checkbox name="show" value=show.to_string() label=t!("message-every-date") /> });
        let ticks = Vec::from_iter(run.iter().map(|date| {
            let label = format!("{} · {}", say(date.when()), date.hall.name);
            let label = if date.has_started() { t!("message-played", date = label) } else { label };
            view! { <Checkbox name="date" value=date.id.to_string() label /> }
        }));
        let show = view! { <fieldset class="message-dates"><legend>{title}</legend> {all} {ticks}</fieldset> };
        shows.push(show.into_any());
    }
    shows
}

fn translation(language: Language) -> AnyView {
    view! {
        <fieldset class="card form">
            <legend lang=language.code()>{language.name()}</legend>
            <Field name=field("subject", language) label=t!("message-translated-subject") lang=language.code() />
            <TextArea name=field("text", language) label=t!("message-translated-text") lang=language.code() />
        </fieldset>
    }
    .into_any()
}

fn preview(Proofs { digest, audience, sellers, letters }: Proofs) -> AnyView {
    let Audience { bookings, addresses, without_address } = audience;
    let people = msg!("count-people", count = addresses);
    let reach = language::current().sentences([
        Some(msg!("message-reach", count = bookings, people)),
        (without_address > 0).then(|| msg!("message-without-address", count = without_address)),
        (!sellers.is_empty()).then(|| msg!("announcement-sellers", sellers)),
    ]);
    let example = (!letters.is_empty()).then(|| view! { <p class="hint">{t!("message-example")}</p> });
    let letters = letters.into_iter().enumerate().map(|(place, MessageProof { language, subject, text })| {
        let is_first = place == 0;
        view! {
            <details open=is_first lang=language.code()>
                <summary>{language.name()}</summary>
                <div class="card form"><h3>{subject}</h3> <p class="prose">{text}</p></div>
            </details>
        }
    });
    let letters = Vec::from_iter(letters);
    view! {
        <section class="card form" id="preview">
            <h2>{t!("message-preview")}</h2>
            <p><strong>{reach}</strong></p>
            {example}
            {letters}
            <Hidden name="seen" value=digest />
            <div class="actions">
                <button class="button primary" name="do" value="send">{t!("message-send")}</button>
            </div>
        </section>
    }
    .into_any()
}
