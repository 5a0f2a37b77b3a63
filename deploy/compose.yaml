# Put HOTBOARD_SECRET and POSTGRES_PASSWORD in deploy/.env (make each with `openssl rand -hex 32`), then:
#   docker compose -f deploy/compose.yaml up -d
#   docker compose -f deploy/compose.yaml run --rm hotboard user add admin --role admin
# Any other setting in deploy/.env reaches Hotboard too, except the two stores' URLs. PORT is the port on this machine.
name: hotboard

services:
  hotboard:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    stop_grace_period: 30s
    ports: ["127.0.0.1:${PORT:-4000}:4000"]
    env_file: .env
    environment:
      HOST: 0.0.0.0
      PORT: 4000
      DATABASE_URL: postgres://hotboard:${POSTGRES_PASSWORD:?}@postgres/hotboard
      REDIS_URL: redis://redis
      HOTBOARD_SECRET: ${HOTBOARD_SECRET:?}
      HOTBOARD_TIME_ZONE: ${HOTBOARD_TIME_ZONE:-}
      # A proxy on this machine arrives from the network's gateway, and one in this project from the network itself.
      HOTBOARD_TRUSTED_PROXIES: ${HOTBOARD_TRUSTED_PROXIES:-10.203.40.0/24}
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4000/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 10s

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: hotboard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hotboard]
      interval: 2s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

networks:
  default:
    ipam:
      # Fixed, so that it can be trusted. If this machine uses the range already, change it here and above.
      config: [{ subnet: 10.203.40.0/24 }]

volumes:
  postgres:
  redis:
