# Two servers on one database, on ports 8000 and 8001 of this machine. See docs/postgresql.md.
services:
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: guanjia
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password of letters and digits in .env}
    volumes:
      - records:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "guanjia"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  guanjia:
    build: .
    command: ["serve", "--host", "0.0.0.0", "--no-open", "--allow-host", "${PUBLIC_HOST:-localhost}"]
    environment:
      GUANJIA_DATABASE_URL: postgresql://guanjia:${POSTGRES_PASSWORD}@database/guanjia
      GUANJIA_TIMEZONE: ${GUANJIA_TIMEZONE:-Asia/Shanghai}
      GUANJIA_MODE: ${GUANJIA_MODE:-}
      GUANJIA_SEARXNG_URL: ${GUANJIA_SEARXNG_URL:-}
      # A proxy on this machine arrives through Docker's gateway. Untrusted, it would make all visitors one address.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.16.0.0/12}
      LLM_BASE_URL: ${LLM_BASE_URL:-}
      LLM_MODEL: ${LLM_MODEL:-}
      LLM_API_KEY: ${LLM_API_KEY:-}
      LLM_TIMEOUT: ${LLM_TIMEOUT:-}
      LLM_EXTRA_BODY: ${LLM_EXTRA_BODY:-}
    volumes:
      - files:/data
    ports:
      - 127.0.0.1:8000-8001:8000
    deploy:
      replicas: 2
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

volumes:
  records:
  files:
