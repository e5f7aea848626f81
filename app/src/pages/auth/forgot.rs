//! Asking for a link that resets the password.

use leptos::prelude::*;

use super::AccountForm;
use crate::{
    components::{Field, Form, Heading, Hidden, back},
    request::{Fields, Flash, Reply, Visit, paths, t},
};

pub async fn page(_: paths::ForgotPassword, visit: Visit, fields: Fields) -> Reply {
    let back = back(paths::with_next(paths::SignIn, fields.get("next")), t!("back-to-sign-in"));
    visit.form(t!("reset-your-password"), fields, move || {
        view! {
            <div class="narrow">
                <Heading title=t!("reset-your-password") lead=t!("reset-lead") back />
                <Form class="card form" action=paths::ForgotPassword>
                    <Hidden name="next" />
                    <Field name="email" label=t!("email") kind="email" autocomplete="username" required=true />
                    <button class="button primary">{t!("send-reset-link")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::ForgotPassword, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match visit.storefront().request_reset(visit.address, &form.email, form.next()).await {
        Ok(()) => Flash::good(t!("done-reset-requested"))
            .see(paths::with_next(paths::SignIn, form.next().unwrap_or_default())),
        Err(error) => page(paths::ForgotPassword, visit, fields.refused(error)?).await,
    }
}
