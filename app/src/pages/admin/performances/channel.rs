//! Renaming or removing one of a performance's channels.

use base::Error;
use leptos::prelude::*;
use serde::Deserialize;
use site::channels;

use crate::{
    components::{Action, Field, Form, Heading, Hidden, back},
    request::{Fields, Flash, Reply, Stored, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct ChannelForm {
    #[serde(rename = "do")]
    verb: String,
    name: String,
}

fn stored(name: &str) -> Stored {
    Stored::default().with("name", t!("the-name"), name)
}

pub async fn page(path @ paths::Channel(performance, id): paths::Channel, visit: Visit, fields: Fields) -> Reply {
    let channel = channels::get(visit.db(), visit.actor()?, (performance, id)).await?;
    let address = visit.links().mint.addresses.short_text(&channel.link.code);
    visit.form(say(channel.label()), stored(&channel.name).draw(fields), move || {
        let removal = match channel.require_removable() {
            Ok(()) => view! {
                <p>{t!("channel-removal", address)}</p>
                <Action to=path.clone() label=t!("channel-remove")>
                    <Hidden name="do" value="remove" />
                </Action>
            }
            .into_any(),
            Err(obstacle) => view! { <p>{say(obstacle.message())}</p> }.into_any(),
        };
        let renaming = channel.require_editable().is_ok().then(|| {
            view! {
                <Form class="card form" action=path>
                    <Hidden name="was" />
                    <Field name="name" label=t!("channels-name") required=true autocomplete="off" />
                    <button class="button">{t!("rename")}</button>
                </Form>
            }
        });
        let (title, manage) = (say(channel.label()), paths::ManageLink(channel.link.code));
        view! {
            <div class="narrow">
                <Heading title lead=address back=back(paths::Dashboard(performance), t!("back-to-performance"))>
                    <a class="button" href=manage>
                        {t!("channel-manage-link")}
                    </a>
                </Heading>
                <div class="form">{renaming} <div class="card form">{removal}</div></div>
            </div>
        }
    })
}

pub async fn submit(path @ paths::Channel(performance, id): paths::Channel, visit: Visit, mut fields: Fields) -> Reply {
    let (db, actor, overview) = (visit.db(), visit.actor()?, paths::Dashboard(performance));
    if fields.read::<ChannelForm>()?.verb == "remove" {
        return match channels::remove(db, actor, (performance, id)).await {
            Err(Error::NotFound(_)) => Flash::info(t!("removed-already")).see(overview),
            removed => Flash::good(t!("channel-removed", name = removed?.name)).see(overview),
        };
    }
    let outcome = async {
        let old = channels::get(db, actor, (performance, id)).await?;
        stored(&old.name).merge(&mut fields)?;
        channels::rename(db, actor, (performance, id), Some(&old.name), &fields.read::<ChannelForm>()?.name).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(overview),
        Err(error) => page(path, visit, fields.refused(error)?).await,
    }
}
