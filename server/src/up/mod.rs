//! `zaseki up`: the whole stack on one machine, from programs on PATH, on loopback.

mod data_dir;
mod database;
mod lb;
mod logs;
mod part;
mod ports;
mod services;
mod stopping;
mod stripe;
mod supervisor;

use std::path::PathBuf;

use accounts::api_token;
use anyhow::Result;
use clap::Args;
use data_dir::DataDir;
use links::{Addresses, Links};
use supervisor::Supervisor;
use url::Url;

use crate::{demo, serve, settings, settings::LinkStore, shutdown};

#[derive(Args)]
#[command(args_override_self = true)]
pub struct Options {
    /// Where the stack keeps its data and logs
    #[arg(long, default_value = ".data")]
    data: PathBuf,
    /// lb's port. Every other part takes a free one
    #[arg(long, default_value_t = 8080, value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
    /// How many apps to run
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=16))]
    instances: u8,
    /// Fill a new site with three halls, a few shows and some accounts
    #[arg(long)]
    demo: bool,
    /// Let the demo take payments through this program, which moves no money. Unused if STRIPE_SECRET_KEY is set
    #[arg(long, value_name = "PROGRAM", requires = "demo")]
    stripe_stand_in: Option<PathBuf>,
    /// The address at which people reach the site, if a proxy stands before lb
    #[arg(long, env = "ZASEKI_PUBLIC_URL", value_parser = settings::public_url)]
    public_url: Option<Url>,
    /// A host of their own for short links
    #[arg(long, env = "ZASEKI_LINK_URL", value_parser = settings::link_url)]
    link_url: Option<Url>,
    #[command(flatten)]
    link_store: LinkStore,
}

pub async fn run(options: Options) -> Result<()> {
    let stop = shutdown::on_signal()?;
    part::require_programs(&["initdb", "postgres", "pg_isready", "valkey-server", "mailpit", "nginx", "nice"])?;
    let dir = DataDir::open(&options.data).await?;
    ports::require_free(options.port)?;

    let mut supervisor = Supervisor::new(&dir, format!("http://127.0.0.1:{}", options.port));
    let outcome = stop.run_until_cancelled(async {
        start(&options, &dir, &mut supervisor).await?;
        supervisor.watch().await
    });
    let outcome = outcome.await.unwrap_or(Ok(()));
    println!("Stopping");
    supervisor.stop().await;
    outcome
}

async fn start(options: &Options, dir: &DataDir, supervisor: &mut Supervisor<'_>) -> Result<()> {
    let url = supervisor.url().to_owned();
    let public_url = options.public_url.clone().map_or_else(|| url.parse(), Ok)?;

    let addresses =
        Addresses { links: options.link_url.as_ref().unwrap_or(&public_url).clone(), site: public_url.clone() };

    println!("Starting database, kv, cache and the mail catcher");
    let database = database::part(dir, options.instances).await?;
    let (kv, cache) = (services::kv(dir)?, services::cache(dir)?);
    let (mail, smtp_url) = services::mail(dir)?;
    let (database_url, mail_url) = (database.url.clone(), mail.url.clone());
    let mut environment = vec![
        ("DATABASE_URL", database.url.clone()),
        ("REDIS_URL", kv.url.clone()),
        ("ZASEKI_CACHE_URL", cache.url.clone()),
        ("ZASEKI_PUBLIC_URL", public_url.to_string()),
        ("ZASEKI_LINK_URL", addresses.links.to_string()),
        ("ZASEKI_TRUSTED_PROXIES", std::env::var("ZASEKI_TRUSTED_PROXIES").unwrap_or_else(|_| "127.0.0.1".to_owned())),
    ];
    // The apps share the cores. More threads than that would mostly wake each other.
    let threads = (std::thread::available_parallelism()?.get() / usize::from(options.instances)).max(1).to_string();
    environment.push(("TOKIO_WORKER_THREADS", std::env::var("TOKIO_WORKER_THREADS").unwrap_or(threads)));
    let catches_mail = std::env::var_os("SMTP_URL").is_none();
    environment.extend(catches_mail.then_some(("SMTP_URL", smtp_url)));
    supervisor.start([database, kv, cache, mail]).await?;

    let db = settings::Database { database_url }.open_migrated(4).await?;
    let automation = api_token::install_for_automation(&db, &dir.secrets.admin_token).await?;
    let stores = options.link_store.open(&db).await?;
    environment.extend(options.link_store.setting());
    if options.demo {
        demo::fill(&db, &Links::open(db.clone(), stores, addresses).await?, automation, &dir.secrets.demo_password)
            .await?;
    }

    let mut stand_in_url = None;
    if let Some(program) = &options.stripe_stand_in
        && !stripe::has_a_key()
        && demo::is_this_site(&db, &dir.secrets.demo_password).await
    {
        let (stand_in, settings) = stripe::stand_in(dir, program, &url)?;
        environment.extend(settings);
        stand_in_url = Some(stand_in.url.clone());
        supervisor.start([stand_in]).await?;
    }

    println!("Starting the apps, the worker and lb");
    let apps =
        (1..=options.instances).map(|number| services::app(dir, number, &environment)).collect::<Result<Vec<_>>>()?;
    let lb = lb::part(dir, options.port, &apps)?;
    supervisor.start(apps.into_iter().chain([services::worker(dir, &environment)?])).await?;
    supervisor.start([lb]).await?;

    println!("\nZaseki is running. Stop it with Ctrl-C.\n\n  Site   {}", public_url.origin().ascii_serialization());
    if catches_mail {
        println!("  Mail   {mail_url}");
    }
    if let Some(url) = stand_in_url {
        println!("  Cards  {url} (a stand-in for Stripe: it moves no money)");
    }
    println!("  Logs   {}\n", dir.path.join("logs").display());
    if let Some(link) = serve::first_admin_link(&db, &public_url).await? {
        println!("Create the first admin with this link. It works once:\n\n  {link}\n");
    } else if options.demo {
        demo::print_sign_ins(&db, &dir.secrets.demo_password).await;
    }
    db.close().await;
    Ok(())
}
