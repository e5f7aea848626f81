-- What else happened to each past booking, until the log has five million entries. Each is as the entry of its sale.
set session_replication_role = replica;
insert into audit_entry (actor_id, action, subject_id, subject, changes)
select case when later.action = 'paid-online' then actor_id else (select id from account where name = 'operator') end,
       later.action, subject_id, subject, case when later.action = 'paid-online' then '[]' else changes end
from unnest('{paid-online, checked-in, undid-check-in, checked-in}'::text[]) as later (action), audit_entry
where audit_entry.action = 'booked'
limit 5000000 - (select count(*) from audit_entry);
