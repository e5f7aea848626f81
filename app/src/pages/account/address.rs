//! Changing one's own mail address.

use accounts::NewAddress;
use axum_extra::routing::TypedPath;
use leptos::prelude::*;

use crate::{
    components::{Field, Form, Heading, Hidden, back},
    pages::auth::AccountForm,
    request::{Fields, Flash, Reply, Visit, language, paths, t},
};

pub async fn page(_: paths::ChangeAddress, visit: Visit, fields: Fields) -> Reply {
    let email = visit.account.as_ref().and_then(|account| account.email.as_ref());
    let lead = t!("address-now", email = email.map(accounts::Email::as_str));
    visit.form(t!("change-your-address"), fields, move || {
        view! {
            <div class="narrow">
                <Heading title=t!("change-your-address") lead back=back(paths::Account, t!("your-account")) />
                <Form class="card form" action=paths::ChangeAddress>
                    <Hidden name="next" />
                    <Field name="email" label=t!("new-address") kind="email" autocomplete="email" required=true />
                    <Field
                        name="current_password"
                        label=t!("password")
                        kind="password"
                        autocomplete="current-password"
                        required=true
                    />
                    <p>{t!("address-change-touches")}</p>
                    <button class="button primary">{t!("change-address")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn change(_: paths::ChangeAddress, visit: Visit, fields: Fields) -> Reply {
    let (actor, form) = (visit.actor()?, fields.read::<AccountForm>()?);
    let flash = match visit.storefront().change_address(actor, &form.current_password, &form.email, form.next()).await {
        Ok(Some(NewAddress { email, reissued })) => {
            let changed = t!("address-changed", email = email.as_str());
            let codes = (reissued > 0).then(|| t!("address-changed-codes", count = reissued));
            Flash::good(language::current().sentences([Some(changed), codes]))
        }
        Ok(None) => Flash::info(t!("address-is-that-already")),
        Err(error) => return page(paths::ChangeAddress, visit, fields.refused(error)?).await,
    };
    flash.see(form.next().unwrap_or(paths::Account::PATH))
}

pub async fn resend_confirmation(_: paths::ResendConfirmation, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    let next = form.next().or(Some(&*visit.here).filter(|here| !here.is_empty())).unwrap_or(paths::Account::PATH);
    match visit.storefront().resend_confirmation(visit.actor()?, Some(next)).await? {
        Some(email) => Flash::good(t!("confirmation-sent", email = email.as_str())).see(next),
        None => Flash::info(t!("address-confirmed-already")).see(next),
    }
}
