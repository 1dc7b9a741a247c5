# docs/hosting.md says how to use this.
name: yazdah

services:
  yazdah:
    build:
      context: .
      args:
        CPU: ${CPU:-generic}
    # Docker picks Caddy's address from these networks. Publish no port here: they would reach it too.
    command:
      - serve
      - --public-url=https://${DOMAIN:?set DOMAIN in .env}
      - --trust-proxy=10.0.0.0/8
      - --trust-proxy=172.16.0.0/12
      - --trust-proxy=192.168.0.0/16
    environment:
      YAZDAH_DB: postgresql://yazdah@postgres:5432/yazdah
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    depends_on:
      postgres:
        condition: service_healthy
    init: true
    restart: unless-stopped
    ulimits:
      nofile: 65536

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: yazdah
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while a new database is being set up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=yazdah]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN in .env}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    restart: unless-stopped
    ulimits:
      nofile: 65536

volumes:
  caddy:
  postgres:
