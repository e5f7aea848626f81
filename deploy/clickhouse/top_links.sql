-- The links that people have followed most in the last week.
SELECT code, sum(clicks) AS total
FROM link_events FINAL
WHERE kind = 'clicked' AND device != 'bot' AND at > now() - INTERVAL 7 DAY
GROUP BY code
ORDER BY total DESC, code
LIMIT 100;
