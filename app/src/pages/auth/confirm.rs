//! Where the link in a welcome mail leads.

use crate::{
    components::Done,
    request::{Fields, Mailed, Reply, Visit, paths},
};

pub async fn page(_: paths::ConfirmAddress, visit: Visit, fields: Fields) -> Reply {
    accounts::confirm_address(visit.db(), &fields.read::<Mailed>()?.token).await?;
    Done::AddressConfirmed.see(paths::WhatsOn)
}
