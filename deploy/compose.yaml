# A venue: nginx, two web processes, a worker, PostgreSQL and Redis. See docs/deployment.md.
name: shuffleup

x-app: &app
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  environment:
    SHUFFLEUP_URL: ${SHUFFLEUP_URL:?Set it in deploy/.env, such as https://poker.example.com}
    SECRET_KEY: ${SECRET_KEY:?Set it in deploy/.env, to the output of openssl rand -hex 32}
    DATABASE_URL: postgresql://shuffleup:${POSTGRES_PASSWORD}@postgres/shuffleup
    REDIS_URL: redis://redis:6379
    FORWARDED_ALLOW_IPS: "*"  # only the proxy has a published port
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
  volumes:
    - data:/data  # the worker's rolling backups, which the web processes list
  ulimits:
    nofile: 32768
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  proxy:
    image: nginx:stable  # 1.27.3 or newer
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro
    depends_on:
      - web1
      - web2

  web1: *app

  web2: *app

  worker:
    <<: *app
    command: worker
    healthcheck:
      disable: true  # the web processes' /healthz reports on it

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: shuffleup
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env, to the output of openssl rand -hex 16}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, shuffleup]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]  # it holds nothing that must be kept
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
