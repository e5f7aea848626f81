//! Checking the certificate of a node that Sentinel or a cluster announces by its IP address, which few
//! certificates list. Such a node may show a certificate for any host that the URL names instead.

use std::sync::Arc;

use anyhow::{Context, Result};
use fred::{
    prelude::{ServerConfig, TlsConfig},
    rustls::{
        ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
        client::{
            WebPkiServerVerifier,
            danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        },
        crypto::ring,
        pki_types::{CertificateDer, ServerName, UnixTime},
    },
    rustls_native_certs::load_native_certs,
};
use url::Url;

pub fn for_announced_nodes(url: &Url, servers: &ServerConfig) -> Result<TlsConfig> {
    let hosts = servers.hosts().into_iter().map(|server| server.host.to_string());
    let added = url.query_pairs().filter(|(key, _)| key == "tlsName").map(|(_, name)| name.into_owned());
    let parse = |name: String| ServerName::try_from(name.clone()).with_context(|| format!("{name} is not a host"));
    let names = hosts.chain(added).map(parse).collect::<Result<_>>()?;

    let mut authorities = RootCertStore::empty();
    authorities.add_parsable_certificates(load_native_certs().certs);
    #[expect(deprecated, reason = "fred, sqlx and lettre are all built with ring")]
    let provider = Arc::new(ring::default_provider());
    let standard = WebPkiServerVerifier::builder_with_provider(Arc::new(authorities), provider.clone()).build()?;
    let config = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let config = config.dangerous().with_custom_certificate_verifier(Arc::new(AnyOfOurNames { standard, names }));
    Ok(config.with_no_client_auth().into())
}

#[derive(Debug)]
struct AnyOfOurNames {
    standard: Arc<WebPkiServerVerifier>,
    names: Vec<ServerName<'static>>,
}

impl ServerCertVerifier for AnyOfOurNames {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        chain: &[CertificateDer],
        host: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let verify = |name: &ServerName| self.standard.verify_server_cert(certificate, chain, name, ocsp, now);
        verify(host).or_else(|error| match host {
            ServerName::IpAddress(_) => self.names.iter().find_map(|name| verify(name).ok()).ok_or(error),
            _ => Err(error),
        })
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.standard.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.standard.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.standard.supported_verify_schemes()
    }
}
