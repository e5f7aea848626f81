//! A throwaway certificate authority, and a certificate from it for localhost.

use std::{path::PathBuf, process::Command};

use anyhow::Result;

use super::output_of;
use crate::drill::ground::Ground;

pub struct Certificates {
    pub authority: PathBuf,
    pub certificate: PathBuf,
    pub key: PathBuf,
}

impl Certificates {
    /// In the folder of that name, which is the authority's name too.
    pub fn issue(ground: &Ground, name: &str) -> Result<Self> {
        Self::issue_for(ground, name, "DNS:localhost")
    }

    /// `subject` is as OpenSSL writes an alternative name.
    pub fn issue_for(ground: &Ground, name: &str, subject: &str) -> Result<Self> {
        let home = ground.home(name)?;
        let request = |arguments: &str| {
            let common = "req -x509 -days 1 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
            output_of(
                Command::new("openssl").current_dir(&home).args(common.split(' ')).args(arguments.split_whitespace()),
            )
        };
        request(&format!("-subj /CN={name} -keyout ca.key -out ca.crt"))?;
        request(&format!(
            "-subj /CN=localhost -keyout server.key -out server.crt -CA ca.crt -CAkey ca.key
             -addext subjectAltName={subject} -addext basicConstraints=CA:FALSE",
        ))?;
        Ok(Self { authority: home.join("ca.crt"), certificate: home.join("server.crt"), key: home.join("server.key") })
    }
}
