//! The questions that the checkout asks.

use base::{
    Result,
    ids::ShowId,
    messages::{Language, Translated},
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office::{
        questions,
        questions::{Details, Listed},
    },
    programme::{Show, question::Kind, show},
};

use crate::{
    components::{Action, Checkbox, Field, Form, Heading, Hidden, Select, Table, back, options},
    request::{Fields, Flash, Reply, Stored, Tick, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct QuestionForm {
    question: String,
    kind: String,
    show: Option<ShowId>,
    is_required: Tick,
}

fn translation(language: Language) -> String {
    format!("question-{}", language.code())
}

fn read(fields: &Fields) -> Result<Details> {
    let QuestionForm { question, kind, show, is_required } = fields.read()?;
    let translations = Language::all().map(|each| (each.code().to_owned(), fields.get(&translation(each)).to_owned()));
    Ok(Details {
        show,
        text: Translated { text: question, translations: translations.collect() },
        kind: if kind == "tick" { Kind::Tick } else { Kind::Text },
        is_required: *is_required,
    })
}

fn stored(question: &Details) -> Stored {
    let stored = (Stored::default().with("question", t!("question"), &question.text.text))
        .with("kind", t!("question-kind"), if question.kind == Kind::Tick { "tick" } else { "text" })
        .with("show", t!("question-show"), question.show.map(|id| id.to_string()).unwrap_or_default())
        .with("is_required", t!("question-required"), if question.is_required { "yes" } else { "" });
    Language::all().fold(stored, |stored, language| {
        let text = question.text.translations.get(language.code()).map_or("", String::as_str);
        stored.with(&translation(language), language.name(), text)
    })
}

pub async fn list(_: paths::Questions, visit: Visit, fields: Fields) -> Reply {
    let (questions, shows) =
        (questions::list(visit.db(), visit.actor()?).await?, show::list(visit.db(), visit.actor()?).await?);
    visit.form(t!("questions"), fields, move || {
        let rows: Vec<_> = questions.into_iter().map(|question| row(question, &shows)).collect();
        let columns = [t!("question"), t!("question-show"), t!("question-kind")];
        let table = (!rows.is_empty()).then(|| view! { <Table label=t!("questions") columns>{rows}</Table> });
        view! {
            <Heading title=t!("questions") lead=t!("questions-lead") />
            <div class="form">
                {table}
                <Form class="card form measure">
                    <h2>{t!("question-add")}</h2>
                    {controls(&shows, t!("question-add"))}
                </Form>
            </div>
        }
    })
}

pub async fn add(_: paths::Questions, visit: Visit, fields: Fields) -> Reply {
    let outcome = async { questions::add(visit.db(), visit.actor()?, Some(&fields.key()?), &read(&fields)?).await };
    match outcome.await {
        Ok(made) if made.replayed => Flash::info(t!("sent-before")).see(paths::Questions),
        Ok(_) => Flash::good(t!("question-added")).see(paths::Questions),
        Err(error) => list(paths::Questions, visit, fields.refused(error)?).await,
    }
}

pub async fn page(paths::Question(id): paths::Question, visit: Visit, fields: Fields) -> Reply {
    let (question, shows) =
        (questions::get(visit.db(), visit.actor()?, id).await?, show::list(visit.db(), visit.actor()?).await?);
    visit.form(t!("question"), stored(&question).draw(fields), move || {
        view! {
            <Heading title=t!("question") lead=t!("question-lead") back=back(paths::Questions, t!("questions"))>
                <Action to=paths::RemoveQuestion(id) label=t!("question-remove") />
            </Heading>
            <Form class="card form measure">
                <Hidden name="was" />
                {controls(&shows, t!("save"))}
            </Form>
        }
    })
}

pub async fn save(paths::Question(id): paths::Question, visit: Visit, mut fields: Fields) -> Reply {
    let change = |old: &Details| stored(old).merge(&mut fields).and_then(|()| read(&fields));
    match questions::change(visit.db(), visit.actor()?, id, change).await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::Questions),
        Err(error) => page(paths::Question(id), visit, fields.refused(error)?).await,
    }
}

pub async fn remove(paths::RemoveQuestion(id): paths::RemoveQuestion, visit: Visit) -> Reply {
    let is_removed = questions::remove(visit.db(), visit.actor()?, id).await?;
    if is_removed { Flash::good(t!("question-removed")) } else { Flash::info(t!("nothing-changed")) }
        .see(paths::Questions)
}

fn row(Listed { id, details }: Listed, shows: &[Show]) -> AnyView {
    let show = shows.iter().find(|show| Some(show.id) == details.show);
    let kind = if details.kind == Kind::Tick { t!("question-kind-tick") } else { t!("question-kind-text") };
    view! {
        <tr>
            <td class="wide"><a href=paths::Question(id)>{say(&details.text)}</a></td>
            <td>{show.map_or(t!("question-every-show"), |show| say(&show.title))}</td>
            <td>{kind} {details.is_required.then(|| view! { <small>{t!("question-required")}</small> })}</td>
        </tr>
    }
    .into_any()
}

fn controls(shows: &[Show], button: String) -> AnyView {
    let translations = Language::all().map(|language| {
        let label = t!("show-text-in-language", text = t!("question"), language = language.name());
        view! { <Field name=translation(language) label lang=language.code() /> }
    });
    let is_translated = with_context(|fields: &Fields| Language::all().any(|each| fields.has(&translation(each))));
    let kinds = options([("text", t!("question-kind-text")), ("tick", t!("question-kind-tick"))]);
    let shows = shows.iter().map(|show| (show.id.to_string(), say(&show.title)));
    let shows = options([(String::new(), t!("question-every-show"))].into_iter().chain(shows));
    view! {
        <Field name="question" label=t!("question") required=true hint=t!("question-hint") autocomplete="off" />
        <details open=is_translated.unwrap_or(false)>
            <summary>{t!("show-translations")}</summary>
            <div class="form">{translations.collect_view()}</div>
        </details>
        <div class="pairs">
            <Select name="kind" label=t!("question-kind") options=kinds />
            <Select name="show" label=t!("question-show") options=shows />
        </div>
        <Checkbox name="is_required" label=t!("question-required") />
        <div class="actions"><button class="button primary">{button}</button></div>
    }
    .into_any()
}
