-- Handing a ticket on to a friend.

alter table performance add column allows_handing_on boolean not null default true;

-- The friend's name. The ticket has had a new secret since, which its buyer is not shown.
alter table ticket add column handed_to text;
