//! Setting up a second factor, and its recovery codes.

use accounts::{
    Email, second_factor,
    second_factor::{Enrolment, Key},
};
use leptos::prelude::*;

use crate::{
    components::{Field, Form, Heading, Hidden, PrintButton, Qr, back},
    pages::auth::AccountForm,
    request::{Fields, Flash, Reply, Visit, paths, session, t},
};

/// The key is always a new one, or a link could hand someone a key that its maker knows.
pub async fn page(_: paths::SecondFactor, visit: Visit, fields: Fields) -> Reply {
    draw(visit, fields, Key::generate()).await
}

async fn draw(visit: Visit, fields: Fields, key: Key) -> Reply {
    let enrolment = second_factor::enrolment(visit.db(), visit.actor()?).await?;
    let email = visit.account.as_ref().and_then(|account| account.email.as_ref()).map_or("", Email::as_str);
    let (address, secret) = (key.address(&visit.site.name, email)?, key.base32());
    let next = fields.read::<AccountForm>()?.next().map(str::to_owned);
    let is_refused = fields.problem().is_some();
    visit.form(t!("second-factor"), fields.with("code", ""), move || {
        let form = view! {
            <Form class="card form" action=paths::SecondFactor>
                <Hidden name="next" />
                <Hidden name="secret" value=secret.clone() />
                <p>{t!("second-factor-scan")}</p>
                <Qr text=address label=t!("second-factor-qr") />
                <p class="muted">{t!("second-factor-or-type")} " " <code>{secret}</code></p>
                <Field
                    name="code"
                    label=t!("second-factor-code")
                    inputmode="numeric"
                    autocomplete="one-time-code"
                    required=true
                />
                <Field
                    name="current_password"
                    label=t!("password")
                    kind="password"
                    autocomplete="current-password"
                    required=true
                />
                <button class="button primary">{t!("second-factor-set-up")}</button>
            </Form>
        };
        let content = match enrolment {
            None => form.into_any(),
            Some(enrolment) => view! {
                {summary(enrolment, next)}
                <div class="form">
                    <details open=is_refused>
                        <summary>{t!("second-factor-replace")}</summary>
                        {form}
                    </details>
                </div>
            }
            .into_any(),
        };
        view! {
            <div class="narrow">
                <Heading
                    title=t!("second-factor")
                    lead=t!("second-factor-lead")
                    back=back(paths::Account, t!("your-account"))
                />
                {content}
            </div>
        }
    })
}

fn summary(Enrolment { codes_left, recovery_codes }: Enrolment, next: Option<String>) -> AnyView {
    let codes = recovery_codes.map(|codes| {
        view! {
            <p>{t!("second-factor-keep-codes")}</p>
            <ul class="recovery-codes">
                {codes.into_iter().map(|code| view! { <li><code>{code}</code></li> }).collect_view()}
            </ul>
            <PrintButton />
        }
    });
    view! {
        <section class="card form">
            <h2>{t!("second-factor-is-on")}</h2>
            <p>{t!("second-factor-codes-left", count = codes_left)}</p>
            {codes}
            {next.map(|next| view! { <a class="button primary" href=next>{t!("second-factor-go-on")}</a> })}
        </section>
    }
    .into_any()
}

pub async fn set_up(_: paths::SecondFactor, visit: Visit, fields: Fields) -> Reply {
    let (actor, form) = (visit.actor()?, fields.read::<AccountForm>()?);
    let key = Key::parse(&form.secret)?;
    let here = paths::with_next(paths::SecondFactor, form.next().unwrap_or_default());
    match visit.storefront().set_up_second_factor(actor, &form.current_password, &key, &form.code).await {
        Ok(Some(account)) => {
            session::begin_proved(&visit.session, &account).await?;
            Flash::good(t!("second-factor-is-set-up")).see(here)
        }
        Ok(None) => Flash::saved(false).see(here),
        Err(error) => draw(visit, fields.refused(error)?, key).await,
    }
}
