# docs/operator.md says what to put in .env. No secret has a default.
name: axiom

x-service: &service
  restart: unless-stopped
  logging:
    driver: local  # which rotates its files

x-axiom: &axiom
  <<: *service
  build: .
  env_file: .env
  environment:
    SECRET_KEY: ${SECRET_KEY:?Set it in .env}
    DATABASE_URL: postgresql://axiom:${DATABASE_PASSWORD:?Set it in .env}@postgresql/axiom
    REDIS_URL: redis://:${REDIS_PASSWORD:?Set it in .env}@redis:6379/0
    OLLAMA_BASE_URL: ${OLLAMA_BASE_URL:-http://ollama:11434}
    POSTGRES_PASSWORD: ""  # the superuser's, which Axiom must not be given with the rest of .env
  volumes:
    - data:/data
  depends_on:
    postgresql:
      condition: service_healthy
    redis:
      condition: service_healthy
  stop_grace_period: 45s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  web:
    <<: *axiom
    ports:
      - 127.0.0.1:8000:8000  # for the proxy alone
    ulimits:
      nofile: 65536  # one for each student's socket

  worker:
    <<: *axiom
    command: [axiom, worker, --port, "8000"]  # where the image's health check looks

  postgresql:
    <<: *service
    image: pgvector/pgvector:pg18
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
      DATABASE_PASSWORD: ${DATABASE_PASSWORD:?Set it in .env}
    # Its own log would quote the statements and rows that it refuses, with students' words in them.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    volumes:
      - postgresql:/var/lib/postgresql
      - ./deploy/postgresql.sql:/docker-entrypoint-initdb.d/axiom.sql:ro
    shm_size: 256mb
    healthcheck:
      # Over TCP, because the server that first makes the database listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=axiom]
      interval: 5s
      start_period: 60s
    stop_grace_period: 60s

  redis:
    <<: *service
    image: redis:8-alpine
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set it in .env}
    # Nothing in it needs to outlive it.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?Set it in .env}"]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

  # A language model on this machine. docs/models.md says how to start it.
  ollama:
    <<: *service
    profiles: [local-model]
    image: ollama/ollama
    environment:
      OLLAMA_KEEP_ALIVE: "-1"  # or else it forgets the model and its cached prompts in 5 minutes
      OLLAMA_NUM_PARALLEL: "4"  # each keeps one prompt cached, and a question has three
      OLLAMA_CONTEXT_LENGTH: "8192"
    volumes:
      - ollama:/root/.ollama

volumes:
  data:
  ollama:
  postgresql:
