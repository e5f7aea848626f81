-- A trial keeps its admin token and the demo's password in plain text, so neither may open a server.
\set automation '''ffffffff-ffff-ffff-ffff-ffffffffffff'''

-- No real key knows what a trial took online, so none of it is followed up or compared. The ledger stays as it is.
select to_regclass('checkout') is not null and exists (select from api_token where account_id = :automation) as tried_paying \gset
\if :tried_paying
    select not exists (select from checkout where starts_with(session_id, 'cs_live_')) as tried_paying \gset
\endif
\if :tried_paying
    delete from checkout;
    delete from postponed;
    update refund set status = 'succeeded', check_at = null where status not in ('succeeded', 'failed');
    update dispute set status = case status when 'open' then 'lost' else 'won' end::dispute_status
    where status in ('inquiry', 'open');
\endif

delete from api_token where account_id = :automation;
delete from link_token where purpose = 'first_admin';

-- The schema is still the backup's, in which the action may be spelt as a sentence.
update account set disabled_at = now(), password_hash = null, session_generation = session_generation + 1
where disabled_at is null
  and email in ('admin@example.com', 'operator@example.com', 'door@example.com', 'customer@example.com')
  and (name like 'Demo %'
       or id in (select subject_id from audit_entry where actor_id = :automation and action in ('opened-account', 'Opened an account')));
