//! The form that makes or changes a presale, and what there is to hand out.

use base::{
    Result,
    hall_time::GivenTime,
    ids::{PerformanceId, ShowId},
    messages::some_of,
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    presales,
    presales::{Codes, Details, MAX_CODES, Presale},
    programme::{Performance, show},
};

use super::list::uses;
use crate::{
    components::{Checkbox, CopyButton, Field, FileLink, Form, Heading, Hidden, LOCAL, Notice, Tone, back},
    request::{Fields, Flash, Number, Reply, Tick, Visit, paths, presale::link, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct PresaleForm {
    name: String,
    opens_at: String,
    code: String,
    single_use_codes: Number<i32>,
    max_uses: Number<i32>,
    block: String,
    date: Vec<PerformanceId>,
    is_off: Tick,
    version: Option<i32>,
}

impl PresaleForm {
    fn details(self) -> Result<Details> {
        Ok(Details {
            opens_at: GivenTime::parse("opens_at", &self.opens_at)?,
            codes: Codes::either(&self.code, *self.single_use_codes)?,
            name: self.name,
            dates: self.date,
            max_uses: *self.max_uses,
            block: self.block,
            is_active: !*self.is_off,
        })
    }
}

pub async fn new_page(paths::NewPresale(show): paths::NewPresale, visit: Visit, fields: Fields) -> Reply {
    draw(visit, fields, show, None).await
}

pub async fn create(paths::NewPresale(show): paths::NewPresale, visit: Visit, fields: Fields) -> Reply {
    let outcome = async {
        let details = fields.read::<PresaleForm>()?.details()?;
        presales::create(visit.db(), visit.actor()?, Some(&fields.key()?), show, &details).await
    };
    match outcome.await {
        Ok(made) if made.replayed => Flash::info(t!("sent-before")).see(paths::Presale(made.record.id)),
        Ok(made) => Flash::good(t!("presale-created", name = made.record.name)).see(paths::Presale(made.record.id)),
        Err(error) => draw(visit, fields.refused(error)?, show, None).await,
    }
}

pub async fn page(paths::Presale(id): paths::Presale, visit: Visit, fields: Fields) -> Reply {
    let presale = presales::get(visit.db(), visit.actor()?, id).await?;
    // A form that is refused as stale keeps what was typed, and can then be saved over the other change.
    let fields = match (fields.has("version"), fields.has_problem("stale")) {
        (false, _) => stored(&presale),
        (true, true) => fields.with("version", presale.version),
        (true, false) => fields,
    };
    draw(visit, fields, presale.show, Some(presale)).await
}

pub async fn save(paths::Presale(id): paths::Presale, visit: Visit, fields: Fields) -> Reply {
    let outcome = async {
        let form: PresaleForm = fields.read()?;
        let seen = form.version;
        presales::change(visit.db(), visit.actor()?, id, seen, &form.details()?).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::Presale(id)),
        Err(error) => page(paths::Presale(id), visit, fields.refused(error)?).await,
    }
}

fn stored(presale: &Presale) -> Fields {
    let fields = match &presale.codes {
        Codes::Shared(code) => Fields::default().and("code", code),
        Codes::SingleUse(count) => Fields::default().and("single_use_codes", count),
    };
    (presale.dates.iter().fold(fields, |fields, date| fields.and("date", date)))
        .and("name", &presale.name)
        .and("opens_at", presale.opens_at.format(LOCAL))
        .and("max_uses", presale.max_uses.map(|most| most.to_string()).unwrap_or_default())
        .and("block", presale.block.as_deref().unwrap_or_default())
        .and("is_off", if presale.is_active { "" } else { "yes" })
        .and("version", presale.version)
}

async fn draw(visit: Visit, mut fields: Fields, show: ShowId, presale: Option<Presale>) -> Reply {
    let has = presale.as_ref().map_or(&[][..], |presale| &presale.dates);
    let dates = presales::dates(visit.db(), visit.actor()?, show, has).await?;
    let show = show::get(visit.db(), visit.actor()?, show).await?;
    let ids: Vec<_> = dates.iter().map(|date| date.id).collect();
    let suggestions = presales::blocks(visit.db(), &ids).await?;
    if presale.is_none() && fields.problem().is_none() {
        fields = ids.iter().fold(fields, |fields, id| fields.and("date", id));
    }
    let title = presale.as_ref().map_or(t!("presale-new"), |presale| presale.name.clone());
    visit.form(title.clone(), fields, || {
        let summary = presale.as_ref().map(|presale| summary(&visit, presale, &dates));
        let codes = presale.as_ref().map(|presale| presale.codes.clone());
        let switch = presale.is_some().then(|| view! { <Checkbox name="is_off" label=t!("presale-switch-off") /> });
        let ticks = dates.iter().map(|date| {
            let (value, label) = (date.id.to_string(), format!("{} · {}", say(date.when()), date.hall.name));
            view! { <Checkbox name="date" value label /> }
        });
        let (ticks, lead) = (ticks.collect_view(), say(&show.title));
        let back = back(paths::Presales(show.id), t!("presales"));
        view! {
            <Heading title lead back />
            <Form class="form measure">
                <Hidden name="version" />
                {summary}
                <div class="card pairs">
                    <Field name="name" label=t!("name") required=true hint=t!("presale-name-hint") />
                    <Field
                        name="opens_at"
                        label=t!("presale-opens")
                        kind="datetime-local"
                        required=true
                        hint=t!("presale-opens-hint")
                    />
                    {code_fields(codes)}
                    <Field
                        name="max_uses"
                        label=t!("presale-limit")
                        inputmode="numeric"
                        hint=t!("presale-limit-hint")
                    />
                    <Field name="block" label=t!("presale-block") hint=t!("presale-block-hint") suggestions />
                    {switch}
                </div>
                <fieldset class="card pairs">
                    <legend>{t!("presale-dates")}</legend>
                    <p class="hint">{t!("presale-dates-hint")}</p>
                    <div>{ticks}</div>
                </fieldset>
                <div class="actions">
                    <button class="button primary">{t!("save")}</button>
                </div>
            </Form>
        }
    })
}

/// A new presale has a field for each kind.
fn code_fields(has: Option<Codes>) -> impl IntoView {
    let (is_shared, is_single_use) =
        (!matches!(has, Some(Codes::SingleUse(_))), !matches!(has, Some(Codes::Shared(_))));
    let shared = || view! { <Field name="code" label=t!("presale-shared-code") hint=t!("presale-shared-code-hint") /> };
    let single_use = || {
        let hint = t!("presale-count-hint", most = MAX_CODES);
        view! { <Field name="single_use_codes" label=t!("presale-count") inputmode="numeric" hint /> }
    };
    (is_shared.then(shared), is_single_use.then(single_use))
}

fn summary(visit: &Visit, presale: &Presale, dates: &[Performance]) -> AnyView {
    let idle: Vec<_> =
        dates.iter().filter(|date| presale.dates.contains(&date.id) && presale.is_idle_on(date)).collect();
    let warning = (!idle.is_empty()).then(|| {
        let words = t!("presale-is-idle", dates = some_of(idle.iter().map(|date| date.starts_at)));
        view! { <Notice tone=Tone::Warn>{words}</Notice> }
    });
    let handout = match &presale.codes {
        Codes::Shared(code) => {
            let text = link(&visit.links().generator.addresses.site, presale.show, code);
            let shown = text.clone();
            view! {
                <p>{t!("presale-link")} <br /> <code>{shown}</code></p>
                <div class="actions"><CopyButton text /></div>
            }
            .into_any()
        }
        Codes::SingleUse(_) => {
            let href = paths::PresaleCodes(presale.id);
            view! { <div class="actions"><FileLink href>{t!("presale-download")}</FileLink></div> }.into_any()
        }
    };
    view! { {warning} <div class="card form"><strong>{uses(presale)}</strong>{handout}</div> }.into_any()
}
