# Roundkeeper with PostgreSQL, Redis and a separate worker. See docs/hosting.md.
x-app: &app
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://roundkeeper:${POSTGRES_PASSWORD:-roundkeeper}@postgres/roundkeeper
    REDIS_URL: redis://redis:6379/0
    ROUNDKEEPER_URL: ${ROUNDKEEPER_URL:-http://localhost:8000}
  volumes:
    - data:/data

services:
  web:
    <<: *app
    ports:
      - "8000:8000"
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *app
    command: [roundkeeper, worker]
    depends_on:
      # The web service migrates the database.
      web: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: roundkeeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-roundkeeper}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, roundkeeper]
      interval: 3s
      retries: 20

  redis:
    image: redis:8
    restart: unless-stopped
    # Jobs are rows in the database, so Redis has nothing to save.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
      retries: 20

volumes:
  data:
  postgres:
