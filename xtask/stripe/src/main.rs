//! The stand-in as a program, for the demo and the drills.

use std::{net::Ipv4Addr, path::PathBuf};

use anyhow::Result;
use clap::Parser;
use stripe_stand_in::{Options, StandIn};

/// A stand-in for Stripe, for the demo and the tests. It moves no money
#[derive(Parser)]
struct Arguments {
    /// Whoever reaches it controls it, so give another only inside a network namespace
    #[arg(long, default_value_t = Ipv4Addr::LOCALHOST)]
    address: Ipv4Addr,
    /// The port. 0 takes a free one
    #[arg(long, default_value_t = 0)]
    port: u16,
    #[arg(long, env = "STRIPE_SECRET_KEY", hide_env_values = true)]
    secret_key: String,
    #[arg(long, env = "STRIPE_WEBHOOK_SECRET", hide_env_values = true)]
    webhook_secret: String,
    /// Where to send events, such as http://127.0.0.1:8080/pay/stripe
    #[arg(long, value_name = "URL")]
    webhooks_to: Option<String>,
    /// Keep payments in this file, so that they outlast a restart
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Arguments { address, port, secret_key, webhook_secret, webhooks_to, state } = Arguments::parse();
    let stand_in =
        StandIn::start(Options { secret_key, webhook_secret, address, port, state, ..Options::default() }).await?;
    if let Some(url) = webhooks_to {
        stand_in.send_webhooks_to(&url);
    }
    println!("A stand-in for Stripe, which moves no money, is at {}", stand_in.url());
    Ok(tokio::signal::ctrl_c().await?)
}
