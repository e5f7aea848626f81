//! Settings that several commands share. Each is a flag or an environment variable.

pub mod link_store;

use std::{net::IpAddr, time::Duration};

use anyhow::{Context, Result, ensure};
use clap::{Args, builder::BoolishValueParser};
use ipnet::IpNet;
pub use link_store::LinkStore;
use site::{payments::stripe::Account, webhooks::Reach};
use sqlx::{Connection, PgConnection, PgPool, postgres::PgConnectOptions};
use url::Url;

#[derive(Args)]
pub struct Database {
    /// PostgreSQL, as postgres://user:password@host/database
    #[arg(long, env = "DATABASE_URL", hide_env_values = true)]
    pub database_url: String,
}

impl Database {
    pub async fn open(&self, connections: u32) -> Result<PgPool> {
        let options: PgConnectOptions = self.database_url.parse().context("DATABASE_URL is not valid")?;
        // The pool would only say that it timed out.
        let first = tokio::time::timeout(Duration::from_secs(20), PgConnection::connect_with(&options)).await;
        let first = first.context("DATABASE_URL does not answer")?.context("cannot connect to DATABASE_URL")?;
        first.close().await?;
        Ok(base::database::pool(options, connections))
    }

    pub async fn open_migrated(&self, connections: u32) -> Result<PgPool> {
        let db = self.open(connections).await?;
        base::database::migrate(&db).await.context("cannot migrate the database")?;
        Ok(db)
    }
}

#[derive(Args)]
pub struct Common {
    /// PostgreSQL, as postgres://user:password@host/database
    #[arg(long, env = "DATABASE_URL", hide_env_values = true, required = true)]
    database_url: Option<String>,
    /// Redis or Valkey, as redis://user:password@host
    #[arg(long, env = "REDIS_URL", hide_env_values = true, required = true)]
    redis_url: Option<String>,
    #[command(flatten)]
    pub link_store: LinkStore,
    /// The address at which people reach the site. Links in mail start with it
    #[arg(long, env = "ZASEKI_PUBLIC_URL", default_value = "http://127.0.0.1:3000", value_parser = public_url)]
    pub public_url: Url,
    /// What the status page calls this process
    #[arg(long, env = "ZASEKI_NAME")]
    pub name: Option<String>,
    /// Let webhooks go to private addresses, and over plain http
    #[arg(long, env = "ZASEKI_WEBHOOKS_ALLOW_PRIVATE", value_parser = BoolishValueParser::new())]
    webhooks_allow_private: bool,
}

impl Common {
    pub fn database(&self) -> Result<Database> {
        Ok(Database { database_url: self.database_url.clone().context("DATABASE_URL is not set")? })
    }

    pub fn redis_url(&self) -> Result<&str> {
        self.redis_url.as_deref().context("REDIS_URL is not set")
    }

    pub fn webhook_reach(&self) -> Reach {
        if self.webhooks_allow_private { Reach::Anywhere } else { Reach::Public }
    }
}

pub fn public_url(text: &str) -> Result<Url> {
    origin("ZASEKI_PUBLIC_URL", text)
}

pub fn link_url(text: &str) -> Result<Url> {
    origin("ZASEKI_LINK_URL", text)
}

pub fn trusted_proxy(text: &str) -> Result<IpNet> {
    let text = text.trim();
    (text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)))
        .context("ZASEKI_TRUSTED_PROXIES must list addresses or networks, such as 127.0.0.1,10.0.0.0/8")
}

pub fn rate_scale(text: &str) -> Result<f64> {
    let scale = text.parse().ok().filter(|scale| (0.001..=1e12).contains(scale));
    scale.context("ZASEKI_RATE_SCALE must be a number above zero")
}

pub fn origin(setting: &str, text: &str) -> Result<Url> {
    let url = Url::parse(text).with_context(|| format!("{setting} is not a URL"))?;
    ensure!(
        matches!(url.scheme(), "http" | "https") && url.as_str() == url.origin().ascii_serialization() + "/",
        "{setting} must be http:// or https:// and a host, with no path",
    );
    Ok(url)
}

/// An empty setting is unset, as a compose file passes one.
#[derive(Args)]
pub struct Stripe {
    /// Stripe's secret or restricted key. Without it, nothing can be paid online
    #[arg(long, env = "STRIPE_SECRET_KEY", hide_env_values = true)]
    stripe_secret_key: Option<String>,
    /// The signing secret of the webhook endpoint /pay/stripe
    #[arg(long, env = "STRIPE_WEBHOOK_SECRET", hide_env_values = true)]
    stripe_webhook_secret: Option<String>,
    /// A stand-in's address [default: Stripe's]
    #[arg(long, env = "STRIPE_API_URL")]
    stripe_api_url: Option<String>,
}

impl Stripe {
    pub fn account(&self) -> Result<Option<Account>> {
        let Some(secret_key) = given(&self.stripe_secret_key) else { return Ok(None) };
        ensure!(
            ["sk_live_", "sk_test_", "rk_live_", "rk_test_"].iter().any(|start| secret_key.starts_with(start))
                && secret_key.bytes().all(|byte| byte.is_ascii_graphic()),
            "STRIPE_SECRET_KEY must be a secret key (sk_live_… or sk_test_…) or a restricted one (rk_…)",
        );
        let webhook_secret =
            given(&self.stripe_webhook_secret).context("STRIPE_SECRET_KEY is set, so STRIPE_WEBHOOK_SECRET must be")?;
        let url = given(&self.stripe_api_url).map(|text| origin("STRIPE_API_URL", &text)).transpose()?;
        let account = Account { secret_key, webhook_secret, url };
        ensure!(
            !account.is_live() || account.url.as_ref().is_none_or(keeps_a_secret),
            "STRIPE_API_URL must be https:// or on this machine, since STRIPE_SECRET_KEY is a live key",
        );
        Ok(Some(account))
    }
}

pub fn given(setting: &Option<String>) -> Option<String> {
    Some(setting.as_ref()?.trim().to_owned()).filter(|text| !text.is_empty())
}

pub fn keeps_a_secret(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    url.scheme() == "https" || host == "localhost" || host.parse::<IpAddr>().is_ok_and(|host| host.is_loopback())
}
