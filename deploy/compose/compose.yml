# The whole site on one Docker host. docs/server/installing.md has the steps.
name: zaseki

x-part: &part
  restart: always
  logging:
    driver: local
    options: { max-size: 20m, max-file: "5" }

x-settings: &settings
  DATABASE_URL: postgres://zaseki:${DATABASE_PASSWORD:?set it in .env}@database/zaseki
  REDIS_URL: redis://kv
  ZASEKI_CACHE_URL: redis://cache
  ZASEKI_LISTEN: 0.0.0.0:3000
  ZASEKI_TRUSTED_PROXIES: &network 172.29.83.0/24

x-zaseki: &zaseki
  <<: *part
  build:
    context: ../..
    dockerfile: deploy/compose/Dockerfile
  env_file: .env
  mem_limit: 1g
  memswap_limit: 1g
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 60s
  depends_on:
    database: { condition: service_healthy }
    kv: { condition: service_started }

services:
  lb:
    <<: *part
    image: nginx:1.28
    ports: ["80:80", "443:443"]
    volumes:
      - ../nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./apps.conf:/etc/nginx/apps.conf:ro
      - ./tls:/etc/nginx/tls:ro

  app-1:
    <<: *zaseki
    environment: { <<: *settings, ZASEKI_NAME: app-1 }

  app-2:
    <<: *zaseki
    environment: { <<: *settings, ZASEKI_NAME: app-2 }

  app-3:
    <<: *zaseki
    environment: { <<: *settings, ZASEKI_NAME: app-3 }

  worker:
    <<: *zaseki
    command: [worker]
    # It waits up to ten minutes for the mail server to accept a letter, which would otherwise go twice.
    stop_grace_period: 11m
    environment: { <<: *settings, ZASEKI_NAME: worker }

  database:
    <<: *part
    # The major version of the Dockerfile's pg_dump.
    image: postgres:17
    # An error's details quote the row at fault, which may hold a ticket's secret.
    command: [postgres, -c, max_connections=200, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: zaseki
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set it in .env}
    shm_size: 256m
    stop_grace_period: 60s
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=zaseki]
      interval: 5s
      start_period: 60s

  kv:
    <<: *part
    image: valkey/valkey:9
    command: [valkey-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["kv:/data"]

  cache:
    <<: *part
    image: valkey/valkey:9
    command: [valkey-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lfu]

networks:
  default:
    # Without it, Docker passes IPv6 visitors through a proxy, and they all get its address and one rate limit.
    enable_ipv6: true
    ipam:
      config:
        - subnet: *network
        - subnet: fd7a:5e41:83::/64

volumes:
  database:
  kv:
