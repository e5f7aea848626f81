-- The backup cannot know which of these have been revoked, spent or ended since.
delete from api_token;
delete from link_token;
-- Not the next number, which a session from after the backup may carry.
update account set session_generation = 1000000 + random() * 1e9;
