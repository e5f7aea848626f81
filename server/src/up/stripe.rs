//! The demo's stand-in for Stripe, which is a program of its own.

use std::{fs, path::Path};

use anyhow::Result;
use base::secret;
use serde::{Deserialize, Serialize};

use super::{
    data_dir::{DataDir, write_private},
    part::{Part, Readiness},
    ports,
    services::Environment,
};

/// Kept across restarts, because a booking remembers the address of its payment page.
#[derive(Serialize, Deserialize)]
struct Access {
    port: u16,
    secret_key: String,
    webhook_secret: String,
}

pub fn has_a_key() -> bool {
    std::env::var_os("STRIPE_SECRET_KEY").is_some_and(|key| !key.is_empty())
}

/// Also returns the settings that lead the apps and the worker to it.
pub fn stand_in(dir: &DataDir, program: &Path, lb_url: &str) -> Result<(Part, Box<Environment>)> {
    let Access { port, secret_key, webhook_secret } = access(&dir.home("stripe")?.join("access.json"))?;
    let secrets = [("STRIPE_SECRET_KEY", secret_key), ("STRIPE_WEBHOOK_SECRET", webhook_secret)];

    let mut part = Part::new(dir, "stripe", program)?;
    part.command.args([format!("--port={port}"), format!("--webhooks-to={lb_url}/pay/stripe")]);
    part.command.arg("--state=payments.json").envs(secrets.clone());
    part.readiness = Readiness::Listening(port);
    part.url = format!("http://127.0.0.1:{port}");
    let environment = secrets.into_iter().chain([("STRIPE_API_URL", part.url.clone())]).collect();
    Ok((part, environment))
}

fn access(file: &Path) -> Result<Access> {
    let kept = fs::read(file).ok().and_then(|text| serde_json::from_slice::<Access>(&text).ok());
    if let Some(access) = kept.filter(|access| ports::require_free(access.port).is_ok()) {
        return Ok(access);
    }
    let access = Access {
        port: ports::free()?,
        secret_key: format!("sk_test_{}", secret::generate()),
        webhook_secret: format!("whsec_{}", secret::generate()),
    };
    write_private(file, &serde_json::to_string_pretty(&access)?)?;
    Ok(access)
}
