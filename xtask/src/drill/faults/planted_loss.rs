//! The audit itself is put to the test: harm is done behind its back, and it must name each case.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::{
    drill::sale::{
        Sale,
        audit::{self, Finding},
        history::Receipt,
    },
    stack::Stack,
};

pub fn plant(_: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    sale.close();
    let (site, season, receipts) = (sale.site.clone(), sale.season.clone(), sale.history.receipts());
    let victim = receipts.first().context("nothing was booked")?;
    let Receipt { booking, key, seat, .. } = victim.clone();
    audit::await_mail(&site, &receipts);

    site.sql(&format!(
        "create table mislaid as select * from ticket where booking_id = '{booking}';
         delete from ticket where booking_id = '{booking}'"
    ))?;
    let after_loss = audit::examine(&site, &season, &receipts)?;
    site.sql("insert into ticket select * from mislaid; drop table mislaid")?;
    let is_checked = after_loss.iter().any(|finding| matches!(finding, Finding::RulesBroken { .. }));
    sale.promise("`zaseki check` notices a lost ticket", is_checked);

    // The database would refuse these, so they are planted in the receipts.
    let forged = Receipt { booking: "forged".to_owned(), ..victim.clone() };
    let after_forgery = audit::examine(&site, &season, &[receipts.as_slice(), &[forged]].concat())?;
    let after_silence = audit::examine(&site, &season, &[])?;

    for (findings, expected) in [
        (&after_loss, Finding::Lost { booking: booking.clone() }),
        (&after_forgery, Finding::SoldTwice { seat }),
        (&after_forgery, Finding::KeyBookedTwice { key }),
        (&after_forgery, Finding::NotMailed { booking: "forged".to_owned() }),
        (&after_silence, Finding::NeverConfirmed { booking }),
    ] {
        sale.promise(&format!("the audit finds that {expected}"), findings.contains(&expected));
    }
    Ok(None)
}
