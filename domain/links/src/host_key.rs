//! Hosts as the lists keep them: backwards, so that a domain and its subdomains sort together.

/// "example.com" as "moc.elpmaxe.". Each subdomain's key starts with it.
pub(super) fn of(host: &str) -> String {
    host.trim_end_matches('.').chars().rev().chain(['.']).collect()
}

pub(super) fn to_host(key: &str) -> String {
    key.chars().rev().skip(1).collect()
}
