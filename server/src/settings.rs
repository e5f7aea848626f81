//! Settings that several commands share. Each is a flag or an environment variable.

use anyhow::{Context, Result, ensure};
use clap::Args;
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
        let options: PgConnectOptions =
            self.database_url.parse().context("DATABASE_URL is not valid")?;
        // The pool would only say that it timed out.
        let first =
            PgConnection::connect_with(&options).await.context("cannot connect to DATABASE_URL")?;
        first.close().await?;
        Ok(domain::database::pool(options, connections))
    }

    pub async fn open_migrated(&self, connections: u32) -> Result<PgPool> {
        let db = self.open(connections).await?;
        domain::database::migrate(&db).await.context("cannot migrate the database")?;
        Ok(db)
    }
}

#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub database: Database,
    /// Redis or Valkey, as redis://user:password@host
    #[arg(long, env = "REDIS_URL", hide_env_values = true)]
    pub redis_url: String,
    /// The address at which people reach the site. Links in mail start with it
    #[arg(long, env = "ZASEKI_PUBLIC_URL", default_value = "http://127.0.0.1:3000", value_parser = public_url)]
    pub public_url: Url,
}

pub fn public_url(text: &str) -> Result<Url> {
    let url = Url::parse(text).context("ZASEKI_PUBLIC_URL is not a URL")?;
    ensure!(
        matches!(url.scheme(), "http" | "https") && url.path() == "/",
        "ZASEKI_PUBLIC_URL must be http:// or https:// and a host, with no path",
    );
    Ok(url)
}
