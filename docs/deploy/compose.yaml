# POSTGRES_PASSWORD=… docker compose -f docs/deploy/compose.yaml up --build
name: cardsite

services:
  site:
    build: { context: ../.., dockerfile: docs/deploy/Dockerfile }
    command: serve --host 0.0.0.0 --workers 2
    restart: unless-stopped
    init: true
    ulimits: { nofile: 65536 }
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["site:/data"]
    environment:
      DATABASE_URL: postgres://cardsite:${POSTGRES_PASSWORD:?choose one, of letters and digits}@postgres/cardsite
      REDIS_URL: redis://redis/0
      CARDSITE_HOSTS: ${CARDSITE_HOSTS:-localhost}
      CARDSITE_HTTPS: ${CARDSITE_HTTPS:-off}
      # A proxy on this machine reaches the port from the gateway below. Nobody else is believed.
      CARDSITE_PROXIES: ${CARDSITE_PROXIES:-10.213.87.1}
      CARDSITE_NETWORK_ORIGIN: ${CARDSITE_NETWORK_ORIGIN:-off}
      # These are passed on if they are set.
      EMAIL_URL:
      EMAIL_FROM:
      CARDSITE_ERROR_EMAIL:
      CARDSITE_METRICS_TOKEN:
      CARDSITE_SECRET_KEY:
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }

  postgres:
    image: postgres:15
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: cardsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username cardsite
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    command: redis-server --save "" --maxmemory 256mb --maxmemory-policy allkeys-lru
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{ subnet: 10.213.87.0/24, gateway: 10.213.87.1 }]

volumes:
  site:
  postgres:
