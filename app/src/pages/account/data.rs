//! A customer's own data: downloading it, and deleting the account.

use leptos::prelude::*;
use site::privacy;

use crate::{
    components::{Field, Form, Heading, Notice, Tone, back},
    pages::auth::AccountForm,
    request::{self, Fields, Flash, Reply, Visit, paths, say, session, t},
};

pub async fn download(_: paths::AccountData, visit: Visit) -> Reply {
    Ok(request::download(
        "my-data.json",
        "application/json",
        privacy::export(visit.db(), visit.links(), visit.actor()?).await?,
    ))
}

pub async fn page(_: paths::DeleteAccount, visit: Visit, fields: Fields) -> Reply {
    let closing = privacy::closing(visit.db(), visit.links(), visit.actor()?).await?;
    visit.form(t!("delete-your-account"), fields, move || {
        let links = (closing.links > 0).then(|| view! { <p>{t!("closing-keeps-links", count = closing.links)}</p> });
        let content = match closing.obstacle {
            Some(obstacle) => view! { <Notice tone=Tone::Warn>{say(obstacle)}</Notice> }.into_any(),
            None => view! {
                <Form class="card form" action=paths::DeleteAccount>
                    <p>{t!("closing-erases")}</p>
                    <p>{t!("closing-erases-record")}</p>
                    {links}
                    <Field
                        name="current_password"
                        label=t!("password")
                        kind="password"
                        autocomplete="current-password"
                        required=true
                    />
                    <button class="button primary">{t!("delete-my-account")}</button>
                </Form>
            }
            .into_any(),
        };
        view! {
            <div class="narrow">
                <Heading title=t!("delete-your-account") back=back(paths::Account, t!("your-account")) />
                {content}
            </div>
        }
    })
}

pub async fn delete(_: paths::DeleteAccount, visit: Visit, fields: Fields) -> Reply {
    let form: AccountForm = fields.read()?;
    match visit.storefront().close_account(visit.actor()?, &form.current_password).await {
        Ok(()) => {
            session::end(&visit.session).await?;
            Flash::info(t!("done-account-deleted")).see(paths::WhatsOn)
        }
        Err(error) => page(paths::DeleteAccount, visit, fields.refused(error)?).await,
    }
}
