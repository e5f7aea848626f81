//! The seller's details.

use app::request::{AppState, Json};
use axum::extract::State;
use base::{Error, seller, seller::Details};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Answer, caller::Caller};

/// The public sees all of it but the bank account.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Seller {
    /// Up to 200 characters.
    name: String,
    /// Up to 300 characters.
    address: String,
    phone: String,
    /// Up to 254 characters.
    email: String,
    /// The person responsible. Up to 100 characters.
    responsible: String,
    /// T and 13 digits, for a seller in Japan who issues qualified invoices.
    invoice_number: Option<String>,
    /// For a group's quote and invoice. Up to 300 characters. Left out, it stays as it is, and "" removes it.
    bank_account: Option<String>,
}

/// The seller's details
///
/// For admins. It is a 404 until they are filled in.
#[utoipa::path(
    get, path = "/api/v1/seller", operation_id = "get_seller",
    responses((status = 200, description = "As they stand", body = Seller)),
)]
pub async fn get(State(app): State<AppState>) -> Answer<Json<Seller>> {
    let seller::Seller { name, address, phone, email, responsible, invoice_number, bank_account, .. } =
        seller::load(&app.db).await?.ok_or(Error::NotFound("page"))?;
    Ok(Json(Seller { name, address, phone, email, responsible, invoice_number, bank_account }))
}

/// Set the seller's details
///
/// For admins. Customers cannot pay online without them.
#[utoipa::path(
    put, path = "/api/v1/seller", operation_id = "set_seller",
    responses((status = 200, description = "As they now stand", body = Seller)),
)]
pub async fn set(State(app): State<AppState>, Caller(actor): Caller, Json(new): Json<Seller>) -> Answer<Json<Seller>> {
    let Seller { name, address, phone, email, responsible, invoice_number, bank_account } = &new;
    let invoice_number = invoice_number.as_deref().unwrap_or_default();
    let kept = seller::load(&app.db).await?.and_then(|old| old.bank_account);
    let bank_account = bank_account.as_deref().or(kept.as_deref()).unwrap_or_default();
    let details = Details { name, address, phone, email, responsible, invoice_number, bank_account };
    seller::change(&app.db, actor, details, None).await?;
    get(State(app)).await
}
