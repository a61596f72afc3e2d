# Three replicas that share PostgreSQL, behind nginx on http://127.0.0.1:7420.
#
#   (umask 077; printf 'GROTTO_TOKEN=%s\nPOSTGRES_PASSWORD=%s\n' $(openssl rand -hex 24) $(openssl rand -hex 24) >.env)
#   docker compose --file compose.cluster.yaml up --detach
name: grotto-cluster

# Each replica has a name of its own, because nginx hashes caves onto names. Another replica is a service here, an
# entry in nginx's depends_on and a line in nginx/replicas.conf.
x-replica: &replica
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    GROTTO_TOKEN: ${GROTTO_TOKEN:?set it to a long random secret}
    GROTTO_DATABASE: postgresql://grotto@postgres/grotto
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it to a long random secret}
    # Passed on only if they are set.
    GROTTO_PUBLIC_READS:
    GROTTO_CORS:
    GROTTO_THREADS:
    GROTTO_CACHE_MB:
  depends_on:
    postgres: { condition: service_healthy }
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  replica-1: *replica
  replica-2: *replica
  replica-3: *replica

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: grotto
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the image's first start opens only once the database is made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=grotto]
      interval: 2s
      retries: 30
    restart: unless-stopped

  nginx:
    image: nginx:stable
    command: [nginx, -p, /var/cache/nginx, -c, /etc/grotto/nginx.conf]
    ports: ["127.0.0.1:7420:7420"]
    volumes: ["./nginx:/etc/grotto:ro"]
    # nginx looks up the replicas' addresses when it starts, and its cache should not outlive their settings. So it
    # restarts when they are made again, and its cache is in memory.
    tmpfs: ["/var/cache/nginx:mode=755"]
    depends_on:
      replica-1: &started { condition: service_healthy, restart: true }
      replica-2: *started
      replica-3: *started
    restart: unless-stopped

volumes:
  database:
