-- A trial keeps its admin token and the demo's password in plain text, so neither may open a server.
\set automation '''ffffffff-ffff-ffff-ffff-ffffffffffff'''

delete from api_token where account_id = :automation;
delete from link_token where purpose = 'first_admin';

-- The schema is still the backup's, in which the action may be spelt as a sentence.
update account set disabled_at = now(), password_hash = null, session_generation = session_generation + 1
where disabled_at is null
  and email in ('admin@example.com', 'operator@example.com', 'door@example.com', 'customer@example.com')
  and (name like 'Demo %'
       or id in (select subject_id from audit_entry where actor_id = :automation and action in ('opened-account', 'Opened an account')));
