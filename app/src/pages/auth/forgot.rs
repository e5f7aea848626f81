//! Asking for a link that resets the password.

use crate::request::t;
use leptos::prelude::*;

use super::AccountForm;
use crate::{
    components::{Done, Field, Form, Heading},
    request::{Fields, Reply, Visit, paths},
};

pub async fn page(_: paths::ForgotPassword, visit: Visit, fields: Fields) -> Reply {
    visit.form(t!("reset-your-password"), fields, || {
        view! {
            <div class="narrow">
                <Heading title=t!("reset-your-password") lead=t!("reset-lead") />
                <Form class="card form" action=paths::ForgotPassword>
                    <Field name="email" label=t!("email") kind="email" autocomplete="username" required=true />
                    <button class="button primary">{t!("send-reset-link")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::ForgotPassword, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match visit.storefront().request_reset(visit.address, &form.email).await {
        Ok(()) => Done::ResetRequested.see(paths::SignIn),
        Err(error) => page(paths::ForgotPassword, visit, fields.refused(error)?).await,
    }
}
