# thdaw and PostgreSQL, for a proxy on the same machine to put on the internet: docs/hosting.md.
services:
  thdaw:
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      THDAW_DATABASE: postgresql://thdaw@database/thdaw
      # Apart from the address, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a password for the database in .env}
      THDAW_CREATE_KEY: ${THDAW_CREATE_KEY:?put the key that starts campaigns in .env}
      THDAW_BASE_URL: ${THDAW_BASE_URL:-}
      # The proxy's requests arrive from the gateway of the network below.
      THDAW_TRUSTED_PROXIES: 172.30.52.1
    ports:
      - 127.0.0.1:8052:8052
    volumes:
      - files:/var/lib/thdaw
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    # thdaw gives moves under way ten seconds to finish.
    stop_grace_period: 20s

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: thdaw
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password for the database in .env}
    volumes:
      - campaigns:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it first sets itself up, it answers on its socket only, and then restarts.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, thdaw]
      interval: 5s
      retries: 24

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.52.0/24
          gateway: 172.30.52.1

volumes:
  campaigns:
  files:
