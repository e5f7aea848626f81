-- A seat that was sold after the backup is free again, and its buyer still holds a ticket.
update performance set status = 'paused'
where status = 'published' and starts_at > now() and (sale_opens_at is null or sale_opens_at <= now());
