//! Asking for a link that resets the password.

use leptos::prelude::*;

use super::AccountForm;
use crate::{
    components::{Done, Field, Form, Heading},
    request::{Fields, Reply, Visit, paths},
};

pub async fn page(_: paths::ForgotPassword, visit: Visit, fields: Fields) -> Reply {
    visit.form("Reset your password", fields, || {
        view! {
            <div class="narrow">
                <Heading title="Reset your password" lead="We will mail you a link to choose a new one." />
                <Form class="card form" action=paths::ForgotPassword>
                    <Field name="email" label="Email" kind="email" autocomplete="username" required=true />
                    <button class="button primary">"Send the link"</button>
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
