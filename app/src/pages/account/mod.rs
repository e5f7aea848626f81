//! A customer's own account.

mod address;
mod data;
mod news;
mod profile;
mod second_factor;

use base::{actor::Role, ids::CustomerId, limits::Lane::*};
use leptos::{context::Provider, prelude::*};
use profile::ProfileForm;
use ticketing::customers::consent;

use crate::{
    components::{Action, Badge, Field, FileLink, Form, Heading, Tone, UnsentScans},
    pages::auth::{AccountForm, NewPassword},
    request::{Fields, Flash, Reply, Right::*, Route, Visit, paths, session, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(page, Browsing, SignedIn),
        Route::post(submit, Passwords, SignedIn),
        Route::post(news::save, Browsing, SignedIn),
        Route::get(address::page, Browsing, SignedIn),
        Route::post(address::change, Passwords, SignedIn),
        Route::post(address::resend_confirmation, Passwords, SignedIn).creating(),
        Route::get(second_factor::page, Browsing, Door).by_show(),
        Route::post(second_factor::set_up, Passwords, Door).by_show(),
        Route::get(data::download, Browsing, SignedIn),
        Route::get(data::page, Browsing, SignedIn),
        Route::post(data::delete, Passwords, SignedIn),
    ]
    .into_iter()
}

async fn submit(_: paths::Account, visit: Visit, headers: axum::http::HeaderMap, fields: Fields) -> Reply {
    if profile::sent(&fields) {
        profile::save(visit, headers, fields).await
    } else {
        change_password(visit, fields).await
    }
}

async fn change_password(visit: Visit, fields: Fields) -> Reply {
    let (actor, form) = (visit.actor()?, fields.read::<AccountForm>()?);
    match visit.storefront().change_password(actor, &form.current_password, &form.password).await {
        Ok(account) => {
            session::begin_proved(&visit.session, &account).await?;
            Flash::good(t!("done-password-changed")).see(paths::Account)
        }
        Err(_) if visit.storefront().has_password(actor, &form.password).await => {
            Flash::info(t!("password-saved-already")).see(paths::Account)
        }
        Err(error) => page(paths::Account, visit, fields.refused(error)?).await,
    }
}

/// Each form has fields of its own, so that a refusal shows only in the one that was sent.
async fn page(_: paths::Account, visit: Visit, sent: Fields) -> Reply {
    let account = visit.account.clone().ok_or(base::Error::SignedOut)?;
    let (is_profile, is_news) = (profile::sent(&sent), news::sent(&sent));
    let [profile, news, password] = [is_profile, is_news, !is_profile && !is_news]
        .map(|is_sent| if is_sent { sent.clone() } else { Fields::default() });
    let profile = profile::stored(&account).draw(profile);
    let is_staff = account.role >= Role::Door;
    let wants_news = consent::is_given(visit.db(), CustomerId(account.id.0)).await?;
    let asks_for_reading = visit.site.asks_for_reading();
    visit.form(t!("your-account"), sent, move || {
        let second_factor = is_staff.then(|| {
            let label = if account.has_second_factor { t!("second-factor-is-on") } else { t!("second-factor-set-up") };
            view! {
                <dt>{t!("second-factor")}</dt>
                <dd><a href=paths::SecondFactor>{label}</a></dd>
            }
        });
        let confirmation = if account.confirmed {
            view! { <Badge tone=Tone::Good text=t!("address-is-confirmed") /> }.into_any()
        } else {
            view! {
                <Badge tone=Tone::Warn text=t!("address-is-unconfirmed") />
                <Action to=paths::ResendConfirmation label=t!("send-link-again") class="link" />
            }
            .into_any()
        };
        view! {
            <div class="narrow">
                <Heading title=t!("your-account")>
                    <Action to=paths::SignOut label=t!("sign-out") />
                </Heading>
                <UnsentScans />
                <dl class="card facts">
                    <dt>{t!("email")}</dt>
                    <dd>
                        {account.email.map(|email| email.to_string())}
                        <div class="actions">
                            {confirmation} <a href=paths::ChangeAddress>{t!("change-your-address")}</a>
                        </div>
                    </dd>
                    {second_factor}
                </dl>
                <Provider value=profile>
                    <ProfileForm asks_for_reading />
                </Provider>
                {news::form(news, wants_news, account.confirmed)}
                <Provider value=password>
                    <Form class="card form" action=paths::Account>
                        <h2>{t!("change-your-password")}</h2>
                        <Field
                            name="current_password"
                            label=t!("current-password")
                            kind="password"
                            autocomplete="current-password"
                            required=true
                        />
                        <NewPassword label=t!("new-password") />
                        <button class="button primary">{t!("change-password")}</button>
                    </Form>
                </Provider>
                <section class="card form">
                    <h2>{t!("your-data")}</h2>
                    <div class="actions">
                        <FileLink href=paths::AccountData>
                            {t!("download-your-data")}
                        </FileLink>
                        <a class="button" href=paths::DeleteAccount>
                            {t!("delete-your-account")}
                        </a>
                    </div>
                </section>
            </div>
        }
    })
}
