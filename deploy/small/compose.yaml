# A small server: Caddy, and one Shuffle Up process on SQLite. See docs/deployment.md.
name: shuffleup-small

services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    environment:
      SHUFFLEUP_URL: ${SHUFFLEUP_URL:?Set it in deploy/small/.env, such as https://poker.example.com}
      SHUFFLEUP_UPSTREAM: app:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  app:
    build:
      context: ../..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      SHUFFLEUP_URL: ${SHUFFLEUP_URL}
      FORWARDED_ALLOW_IPS: "*"  # only Caddy has a published port
      EMAIL_URL: ${EMAIL_URL:-}
      EMAIL_FROM: ${EMAIL_FROM:-}
    volumes:
      - data:/data  # the database, its secret key and the rolling backups
    ulimits:
      nofile: 32768

volumes:
  certificates:
  data:
