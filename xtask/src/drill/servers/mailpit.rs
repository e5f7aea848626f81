//! A mail catcher of a drill's own.

use std::process::Command;

use anyhow::Result;

use super::{Process, certificates::Certificates, free_port};
use crate::drill::ground::Ground;

pub struct Mailpit {
    pub smtp_url: String,
    pub web_url: String,
    pub process: Process,
}

impl Mailpit {
    /// With certificates, it takes no mail before STARTTLS.
    pub fn start(ground: &Ground, tls: Option<&Certificates>) -> Result<Self> {
        let (web, smtp) = (free_port()?, free_port()?);
        let mut mailpit = Command::new("mailpit");
        mailpit.args(["--database=mail.db", "--max=20000", "--disable-version-check", "--smtp-disable-rdns"]);
        mailpit.args([format!("--listen=127.0.0.1:{web}"), format!("--smtp=127.0.0.1:{smtp}")]);
        let mut smtp_url = format!("smtp://localhost:{smtp}");
        if let Some(Certificates { certificate, key, .. }) = tls {
            mailpit
                .arg("--smtp-require-starttls")
                .arg("--smtp-tls-cert")
                .arg(certificate)
                .arg("--smtp-tls-key")
                .arg(key);
            smtp_url += "?tls=required";
        }
        let process = Process::spawn(ground, "mail", &mut mailpit)?.listening(smtp)?;
        Ok(Self { smtp_url, web_url: format!("http://127.0.0.1:{web}"), process })
    }
}
