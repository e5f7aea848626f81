//! A spreadsheet keeps a time as a number of days, with the time of day as its fraction.

use chrono::{DateTime, NaiveDateTime};

/// 1970-01-01 in the usual count, and how much later the count of older Macs begins.
const UNIX_EPOCH: f64 = 25_569.0;
pub(super) const DAYS_TO_1904: f64 = 1_462.0;

/// To the nearest second, since the fraction is seldom exact.
pub fn time(days: f64) -> Option<NaiveDateTime> {
    let seconds = Some(((days - UNIX_EPOCH) * 86_400.0).round()).filter(|seconds| seconds.is_finite())?;
    Some(DateTime::from_timestamp(seconds as i64, 0)?.naive_utc())
}
